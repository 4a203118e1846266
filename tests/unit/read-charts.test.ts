import { expect, test } from "vitest";
import * as odf from "../support/files/odf";
import { frame, line, makeDeck, title } from "../support/files/pptx";
import { renderNote } from "../support/read-note";

type Values = (string | number | null)[];

/** The cells of each row of the tables, and any other line whole. */
const cellsOf = ({ text }: { text: string }) =>
  text
    .split("\n")
    .filter((row) => row && !/^(?:\| ---|#)/.test(row))
    .map((row) => row.replace(/^\| | \|$/g, "").split(" | "));

const points = (values: Values) =>
  values.map((value, at) => (value === null ? "" : `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`)).join("");
const numbers = (name: string, values: Values, format = "General") =>
  `<c:${name}><c:numRef><c:f>A1</c:f><c:numCache><c:formatCode>${format}</c:formatCode>${points(values)}</c:numCache></c:numRef></c:${name}>`;
const SITES = `<c:cat><c:strLit>${points(["Dock", "Yard"])}</c:strLit></c:cat>`;
const series = (name: string, ...parts: string[]) => `<c:ser><c:tx><c:v>${name}</c:v></c:tx>${parts.join("")}</c:ser>`;
const plot = (kind: string, ...all: string[]) =>
  `<c:${kind}Chart>${all.join("")}<c:axId val="1"/><c:axId val="2"/></c:${kind}Chart>`;
const valueAxis = (inside: string) => `<c:valAx><c:axId val="2"/>${inside}</c:valAx>`;
const titled = (text: string) => `<c:title><c:tx><c:rich>${line(text)}</c:rich></c:tx></c:title>`;
const format = (code: string) => `<c:numFmt formatCode="${code}" sourceLinked="0"/>`;

function readChart(area: string, { space = "", chart = "" } = {}) {
  const xml = `<c:chartSpace>${space}<c:chart>${chart}<c:plotArea>${area}</c:plotArea></c:chart></c:chartSpace>`;
  const slide = { shapes: title("Figures") + frame('<c:chart r:id="c"/>'), relations: { c: "../charts/c.xml" } };
  return renderNote(makeDeck([slide], { files: { "ppt/charts/c.xml": xml } }), "a.pptx");
}

test.each([
  ["its cells' format", numbers("val", ["0.14000000000000001", 0.5], "0%"), "", ["Use", "14%", "50%"]],
  [
    "its labels' format",
    `<c:dLbls>${format("£#,##0")}<c:showVal val="1"/></c:dLbls>${numbers("val", [1200.4, 80])}`,
    "",
    ["Use", "£1,200", "£80"],
  ],
  ["its axis' format, unrounded", numbers("val", [0.125, 0.5]), format("0%"), ["Use", "12.5%", "50%"]],
  [
    "its axis' title and unit",
    numbers("val", [2_500_000, 4e6]),
    `${titled("Litres")}<c:dispUnits><c:builtInUnit val="millions"/></c:dispUnits>`,
    ["Use (Litres, millions)", "2.5", "4"],
  ],
])("a chart shows its values in %s", async (_way, values, axis, column) => {
  const rendered = await readChart(plot("bar", series("Use", SITES, values)) + valueAxis(axis));
  expect(cellsOf(rendered).map(([, value]) => value)).toEqual(column);
});

test.each([
  ["", "2025-02-03"],
  ['<c:date1904 val="1"/>', "2029-02-04"],
])("a chart's date is unambiguous (%s)", async (space, day) => {
  const area = plot("line", series("Use", numbers("cat", [45691], "d/m/yy"), numbers("val", [3])));
  expect(cellsOf(await readChart(area, { space }))[1]).toEqual([day, "3"]);
});

test("a missing point leaves its own cell empty, and a second plot shares the first's categories", async () => {
  const area =
    plot("bar", series("Day", SITES, numbers("val", [null, 4]))) +
    plot("line", series("Night", numbers("val", [7, "#N/A"])));
  expect(cellsOf(await readChart(area, { chart: titled("Staff") }))).toEqual([
    ["Staff"],
    ["", "Day", "Night"],
    ["Dock", "", "7"],
    ["Yard", "4", ""],
  ]);
});

test("a category of two levels has both labels", async () => {
  const levels = `<c:lvl>${points(["May", "June", "May"])}</c:lvl><c:lvl>${points(["Dock", null, "Yard"])}</c:lvl>`;
  const categories = `<c:cat><c:multiLvlStrRef><c:multiLvlStrCache>${levels}</c:multiLvlStrCache></c:multiLvlStrRef></c:cat>`;
  const rendered = await readChart(plot("bar", series("Use", categories, numbers("val", [1, 2, 3]))));
  expect(cellsOf(rendered).map(([label]) => label)).toEqual(["", "Dock May", "Dock June", "Yard May"]);
});

test("each series of bubbles has its own points", async () => {
  const bubble = (name: string, x: number, y: number, size: number) =>
    series(name, numbers("xVal", [x]), numbers("yVal", [y]), numbers("bubbleSize", [size]));
  expect(cellsOf(await readChart(plot("bubble", bubble("Dock", 1, 2, 3), bubble("Yard", 4, 5, 6))))).toEqual([
    ["X", "Dock", "Dock (size)"],
    ["1", "2", "3"],
    ["X", "Yard", "Yard (size)"],
    ["4", "5", "6"],
  ]);
});

test("a pie gives the shares that its labels show", async () => {
  const pie = plot("pie", series("Use", '<c:dLbls><c:showPercent val="1"/></c:dLbls>', SITES, numbers("val", [6, 2])));
  expect(cellsOf(await readChart(pie))[1]).toEqual(["Dock", "6", "75%"]);
});

test("a filtered series is left out and named", async () => {
  const filtered = `<c:extLst><c15:filteredBarSeries>${series("Old", SITES, numbers("val", [8, 9]))}</c15:filteredBarSeries></c:extLst>`;
  const rendered = await readChart(plot("bar", series("Use", SITES, numbers("val", [1, 2])), filtered));
  expect(cellsOf(rendered)[0]).toEqual(["", "Use"]);
  expect(rendered.unread).toEqual(["Values that a chart's filter hides were left out."]);
});

test("a chart with no stored values is named", async () => {
  const rendered = await readChart(plot("bar", series("Use", "<c:val><c:numRef><c:f>A1</c:f></c:numRef></c:val>")));
  expect(rendered.unread).toEqual(["A chart was not read: the file holds no values for it."]);
});

test("a waterfall is read like other charts", async () => {
  const data = `<cx:strDim><cx:lvl><cx:pt idx="0">Rent</cx:pt></cx:lvl></cx:strDim><cx:numDim><cx:lvl formatCode="#,##0"><cx:pt idx="0">-1200</cx:pt></cx:lvl></cx:numDim>`;
  const area = `<cx:plotAreaRegion><cx:series><cx:tx><cx:txData><cx:v>Cash</cx:v></cx:txData></cx:tx><cx:dataId val="0"/></cx:series></cx:plotAreaRegion>`;
  const space = `<cx:chartData><cx:data id="0">${data}</cx:data></cx:chartData>`;
  expect(cellsOf(await readChart(area, { space }))).toEqual([
    ["", "Cash"],
    ["Rent", "-1,200"],
  ]);
});

const CHART_STYLES = [
  '<number:percentage-style style:name="N1"><number:number number:decimal-places="0"/><number:text>%</number:text></number:percentage-style>',
  '<number:date-style style:name="N2"><number:day/><number:text>/</number:text><number:month/><number:text>/</number:text><number:year/></number:date-style>',
  odf.style("chart", "share", "", 'style:data-style-name="N1"'),
  odf.style("chart", "day", "", 'style:data-style-name="N2"'),
  odf.style("chart", "across", '<style:chart-properties chart:series-source="rows"/>'),
].join("");
const plotted = (start: string, inside = "", style = "") =>
  `<chart:series chart:style-name="${style}" chart:values-cell-range-address="local-table.${start}">${inside}</chart:series>`;
const domain = (start: string) => `<chart:domain table:cell-range-address="local-table.${start}"/>`;

test.each([
  [
    "dates and percentages",
    ["line", "", `<chart:axis chart:dimension="x" chart:style-name="day"/>${plotted("$B$2", "", "share")}`],
    [
      ["", "Use"],
      [45691, 0.14],
      [45692, Number.NaN],
    ],
    [
      ["", "Use"],
      ["2025-02-03", "14%"],
    ],
  ],
  [
    "series that run across",
    ["bar", "across", plotted("$B$3")],
    [
      ["", "Dock"],
      ["Old", 1],
      ["Use", 2],
    ],
    [
      ["", "Use"],
      ["Dock", "2"],
    ],
  ],
  [
    "each scatter series' own points",
    ["scatter", "", plotted("$C$2", domain("$B$2")) + plotted("$E$2", domain("$D$2"))],
    [
      ["", "", "Dock", "", "Yard"],
      ["1", 2, 3, 4, 5],
    ],
    [
      ["X", "Dock"],
      ["2", "3"],
      ["X", "Yard"],
      ["4", "5"],
    ],
  ],
])("an OpenDocument chart keeps %s", async (_what, [kind, style, area], values, shown) => {
  const toCell = (value: string | number) =>
    typeof value === "string" ? value : odf.cell(`${value}`, `office:value-type="float" office:value="${value}"`);
  const data = odf.table(values.map((cells) => odf.row(cells.map(toCell))));
  const chart = `<chart:chart chart:class="chart:${kind}"><chart:plot-area chart:style-name="${style}">${area}</chart:plot-area>${data}</chart:chart>`;
  const files = { "Object 1/content.xml": odf.content("chart", chart, CHART_STYLES) };
  const drawing = odf.frame(
    '<draw:object xlink:href="./Object 1"/><draw:image xlink:href="./ObjectReplacements/Object 1"/>',
  );
  const bodies = {
    odt: odf.makeOdf("text", odf.p(drawing), { files }),
    odp: odf.makeOdf("presentation", odf.page(drawing), { files }),
    ods: odf.makeOdf("spreadsheet", odf.table([odf.row([odf.cell(drawing)])]), { files }),
  };
  for (const [extension, bytes] of Object.entries(bodies)) {
    expect(cellsOf(await renderNote(bytes, `a.${extension}`)), extension).toEqual(shown);
  }
});
