import { expect, test } from "vitest";
import {
  cell,
  control,
  drawing,
  field,
  inList,
  level,
  lists,
  makeWordFile,
  paragraph,
  row,
  run,
  set,
  style,
  table,
  type WordParts,
} from "../support/files/docx";
import { makePicture } from "../support/files/picture";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { makeDocx } from "../support/make-files";
import { renderNote } from "../support/read-note";

const render = (body: string | string[], parts?: WordParts) =>
  renderNote(makeWordFile([body].flat().join(""), parts), "a.docx");
const textOf = async (body: string | string[], parts?: WordParts) => (await render(body, parts)).text;

const STRIKE = "<w:strike/>";
const formatted = (properties: string): string => `<w:rPr>${properties}</w:rPr>`;
const styles = [
  style("character", "Old", formatted(STRIKE)),
  style("character", "Older", set("basedOn", "Old")),
  style("character", "Revived", set("basedOn", "Old") + formatted(set("strike", 0))),
  style("character", "Raised", formatted(set("vertAlign", "superscript"))),
  style("character", "Secret", formatted("<w:vanish/>")),
  style("character", "Loop", set("basedOn", "Loop")),
  style("paragraph", "Dropped", formatted(STRIKE)),
  style("table", "Closed", `<w:tblStylePr w:type="lastRow">${formatted(STRIKE)}</w:tblStylePr>`),
].join("");

test("a Word file keeps headings, lists and footnotes, and its first section is not its title", async () => {
  const blocks = [{ heading: "Aims" }, "Heron is late.{^By a week.^}", { heading: "Steps" }, { item: "Pack" }];
  const properties = { title: "Heron plan", author: "Ana Okoro", created: "2024-03-05T10:00:00Z" };
  expect(await renderNote(makeDocx(blocks, properties), "a.docx")).toMatchObject({
    text: "## Aims\n\nHeron is late.¹\n\n## Steps\n\n- Pack\n\n**Notes**\n\n1. By a week.",
    title: "Heron plan",
    author: "Ana Okoro",
    date: "2024-03-05",
  });
});

test.each([
  ["struck", STRIKE, "Pay 70~~2~~ now"],
  ["struck twice", "<w:dstrike/>", "Pay 70~~2~~ now"],
  ["struck by an inherited style", set("rStyle", "Older"), "Pay 70~~2~~ now"],
  ["in a style that undoes its parent's strike", set("rStyle", "Revived"), "Pay 702 now"],
  ["in a struck style that it overrides", set("rStyle", "Old") + set("strike", "false"), "Pay 702 now"],
  ["in a style based on itself", set("rStyle", "Loop"), "Pay 702 now"],
  ["raised by a style", set("rStyle", "Raised"), "Pay 70² now"],
  ["lowered", set("vertAlign", "subscript"), "Pay 70₂ now"],
  ["moved above the line", set("position", 6), "Pay 70² now"],
  ["nudged", set("position", 1), "Pay 702 now"],
  ["hidden by a style", set("rStyle", "Secret"), "Pay 70 now"],
])("text that is %s", async (_how, properties, text) => {
  expect(await textOf(paragraph(run("Pay 70") + run("2", properties) + run(" now")), { styles })).toBe(text);
});

test("a paragraph's style strikes its text, and a character style flips that", async () => {
  const runs = run("Gone ") + run("back", set("rStyle", "Old"));
  expect(await textOf(paragraph(runs, set("pStyle", "Dropped")), { styles })).toBe("~~Gone~~ back");
});

test("a table's style strikes the row that it names", async () => {
  const rows = [row(["Room", "Rent"]), row(["Loft", "40"]), row(["Shed", "15"])];
  const text = await textOf(table(rows, `${set("tblStyle", "Closed")}<w:tblLook w:lastRow="1"/>`), { styles });
  expect(text).toContain("| Loft | 40 |\n| ~~Shed~~ | ~~15~~ |");
});

test("hidden text, rows and shapes are left out and named", async () => {
  const box = `<w:txbxContent>${paragraph("Secret box")}</w:txbxContent>`;
  const rendered = await render([
    paragraph(run("Open. ") + run("Secret ", "<w:vanish/>") + run("words.", "<w:vanish/>")),
    paragraph(run(drawing(box, 'hidden="1"'))),
    table([row(["Room", "Rent"]), row(["Secret", "9"], "<w:hidden/>"), row(["Loft", "40"])]),
  ]);
  expect(rendered.text).not.toMatch(/Secret|words/);
  expect(rendered.unread).toEqual(["passage", "row", "shape"].map((thing) => `1 hidden ${thing} was left out.`));
});

test("tracked changes read as if accepted", async () => {
  const body = [
    paragraph(`${run("Bo ")}<w:moveFrom>${run("soon ")}</w:moveFrom>`, formatted("<w:del/>")),
    paragraph(
      `<w:del>${run("<w:delText>leaves</w:delText>")}</w:del><w:ins>${run("stays")}</w:ins><w:moveTo>${run(" on.")}</w:moveTo>`,
    ),
    table([row(["Task", "Owner"]), row(["Paint", "Cy"], "<w:del/>"), row(["Sweep", "Bo"])]),
  ];
  expect(wordingOf(await render(body))).toEqual(["Bo stays on.", "Task: Sweep; Owner: Bo"]);
});

const OUTLINE = [
  level(0, "upperRoman", "%1."),
  level(1, "lowerLetter", "(%2)"),
  level(2, "decimal", "%1.%2.%3", "<w:isLgl/>"),
];
const DIGITS = [level(0, "decimal", "%1.")];
const item = (depth = 0, id = 1): string => paragraph("x", inList(depth, id));

test.each([
  ["goes on after an interruption", lists(DIGITS), [item(), paragraph("Aside"), item()], "1. x Aside 2. x"],
  ["goes on in another list of its definition", lists(DIGITS, ["", ""]), [item(), item(0, 2)], "1. x 2. x"],
  [
    "starts again where it is told to, once",
    lists(DIGITS, ["", `<w:lvlOverride w:ilvl="0">${set("startOverride", 7)}</w:lvlOverride>`]),
    [item(), paragraph("Aside"), item(0, 2), item(0, 2)],
    "1. x Aside 7. x 8. x",
  ],
  [
    "has levels in their own schemes",
    lists(OUTLINE),
    [item(), item(1), item(1), item(2), item(), item(1)],
    "I. x (a) x (b) x 1.2.1 x II. x (a) x",
  ],
  [
    "has a level that never starts again",
    lists([OUTLINE[0], level(1, "lowerLetter", "(%2)", set("lvlRestart", 0))]),
    [item(), item(1), item(), item(1)],
    "I. x (a) x II. x (b) x",
  ],
  [
    "does not count a deleted or hidden item",
    lists(DIGITS),
    [
      item(),
      paragraph("", inList() + formatted("<w:del/>")),
      paragraph("", inList() + formatted("<w:vanish/>")),
      item(),
    ],
    "1. x 2. x",
  ],
  [
    "has boxes for bullets",
    lists(
      ["\uf0a8", "\uf0fe"].map((box, at) => level(at, "bullet", box, formatted('<w:rFonts w:ascii="Wingdings"/>'))),
    ),
    [item(), item(1)],
    "[ ] x [x] x",
  ],
])("a list that %s", async (_how, numbering, body, shown) => {
  expect((await textOf(body, { numbering })).replace(/^ *- /gm, "").replace(/\s+/g, " ")).toBe(shown);
});

test("headings are numbered through their styles, and a whole clause is no heading", async () => {
  const heading = (depth: number): string =>
    style(
      "paragraph",
      `H${depth}`,
      `${set("name", `heading ${depth}`)}<w:pPr><w:numPr>${set("numId", 1)}</w:numPr></w:pPr>`,
    );
  const numbering = lists([
    level(0, "decimal", "%1", set("pStyle", "H1")),
    level(1, "decimal", "%1.%2", set("pStyle", "H2")),
  ]);
  const clause = `The tenant pays ${"promptly and ".repeat(20)}in full.`;
  const body = [
    paragraph("Terms", set("pStyle", "H1")),
    ...["Rent", clause].map((text) => paragraph(text, set("pStyle", "H2"))),
  ];
  expect(await textOf(body, { numbering, styles: heading(1) + heading(2) })).toBe(
    `## 1 Terms\n\n### 1.1 Rent\n\n- 1.2 ${clause}`,
  );
});

const tick = (value: number): string => `<w14:checkbox><w14:checked w14:val="${value}"/></w14:checkbox>`;
const ENTRIES = set("listEntry", "Red") + set("listEntry", "Blue");

test.each([
  ["a ticked control", control(tick(1), run("☒")), "☑"],
  ["an unticked control", control(tick(0), run("o")), "☐"],
  ["a control's prompt", control("<w:showingPlcHdr/>", run("Choose an item")), ""],
  ["a control's choice", control('<w:dropDownList><w:listItem w:value="Red"/></w:dropDownList>', run("Blue")), "Blue"],
  ["a date that was picked", control('<w:date w:fullDate="2025-04-03T00:00:00Z"/>', run("03/04/2025")), "2025-04-03"],
  [
    "a form's box that is ticked by default",
    field("FORMCHECKBOX", undefined, `<w:checkBox>${set("default", 1)}</w:checkBox>`),
    "☑",
  ],
  [
    "a form's box that was cleared",
    field("FORMCHECKBOX", "", `<w:checkBox>${set("default", 1)}${set("checked", 0)}</w:checkBox>`),
    "☐",
  ],
  ["a form's list", field("FORMDROPDOWN", undefined, `<w:ddList>${set("result", 1)}${ENTRIES}</w:ddList>`), "Blue"],
  ["a field with another in its code", field(field("DOCPROPERTY Pages", "12"), "long"), "long"],
  ["a link that is a field", field('HYPERLINK "https://example.test/a"', "here"), "[here](https://example.test/a)"],
  ["a link", `<w:hyperlink r:id="site">${run("here")}</w:hyperlink>`, "[here](https://example.test/b)"],
  ["a symbol", run('<w:sym w:font="Wingdings" w:char="F0FC"/>'), "✓"],
  ["a letter in a symbol font", run("ý", '<w:rFonts w:ascii="Wingdings"/>'), "☒"],
  [
    "an equation",
    "<m:oMath><m:f><m:num><m:t>a+1</m:t></m:num><m:den><m:sSup><m:e><m:t>10</m:t></m:e><m:sup><m:t>3</m:t></m:sup></m:sSup></m:den></m:f></m:oMath>",
    "(a+1)/(10³)",
  ],
])("%s reads as it is shown", async (_what, xml, shown) => {
  const text = await textOf(paragraph(run("It is ") + xml), { related: { site: "https://example.test/b" } });
  expect(text).toBe(`It is ${shown}`.trim());
});

test("an unticked box asserts nothing, even with its label in the next cell", async () => {
  const options = [
    row([control(tick(0), run("☐")), "Dogs are allowed."]),
    row([control(tick(1), run("☒")), "Cats are allowed."]),
  ];
  const said = wordingOf(
    await render([paragraph(control(tick(0), run("☐")) + run(" Smoking is allowed.")), table(options)]),
  );
  expect(said).toEqual([expect.stringContaining("Cats are allowed.")]);
});

test("notes follow the text, and their marks stay apart from numbers and each other", async () => {
  const refer = (kind: string, id: number): string => run(`<w:${kind}Reference w:id="${id}"/>`);
  const note = (kind: string, id: number, text: string): string =>
    `<w:${kind} w:id="${id}">${paragraph(text)}</w:${kind}>`;
  const body =
    run("It costs £90") + refer("footnote", 5) + refer("footnote", 2) + refer("endnote", 1) + refer("comment", 0);
  const text = await textOf(paragraph(body), {
    footnotes:
      note("footnote", 2, "Net.") +
      note("footnote", 5, run("Yearly.") + refer("footnote", 5)) +
      note("footnote", 9, "Unused."),
    endnotes: note("endnote", 1, "See the lease."),
    comments: `<w:comment w:id="0" w:author="Bo Lind">${paragraph("Too dear.")}</w:comment>`,
  });
  expect(text.replaceAll("\\", "").split(/\n+/)).toEqual([
    "It costs £90¹˒²[i][C1]",
    ...["**Notes**", "1. Yearly.", "2. Net."],
    ...["**Endnotes**", "- [i] See the lease."],
    ...["**Comments**", "- [C1] Bo Lind: Too dear."],
  ]);
});

test("merged cells and two header rows label each value", async () => {
  const [begins, continues] = [set("vMerge", "restart"), "<w:vMerge/>"];
  const rows = [
    row([cell("Room", begins), cell("Rent", set("gridSpan", 2))], "<w:tblHeader/>"),
    row([cell("", continues), "Day", "Night"], "<w:tblHeader/>"),
    row([cell("Loft", begins), "40", "55"]),
    row([cell("", continues), "42", "57"]),
  ];
  expect(paragraphsOf(await render(table(rows))).map(({ cells }) => Object.fromEntries(cells))).toEqual([
    { Room: "Loft", "Rent Day": "40", "Rent Night": "55" },
    { Room: "Loft", "Rent Day": "42", "Rent Night": "57" },
  ]);
});

test("a text box is read once, a table that frames text is no table, and a table of contents says nothing", async () => {
  const box = `<w:txbxContent>${paragraph("Boxed.")}</w:txbxContent>`;
  const twice = `<mc:AlternateContent><mc:Choice Requires="wps">${drawing(box)}</mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent>`;
  const framed = table([row([paragraph("Framed.", set("pStyle", "Quote"))])]);
  const rendered = await render([paragraph("Rent 4", set("pStyle", "TOC1")), paragraph(run(twice)), framed]);
  expect(rendered.text).toBe("Rent 4\n\nBoxed.\n\n> Framed.");
  expect(wordingOf(rendered)).toEqual(["Boxed.", "Framed."]);
});

const picture = (crop = ""): string =>
  `<pic:pic><pic:blipFill><a:blip r:embed="map"/><a:srcRect ${crop}/></pic:blipFill></pic:pic>`;

test.each([
  ["a picture", drawing(picture(), 'descr="Map"'), 1],
  ["an older picture", '<w:pict><v:shape alt="Map"><v:imagedata r:id="map"/></v:shape></w:pict>', 1],
  ["a hidden picture", drawing(picture(), 'hidden="1"'), 0],
  ["a spacer", drawing(picture(), "", 9525), 0],
  ["a picture that is cropped away", drawing(picture('l="60000" r="40000"')), 0],
])("%s is kept only if it is seen", async (_what, xml, count) => {
  const related = { map: { name: "media/map.png", content: await makePicture() } };
  const text = await textOf(paragraph(run("See ") + run(xml)), { related });
  expect(text.replace(/\(picture:.*\)/, "")).toBe(count ? "See ![Map]" : "See");
});

test("a chart gives its values, and what cannot be read is named", async () => {
  const points = (kind: string, value: string): string =>
    `<c:${kind}Ref><c:${kind}Cache><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${kind}Cache></c:${kind}Ref>`;
  const series = `<c:ser><c:tx>${points("str", "Rent")}</c:tx><c:cat>${points("str", "Loft")}</c:cat><c:val>${points("num", "40")}</c:val></c:ser>`;
  const content = `<c:chartSpace><c:chart><c:plotArea><c:barChart>${series}</c:barChart></c:plotArea></c:chart></c:chartSpace>`;
  const runs = `${run(drawing('<c:chart r:id="rents"/>'))}${run("<w:object><o:OLEObject/></w:object>")}<m:oMath><m:m/></m:oMath>`;
  expect(await render(paragraph(runs), { related: { rents: { name: "charts/chart1.xml", content } } })).toMatchObject({
    text: expect.stringContaining("| Loft | 40 |"),
    unread: ["1 embedded document could not be read.", "1 equation could not be read."],
  });
});

test.each([
  ["a picture", drawing(picture('l="25000" r="25000"'))],
  [
    "an older picture",
    '<w:pict><v:shape><v:imagedata r:id="map" cropleft="16384f" cropright=".25"/></v:shape></w:pict>',
  ],
])("what is cropped off %s is not kept", async (_what, xml) => {
  const related = { map: { name: "media/map.png", content: await makePicture(40) } };
  expect((await render(paragraph(run("See ") + run(xml)), { related })).pictures).toMatchObject([{ width: 20 }]);
});
