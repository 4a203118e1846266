import { expect, test } from "vitest";
import { cell, covered, look, makeOdf, p, row, STRUCK, span, style, table } from "../support/files/odf";
import { sentencesOf, wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const SLASH = "<number:text>/</number:text>";
const STYLES = {
  shared: style("table-cell", "Old_20_row", STRUCK, 'style:display-name="Old row"'),
  styles: [
    `<number:date-style style:name="N1"><number:day/>${SLASH}<number:month/>${SLASH}<number:year/></number:date-style>`,
    '<number:date-style style:name="N2"><number:day/><number:month number:textual="true"/><number:year number:style="long"/></number:date-style>',
    '<number:currency-style style:name="N3"><number:currency-symbol>€</number:currency-symbol><number:number number:decimal-places="2" number:grouping="true"/></number:currency-style>',
    '<number:text-style style:name="N4"><number:text-content/><style:map style:condition="value()&lt;=1.7976931348623157E+308" style:apply-style-name="N1"/></number:text-style>',
    ...["N1", "N2", "N3", "N4"].map((name) => style("table-cell", name, "", `style:data-style-name="${name}"`)),
    style("table-cell", "old", "", 'style:parent-style-name="Old_20_row"'),
    style("table-cell", "white", look('fo:color="#ffffff"')),
    style(
      "table-cell",
      "banner",
      `<style:table-cell-properties fo:background-color="#003366"/>${look('fo:color="#ffffff"')}`,
    ),
    style(
      "table-cell",
      "ifShut",
      '<style:map style:condition="of:is-true-formula([.$B2]=&quot;Shut&quot;)" style:apply-style-name="Old_20_row" style:base-cell-address="Plan.A2"/>',
    ),
    style("text", "up", look('style:text-position="super 58%"')),
    style("table", "hidden", '<style:table-properties table:display="false"/>'),
  ].join(""),
};
const readBook = (...sheets: string[]) => renderNote(makeOdf("spreadsheet", sheets.join(""), STYLES), "a.ods");
const read = (...rows: string[]) => readBook(table(rows));
const HEADER = row(["Site", "State"]);
const typed = (type: string, name: string, value: string, more = "") =>
  `office:value-type="${type}" office:${name}="${value}" ${more}`;
const styled = (name: string) => `table:style-name="${name}"`;
const column = (settings = "") => `<table:table-column ${settings}/>`;
const conditional = (range: string, rule: string) =>
  `<calcext:conditional-formats><calcext:conditional-format calcext:target-range-address="${range}">${rule}</calcext:conditional-format></calcext:conditional-formats>`;
const strikeIf = (condition: string) =>
  conditional(
    "Plan.A2:Plan.B9",
    `<calcext:condition calcext:apply-style-name="Old row" calcext:value='${condition}' calcext:base-cell-address="Plan.A2"/>`,
  );

test.each([
  ["its stored text", cell("12,5 %", typed("percentage", "value", "0.125")), "12,5 %"],
  [
    "a date that could be another",
    cell("3/2/25", typed("date", "date-value", "2025-02-03", styled("N1"))),
    "2025-02-03",
  ],
  [
    "a date in words",
    cell("3. Februar 2025", typed("date", "date-value", "2025-02-03", styled("N2"))),
    "3. Februar 2025",
  ],
  [
    "a date with no style",
    cell("02/03/25 09:30", typed("date", "date-value", "2025-02-03T09:30:00")),
    "2025-02-03 09:30",
  ],
  [
    "a date in a format that also takes text",
    cell("3/2/25", typed("date", "date-value", "2025-02-03", styled("N4"))),
    "2025-02-03",
  ],
  ["a value with no text", cell("", typed("currency", "value", "1200.5", styled("N3"))), "€1,200.50"],
  ["a duration with no text", cell("", typed("time", "time-value", "PT36H30M00S")), "36:30:00"],
  ["a loss that only its colour marks", cell("1,200", typed("float", "value", "-1200")), "-1,200"],
  ["a raised digit", cell(p(`£70${span("up", "2")}`)), "£70²"],
  ["white on a dark ground", cell("Open", styled("banner")), "Open"],
  [
    "a comment",
    cell(`<office:annotation><dc:date>2024-03-05</dc:date>${p("Ask Bo")}</office:annotation>${p("Open")}`),
    "Open (Comment: Ask Bo)",
  ],
])("an OpenDocument cell shows %s", async (_what, xml, shown) => {
  expect((await read(HEADER, row(["Dock", xml]))).text).toContain(`| Dock | ${shown} |`);
});

test.each([
  ["its own style", [HEADER, row([cell("Dock", styled("old")), "Shut"])]],
  ["its row's style", [HEADER, row(["Dock", "Shut"], 'table:default-cell-style-name="old"')]],
  [
    "its column's style",
    [column('table:default-cell-style-name="old"'), row([cell("Site", styled("N1")), "State"]), row(["Dock", "Shut"])],
  ],
  [
    "a condition in its style",
    [HEADER, row([cell("Yard", styled("ifShut")), "Open"]), row([cell("Dock", styled("ifShut")), "Shut"])],
  ],
  [
    "a condition of the sheet",
    [HEADER, row(["Yard", "Open"]), row(["Dock", "Shut"]), strikeIf('contains-text("ock")')],
  ],
])("a cell is struck by %s", async (_means, rows) => {
  const { text } = await read(...rows);
  expect(text).toContain("~~Dock~~");
  expect(text).not.toContain("~~Yard~~");
});

test("a striking condition that cannot be worked out is named", async () => {
  const { unread } = await read(HEADER, row(["Dock", "Shut"]), strikeIf("formula-is([.C2]&lt;TODAY())"));
  expect(unread).toEqual([expect.stringContaining("conditional format in sheet “Plan” could not be worked out")]);
});

test("tick boxes and status icons keep their state in their rows", async () => {
  const steps = [0, 1, 2].map((from) => `<calcext:formatting-entry calcext:type="number" calcext:value="${from}"/>`);
  const icons = `<calcext:icon-set calcext:icon-set-type="3Symbols" calcext:show-value="false">${steps.join("")}</calcext:icon-set>`;
  const { text } = await read(
    '<office:forms><form:form><form:checkbox form:id="c"/></form:form></office:forms>',
    row(["Site", "Paid", "State"]),
    row(["Dock", cell('<draw:control draw:control="c"/>'), cell("2", typed("float", "value", "2"))]),
    conditional("Plan.C2:Plan.C9", icons),
  );
  expect(text).toContain("| Dock | ☐ | ✅ |");
});

test.each([
  ["hidden row", [HEADER, row(["Secret", "Shut"], 'table:visibility="collapse"'), row(["Dock", "Open"])], "row"],
  ["filtered row", [HEADER, row(["Secret", "Shut"], 'table:visibility="filter"'), row(["Dock", "Open"])], "row"],
  [
    "folded group",
    [
      HEADER,
      `<table:table-row-group table:display="false">${row(["Secret", "Shut"])}</table:table-row-group>`,
      row(["Dock", "Open"]),
    ],
    "row",
  ],
  [
    "hidden column",
    [
      column('table:number-columns-repeated="2"'),
      column('table:visibility="collapse"'),
      row(["Site", "State", "Note"]),
      row(["Dock", "Open", "Secret"]),
    ],
    "column",
  ],
  ["cell in white on white", [HEADER, row(["Dock", "Open", cell("Secret", styled("white"))])], "cell"],
  [
    "cell whose format shows nothing",
    [HEADER, row(["Dock", "Open", cell(p(""), typed("float", "value", "7"))])],
    "cell",
  ],
])("a %s is left out and named", async (_what, rows, thing) => {
  const rendered = await read(...rows);
  expect(wordingOf(rendered)).toEqual(["Site: Dock; State: Open"]);
  expect(rendered.unread).toEqual([`1 hidden ${thing} in sheet “Plan” was left out.`]);
});

test("citations give the sheet, and a hidden sheet and formulas with no results are named", async () => {
  const rendered = await readBook(
    table([row(["Secret"])], `table:name="Old" ${styled("hidden")}`),
    table([HEADER, row(["Dock", "Open", cell("", 'table:formula="of:=1+1"')])]),
  );
  expect(sentencesOf(rendered).map(({ text, place }) => [text, place.sheet])).toEqual([
    ["Site: Dock; State: Open", "Plan"],
  ]);
  expect(rendered.unread).toEqual([
    "Sheet “Old” was not read: it is hidden.",
    "Formulas in sheet “Plan” were not read: the file holds no results for them.",
  ]);
});

test("merged and repeated cells keep their labels, across a billion empty rows", async () => {
  const rendered = await read(
    row([
      cell("Site", 'table:number-rows-spanned="2"'),
      cell("Staff", 'table:number-columns-spanned="2"'),
      covered("Stale"),
    ]),
    row([covered(), "Day", "Night", cell("", 'table:number-columns-repeated="16000"')]),
    row(["Dock", cell("5", 'table:number-columns-repeated="2"')]),
    row([cell("", 'table:number-columns-repeated="16384"')], 'table:number-rows-repeated="1000000000"'),
    row(["Figures exclude drivers."]),
  );
  expect(wordingOf(rendered)).toEqual(["Site: Dock; Staff Day: 5; Staff Night: 5", "Figures exclude drivers."]);
});

test.each([
  ["200,000 rows", 1, 1e9],
  ["1,000 columns", 1e9, 1],
  ["repeats more cells", 900, 190_000],
])("a sheet that repeats a filled cell too often is refused: %s", async (cause, across, down) => {
  const repeated = row(
    [cell("x", `table:number-columns-repeated="${across}"`)],
    `table:number-rows-repeated="${down}"`,
  );
  expect(await read(repeated)).toEqual({ refusal: "failed", reason: expect.stringContaining(cause) });
});
