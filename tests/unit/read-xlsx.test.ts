import { describe, expect, test } from "vitest";
import { assembleDraft } from "@/lib/documents/assemble-draft";
import { showNumber } from "@/lib/documents/readers/tables/show-number";
import { read } from "@/lib/documents/readers/xlsx";
import { makeWorkbook, type Xlsx, type XlsxCell } from "../support/files/xlsx";
import { wordingOf } from "../support/list-rendered";

/** A picture's address is its bytes, read as text. */
async function open(book: Xlsx) {
  const keepPicture = (bytes: Uint8Array): string => Buffer.from(bytes).toString();
  const draft = await read({
    name: "a.xlsx",
    format: "xlsx",
    bytes: makeWorkbook(book),
    maxFileBytes: 1e6,
    keepPicture,
  });
  const rendered = assembleDraft("a.xlsx", draft);
  return { text: rendered.text, unread: rendered.unread, said: wordingOf(rendered) };
}

const HEADER = ["Boat", "State", "Dues"];
const BOATS = [HEADER, ["Wren", "Sold", 30], ["Puffin", "Afloat", 45]];
const [WREN, PUFFIN] = ["Boat: Wren; State: Sold; Dues: 30", "Boat: Puffin; State: Afloat; Dues: 45"];
const styled = (style: string, ...values: (string | number | boolean)[]): XlsxCell[] =>
  values.map((value) => ({ value, style }));
const rich = (...runs: [string, string?][]): XlsxCell => ({
  attributes: 't="inlineStr"',
  xml: `<is>${runs.map(([text, font]) => `<r>${font ? `<rPr>${font}</rPr>` : ""}<t>${text}</t></r>`).join("")}</is>`,
});
const comments = (notes: Record<string, string>) => ({
  "comments1.xml": `<comments>${Object.entries(notes)
    .map(([at, text]) => `<comment ref="${at}"><text><t>${text}</t></text></comment>`)
    .join("")}</comments>`,
});
const rule = (range: string, attributes: string, content: string): string =>
  `<conditionalFormatting sqref="${range}"><cfRule priority="1" ${attributes}>${content}</cfRule></conditionalFormatting>`;

describe("struck text", () => {
  const styles = { struck: { font: "<strike/>" }, unstruck: { font: '<strike val="0"/>' } };
  const changes = ["<font><strike/></font>"];

  test("a struck row is shown and does not stand, and neither does its comment", async () => {
    const rows = [HEADER, styled("struck", "Wren", "Sold", 30), styled("unstruck", "Puffin", "Afloat", 45)];
    const { text, said } = await open({ rows, styles, parts: comments({ A2: "To Ida" }) });
    expect(text).toContain("| ~~Wren (Comment: To Ida)~~ | ~~Sold~~ | ~~30~~ |");
    expect(said).toEqual([PUFFIN]);
  });

  test("part of a cell can be struck, raised or lowered", async () => {
    const [raised, lowered] = ['<vertAlign val="superscript"/>', '<vertAlign val="subscript"/>'];
    const cells = [rich(["CO"], ["2", lowered]), rich(["£20", "<strike/>"], [" £30"], ["1", raised])];
    expect((await open({ rows: [["Gas", "Price"], cells] })).text).toContain("| CO₂ | ~~£20~~ £30¹ |");
  });

  test("a run without a font has its cell's", async () => {
    const cell = { ...(rich(["Sold"], [" Afloat", "<b/>"]) as object), style: "struck" };
    expect((await open({ rows: [HEADER, ["Wren", cell, 30]], styles })).text).toContain("| ~~Sold~~ Afloat |");
  });

  test.each([
    ["A2:C9", 'type="expression"', '$B2="sold"'],
    ["A:C", 'type="expression"', 'AND($C1&lt;40,NOT(ISBLANK($A1)),LEFT($B1,1)="S")'],
    ["A2:A3", 'type="cellIs" operator="equal"', '"Wren"'],
    ["A2:A3", 'type="containsText" text="re"', 'NOT(ISERROR(SEARCH("re",A2)))'],
  ])("a conditional format strikes (%s, %s)", async (range, type, formula) => {
    const after = rule(range, `${type} dxfId="0"`, `<formula>${formula}</formula>`);
    expect(await open({ rows: BOATS, changes, after })).toMatchObject({ said: [PUFFIN], unread: [] });
  });

  test("a conditional format that depends on the day is named", async () => {
    const after = rule("A2:C3", 'type="expression" dxfId="0"', "<formula>$C2&lt;TODAY()</formula>");
    expect(await open({ rows: BOATS, changes, after })).toMatchObject({
      said: [WREN, PUFFIN],
      unread: [expect.stringContaining("conditional format at A2")],
    });
  });
});

describe("hidden content", () => {
  test.each(['hidden="1"', 'hidden="true" outlineLevel="1"', 'ht="0" customHeight="1"'])(
    "a row that is %s is left out with its comment, and named",
    async (attributes) => {
      const { text, unread } = await open({
        rows: BOATS,
        rowAttributes: { 2: attributes },
        parts: comments({ A2: "To Ida" }),
      });
      expect(text).not.toMatch(/Wren|Ida/);
      expect(unread).toEqual(["1 hidden row in sheet “Log” was left out."]);
    },
  );

  test.each(['hidden="1" width="9"', 'width="0"'])("columns that are %s are left out and named", async (attributes) => {
    const before = `<cols><col min="2" max="2" ${attributes}/><col min="4" max="16384" hidden="1"/></cols>`;
    expect(await open({ rows: BOATS, before })).toMatchObject({
      said: ["Boat: Wren; Dues: 30", "Boat: Puffin; Dues: 45"],
      unread: ["1 hidden column in sheet “Log” was left out."],
    });
  });

  test.each<[string, Partial<Xlsx>]>([
    ["an empty format", { styles: { hidden: { format: ";;;" } } }],
    ["white on no fill", { styles: { hidden: { font: '<color theme="0"/>' } } }],
    ["the colour of their fill", { styles: { hidden: { font: '<color rgb="FF102030"/>', fill: "102030" } } }],
    ["a merged cell over them", { after: '<mergeCells><mergeCell ref="A2:C2"/></mergeCells>' }],
    [
      "a conditional format",
      {
        changes: ['<numFmt numFmtId="200" formatCode=";;;"/>'],
        after: rule("B2:C3", 'type="expression" dxfId="0"', '<formula>$A2="Wren"</formula>'),
      },
    ],
  ])("cells hidden by %s are left out and named", async (_how, book) => {
    const { text, unread } = await open({
      rows: [HEADER, ["Wren", ...styled("hidden", "Sold", 30)], BOATS[2]],
      ...book,
    });
    expect(text).not.toMatch(/Sold|30/);
    expect(unread).toEqual(["2 hidden cells in sheet “Log” were left out."]);
  });

  test("white on a table's own style can be seen", async () => {
    const book = {
      rows: [styled("white", ...HEADER), BOATS[1]],
      styles: { white: { font: '<color theme="0"/>' } },
      after: '<tableParts><tablePart r:id="table1"/></tableParts>',
      parts: { "tables/table1.xml": '<table ref="A1:C2"/>' },
    };
    expect(await open(book)).toMatchObject({ said: [WREN], unread: [] });
  });
});

describe("values", () => {
  const DAY = 45_508.75;

  test.each<[string | number, number, string]>([
    [14, DAY, "2024-08-04"],
    [31, DAY, "2024-08-04"],
    ["dd/mm/yyyy", DAY, "2024-08-04"],
    ["[$-409]mm\\-dd\\-yy;@", DAY, "2024-08-04"],
    ["DD.MM.YY hh:mm", DAY, "2024-08-04 18:00"],
    ['"Due "ddd d/m/yy', DAY, "Due Sun 2024-08-04"],
    ['yyyy"年"m"月"d"日"', DAY, "2024-08-04"],
    ["d-mmm-yy", DAY, "4 Aug 2024"],
    ["mmmm d, yyyy", DAY, "August 4, 2024"],
    ["d. mmmm yyyy", DAY, "4 August 2024"],
    ["dd/mm", DAY, "4 August"],
    ["mmm-yy", DAY, "Aug 2024"],
    ["[h]:mm", 1.5, "36:00"],
    ["mm:ss", 0.001, "01:26"],
    ["£#,##0.00", 1234.5, "£1,234.50"],
    ["0.00", 1.005, "1.01"],
    ["0%", 0.07, "7%"],
    ['General" kg"', -1.5, "-1.5 kg"],
    ["0;[Red]0", -5, "-5"],
    ["0;[Red](0)", -5, "(5)"],
    ["00000", 12, "00012"],
    ['"✔";;"✘"', 0, "✘"],
  ])("the format %s shows %d as %s", (format, value, shown) => {
    expect(showNumber(value, format)).toBe(shown);
  });

  test("errors, truths, stored days and a workbook that counts from 1904 read as shown", async () => {
    const cells = [
      { attributes: 't="e"', xml: "<f>1/0</f><v>#DIV/0!</v>" },
      true,
      { attributes: 't="d"', style: "day", xml: "<v>2024-08-04T00:00:00</v>" },
      { value: 366, style: "day" },
    ];
    const book = {
      rows: [[..."ABCD"], cells],
      styles: { day: { format: 14 } },
      settings: '<workbookPr date1904="1"/>',
    };
    expect((await open(book)).said).toEqual(["A: #DIV/0!; B: TRUE; C: 2024-08-04; D: 1905-01-01"]);
  });

  test.each([
    ["<f>2*15</f>", ""],
    ["<f>2*15</f><v>0</v>", '<calcPr fullCalcOnLoad="1"/>'],
  ])("a formula that was never worked out is named (%s)", async (xml, settings) => {
    expect(await open({ rows: [HEADER, ["Wren", "Sold", { xml }]], settings })).toMatchObject({
      said: ["Boat: Wren; State: Sold"],
      unread: [expect.stringContaining("no results")],
    });
  });

  test("links keep their addresses", async () => {
    const formula = { attributes: 't="str"', xml: '<f>HYPERLINK("https://b.test/","Sold")</f><v>Sold</v>' };
    const after = '<hyperlinks><hyperlink ref="A2" r:id="wren"/></hyperlinks>';
    const { text } = await open({ rows: [HEADER, ["Wren", formula, 30]], after, links: { wren: "https://a.test/" } });
    expect(text).toContain("| [Wren](https://a.test/) | [Sold](https://b.test/) |");
  });

  test("a thread replaces the note that stands in for it", async () => {
    const posts = ["Paid?", "Yes"].map((text) => `<threadedComment ref="C2"><text>${text}</text></threadedComment>`);
    const parts = { ...comments({ C2: "A notice" }), "threadedComments/thread1.xml": `<all>${posts.join("")}</all>` };
    expect((await open({ rows: BOATS, parts })).text).toContain("| 30 (Comment: Paid? / Yes) |");
  });
});

describe("ticks", () => {
  const control = (row: number, state: string): string =>
    `<v:shape><x:ClientData ObjectType="Checkbox"><x:Anchor>1,5,${row - 1},18,2,0,${row + 1},1</x:Anchor>${state}</x:ClientData></v:shape>`;
  const steps = '<cfvo type="percent" val="0"/><cfvo type="num" val="0.5"/><cfvo type="num" val="1"/>';

  test.each<[string, XlsxCell[], Partial<Xlsx>, string[]]>([
    [
      "a cell's check box",
      styled("box", true, false),
      { styles: { box: { xml: '<extLst><ext><p:xfComplement i="0"/></ext></extLst>' } } },
      ["☑", "☐"],
    ],
    ["a symbol font", styled("font", "þ", "¨"), { styles: { font: { font: '<name val="Wingdings"/>' } } }, ["☑", "☐"]],
    ["Marlett", styled("font", "a", "r"), { styles: { font: { font: '<name val="Marlett"/>' } } }, ["✓", "✗"]],
    [
      "a form's check box",
      [true, null],
      {
        after: '<legacyDrawing r:id="form"/>',
        parts: { "drawings/form.vml": `<xml>${control(1, "<x:Checked>1</x:Checked>")}${control(2, "")}</xml>` },
      },
      ["☑", "☐"],
    ],
    [
      "an icon",
      [1, 0],
      { after: rule("B2:B3", 'type="iconSet"', `<iconSet iconSet="3Symbols" showValue="0">${steps}</iconSet>`) },
      ["✅", "❌"],
    ],
  ])("%s keeps its state", async (_what, [first, second], book, [on, off]) => {
    const { said } = await open({
      rows: [
        ["Kit", "Aboard"],
        ["Oars", first],
        ["Flares", second],
      ],
      ...book,
    });
    expect(said).toEqual([`Kit: Oars; Aboard: ${on}`, `Kit: Flares; Aboard: ${off}`]);
  });
});

describe("what lies over the cells", () => {
  const corner = (name: string, row: number, offset = 0): string =>
    `<${name}><col>3</col><colOff>${offset}</colOff><row>${row}</row><rowOff>${offset}</rowOff></${name}>`;
  const anchor = (top: number, bottom: number, shape: string): string =>
    `<twoCellAnchor>${corner("from", top)}${corner("to", bottom, 9)}${shape}</twoCellAnchor>`;
  const box = (text: string, attributes = ""): string =>
    `<sp><nvSpPr><cNvPr ${attributes}/></nvSpPr><txBody><p><r><t>${text}</t></r></p></txBody></sp>`;
  const picture = (id: string): string =>
    `<pic><nvPicPr><cNvPr descr="A hull"/></nvPicPr><blipFill><blip r:embed="${id}"/></blipFill></pic>`;
  const drawn = (anchors: string[], parts: Xlsx["parts"] = {}): Xlsx => ({
    rows: BOATS,
    after: '<drawing r:id="drawing1"/>',
    parts: { "drawings/drawing1.xml": `<wsDr>${anchors.join("")}</wsDr>`, ...parts },
  });

  test("text boxes and pictures follow the table, and a picture within a row is that row's", async () => {
    const anchors = [
      anchor(8, 12, picture("yard")),
      anchor(5, 6, box("Mind the tide.")),
      anchor(1, 1, picture("wren")),
    ];
    const { text } = await open(drawn(anchors, { "media/wren.png": "wren", "media/yard.png": "yard" }));
    expect(text).toContain("| 30 | ![A hull](wren) |");
    expect(text).toMatch(/\|\n\nMind the tide\.\n\n!\[A hull\]\(yard\)$/);
  });

  test("a hidden shape, and one on a hidden row, are left out and named", async () => {
    const book = drawn([anchor(5, 6, box("Secret", 'hidden="1"')), anchor(1, 1, box("Secret"))]);
    const { text, unread } = await open({ ...book, rowAttributes: { 2: 'hidden="1"' } });
    expect(text).not.toContain("Secret");
    expect(unread).toContain("2 hidden shapes were left out.");
  });

  test.each([
    ["no copy of its cells", ""],
    [
      "a copy of hidden cells",
      '<numCache><ptCount val="2"/><pt idx="0"><v>30</v></pt><pt idx="1"><v>45</v></pt></numCache>',
    ],
  ])("a chart with %s has the values that it shows", async (_what, cache) => {
    const series = `<ser><cat><strRef><f>Log!$A$2:$A$3</f></strRef></cat><val><numRef><f>'Log'!$C$2:$C$3</f>${cache}</numRef></val></ser>`;
    const chart = `<chartSpace><chart><plotArea><barChart>${series}</barChart></plotArea></chart></chartSpace>`;
    const book = drawn([anchor(5, 9, '<graphicFrame><chart r:id="chart1"/></graphicFrame>')], {
      "charts/chart1.xml": chart,
    });
    const { text } = await open({ ...book, rowAttributes: { 2: 'hidden="1"' } });
    expect(text).toContain("| Puffin | 45 |");
    expect(text).not.toMatch(/Wren|30/);
  });

  test("a picture that fills a cell is shown, and not the error that is stored for it", async () => {
    const parts = {
      "metadata.xml":
        '<metadata><futureMetadata><rvb i="0"/></futureMetadata><valueMetadata><rc v="0"/></valueMetadata></metadata>',
      "richData/rdrichvalue.xml": '<rvData><rv s="0"><v>0</v><v>A hull</v></rv></rvData>',
      "richData/rdrichvaluestructure.xml": '<all><s><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></all>',
      "richData/richValueRel.xml": '<all><rel r:id="wren"/></all>',
      "richData/_rels/richValueRel.xml.rels": '<all><Relationship Id="wren" Target="../media/wren.png"/></all>',
      "media/wren.png": "wren",
    };
    const rows = [HEADER, ["Wren", { attributes: 't="e" vm="1"', xml: "<v>#VALUE!</v>" }, 30]];
    expect((await open({ rows, parts })).text).toContain("| Wren | ![A hull](wren) | 30 |");
  });
});

test.each<[string, Partial<Xlsx>]>([
  ["merged", { after: '<mergeCells><mergeCell ref="B1:C1"/></mergeCells>' }],
  ["centred", { styles: { across: { xml: '<alignment horizontal="centerContinuous"/>' } } }],
])("a name that is %s over two columns is in both of theirs", async (_how, book) => {
  const rows = [
    [null, { value: "Dues", style: "across" }, { style: "across" }],
    ["Boat", "Owed", "Paid"],
    ["Wren", 30, 20],
  ];
  expect((await open({ rows, ...book })).said).toEqual(["Boat: Wren; Dues Owed: 30; Dues Paid: 20"]);
});
