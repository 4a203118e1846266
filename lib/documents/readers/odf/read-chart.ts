import { attribute, child, children, isTrue, textOf, type XmlElement } from "../archive/xml";
import { type Drawn, type Labels, layOutChart, nameSeries, type Series, toShares } from "../drawing/lay-out-chart";
import { keepDecimals } from "../drawing/read-points";
import { showNumber } from "../tables/show-number";
import { ChartTable, type Values } from "./chart-table";
import type { Reading } from "./reading";
import { showValue } from "./show-value";
import { findSetting, type Styles } from "./styles";
import { toFormatCode } from "./to-format-code";

type Chart = {
  readonly styles: Styles;
  readonly kind: string;
  readonly area?: XmlElement;
  readonly axes: XmlElement[];
};

/** `sizes` are those of bubbles. */
type Plotted = Values & { readonly labels: Labels; readonly sizes?: Values };

/** A chart as its titles and tables, with the values as the chart shows them. */
export function readChart(xml: XmlElement, styles: Styles, reading: Reading): Drawn {
  const area = child(xml, "plot-area");
  const chart = { styles, area, kind: attribute(xml, "class") ?? "", axes: children(area, "axis") };
  const table = new ChartTable(child(xml, "table"), settingOf(area, "series-source", chart) === "rows", reading);
  const axis = chart.axes.find((one) => attribute(one, "dimension") === "x");
  const readLabels = (values: Values, title = ""): Labels => ({
    title: titleOf(axis) || title,
    points: showAll(values, undefined, formatOf(axis, chart)),
  });
  let labels = readLabels(table.at(0));
  const series = children(area, "series").flatMap((one, at) => {
    const own = table.find(one, "values-cell-range-address") ?? table.at(at + 1);
    const domains = children(one, "domain").map((domain) => table.find(domain, "cell-range-address"));
    // A bubble's own values are its sizes, and its y values come before its x values.
    const [y, x] = chart.kind.endsWith("bubble") ? domains : [undefined, domains[0]];
    // A series with no x values of its own has those of the one before.
    if (x) labels = readLabels(x, "X");
    return readSeries(one, at, { ...own, labels, ...(y && { cells: y.cells, sizes: own }) }, chart);
  });
  return layOutChart([titleOf(xml), titleOf(xml, "subtitle")], series);
}

function titleOf(owner: XmlElement | undefined, name = "title"): string {
  const lines = children(child(owner, name), "p").flatMap((line) => line.children);
  return lines
    .map((line) => textOf(line as XmlElement) || " ")
    .join("")
    .trim();
}

function settingOf(owner: XmlElement | undefined, name: string, { styles }: Chart): string | undefined {
  return findSetting(styles.get("chart", attribute(owner, "style-name")), name, "chart-properties");
}

function formatOf(owner: XmlElement | undefined, { styles }: Chart, name = "data-style-name"): string | undefined {
  const format = toFormatCode(findSetting(styles.get("chart", attribute(owner, "style-name")), name), styles);
  return format === "General" ? undefined : format;
}

const numberIn = (cell: XmlElement | undefined): number => Number.parseFloat(attribute(cell, "value") ?? "");

function showAll(values: Values | undefined, ownFormat?: string, axisFormat?: string): Map<number, string> {
  const points = new Map<number, string>();
  values?.cells.forEach((cell, at) => {
    const isText = (attribute(cell, "value-type") ?? "string") === "string";
    const format = ownFormat ?? (axisFormat && keepDecimals(axisFormat, numberIn(cell)));
    // A label of several levels has them all in its first paragraph.
    const text = isText ? textOf(child(cell, "p")) : showValue(cell, format);
    if (text) points.set(at, text);
  });
  return points;
}

function readSeries(xml: XmlElement, at: number, plotted: Plotted, chart: Chart): Series[] {
  const { name, labels, cells, sizes } = plotted;
  const axis = chart.axes.find((one) => attribute(one, "name") === (attribute(xml, "attached-axis") ?? "primary-y"));
  // The axis of a chart that is stacked to 100% measures shares, and not the values.
  const axisFormat = isTrue(settingOf(chart.area, "percentage", chart)) ? undefined : formatOf(axis, chart);
  const values = showAll(plotted, sizes ? undefined : formatOf(xml, chart), axisFormat);

  const showsShares =
    /circle|ring/.test(chart.kind) && settingOf(xml, "data-label-number", chart)?.includes("percentage");
  const numbers = new Map([...(showsShares ? values.keys() : [])].map((point) => [point, numberIn(cells[point])]));
  const shareFormat = formatOf(xml, chart, "percentage-data-style-name") ?? "0%";
  const shares = [...toShares(numbers)].map(([point, share]) => [point, showNumber(share, shareFormat)] as const);
  const plain = nameSeries(name, "", at);
  return [
    { name: nameSeries(name, titleOf(axis), at), labels, values },
    { name: `${plain} (share)`, labels, values: new Map(shares) },
    { name: `${plain} (size)`, labels, values: showAll(sizes) },
  ];
}
