import { groupBy, isPresent } from "@/lib/base/collections";
import { joinRich, type Rich, wordsIn } from "../../markdown/rich";
import type { Package } from "../archive/open-package";
import {
  child,
  childElements,
  children,
  descendants,
  isFalse,
  isTrue,
  nameOf,
  textOf,
  type XmlElement,
} from "../archive/xml";
import { showNumber } from "../tables/show-number";
import { type Drawn, type Labels, layOutChart, nameSeries, type Points, type Series, toShares } from "./lay-out-chart";
import { joinLevels, keepDecimals, readLevel, readNumbers, readPoints, type ShowPoint } from "./read-points";
import { readRuns } from "./read-runs";

/** Bars, lines or slices that share their axes. */
type Plot = {
  readonly xml: XmlElement;
  readonly labelAxis?: XmlElement;
  readonly valueAxis?: XmlElement;
  readonly date1904: boolean;
};

/** The powers of ten by which an axis can divide what it shows. */
const UNITS: Record<string, number> = {
  hundreds: 2,
  thousands: 3,
  tenThousands: 4,
  hundredThousands: 5,
  millions: 6,
  tenMillions: 7,
  hundredMillions: 8,
  billions: 9,
  trillions: 12,
};

/** A chart of Word, PowerPoint or Excel as its title and tables, with the values as the chart shows them. */
export async function readChart(file: Package, part: string): Promise<Drawn> {
  const space = child(await file.findXml(part), "chartSpace");
  const area = child(space, "chart", "plotArea");
  const series = child(space, "chartData") ? listExtendedSeries(space) : listSeries(area, isOn(space, "date1904"));
  const { blocks, unread } = layOutChart([readTitle(child(space, "chart"))], series);
  const hasFiltered =
    childElements(area).some((plot) => descendants(child(plot, "extLst"), "ser").length > 0) ||
    descendants(area, "fullRef").length > 0;
  return { blocks, unread: hasFiltered ? [...unread, "Values that a chart's filter hides were left out."] : unread };
}

const settingOf = (xml: XmlElement | undefined, name: string): string | undefined => child(xml, name)?.attribs.val;

/** A switch that is present is on, unless it says otherwise. */
const isOn = (xml: XmlElement | undefined, name: string): boolean =>
  child(xml, name) !== undefined && !isFalse(settingOf(xml, name));

function readText(text: XmlElement | undefined): Rich {
  const paragraphs = children(child(text, "rich"), "p").map((paragraph) => readRuns(paragraph));
  return joinRich(paragraphs.length > 0 ? paragraphs : descendants(text, "v").map(textOf), " ");
}

const readTitle = (owner: XmlElement | undefined): Rich => readText(child(owner, "title", "tx"));

/** For a column's name, which has no styles. */
const standingWords = (text: Rich): string =>
  wordsIn(typeof text === "string" ? text : text.filter(({ struck }) => !struck)).trim();

/** The format of an axis or a label, unless it follows that of the cells. */
function findOwnFormat(owner: XmlElement | undefined): string | undefined {
  const { formatCode, sourceLinked } = child(owner, "numFmt")?.attribs ?? {};
  return isTrue(sourceLinked) || formatCode === "General" ? undefined : formatCode || undefined;
}

function listSeries(area: XmlElement | undefined, date1904: boolean): Series[] {
  const axes = childElements(area).filter((element) => nameOf(element).endsWith("Ax"));
  const axisById = new Map(axes.map((axis) => [settingOf(axis, "axId"), axis]));
  const plots = childElements(area).filter((element) => nameOf(element).endsWith("Chart"));
  // An axis of categories shows those of its first series, whatever the others hold.
  const onAxis = groupBy(plots, (plot) => settingOf(plot, "axId") ?? plot);
  const categories = new Map(
    [...onAxis].map(([id, some]) => [
      id,
      some
        .flatMap((plot) => children(plot, "ser"))
        .map((series) => child(series, "cat"))
        .find(isPresent),
    ]),
  );
  let count = 0;
  return plots.flatMap((xml) => {
    const [labelAxis, valueAxis] = children(xml, "axId").map(({ attribs }) => axisById.get(attribs.val));
    const plot = { xml, labelAxis, valueAxis, date1904 };
    const shared = readLabels(categories.get(settingOf(xml, "axId") ?? xml), plot);
    return children(xml, "ser").flatMap((series) => {
      const labels = child(series, "yVal") ? readLabels(child(series, "xVal"), plot) : shared;
      return readSeries(series, labels, plot, count++);
    });
  });
}

function readLabels(source: XmlElement | undefined, { labelAxis, date1904 }: Plot): Labels {
  const own = findOwnFormat(labelAxis);
  const isDates = labelAxis && nameOf(labelAxis) === "dateAx";
  const points = readPoints(source, (value, format) => {
    const shown = own ? keepDecimals(own, value) : format;
    return showNumber(value, isDates && shown === "General" ? "yyyy-mm-dd" : shown, date1904);
  });
  const title = standingWords(readTitle(labelAxis));
  return { title: title || (source && nameOf(source) === "xVal" ? "X" : ""), points };
}

/** Its values, and as further columns what else it shows of each point: a share, a bubble's size, a typed label. */
function readSeries(series: XmlElement, labels: Labels, plot: Plot, at: number): Series[] {
  const { valueAxis, date1904 } = plot;
  const ownName = standingWords(readText(child(series, "tx")));
  const { divisor, unit } = readUnit(child(valueAxis, "dispUnits"));
  const axisTitle = [standingWords(readTitle(valueAxis)), unit].filter(Boolean).join(", ");
  const dataLabels = child(series, "dLbls") ?? child(plot.xml, "dLbls");
  const byPoint = new Map(children(dataLabels, "dLbl").map((label) => [Number(settingOf(label, "idx")), label]));
  const showsShares = isOn(dataLabels, "showPercent") && /^(?:pie|ofPie|doughnut)/.test(nameOf(plot.xml));
  const labelFormat = findOwnFormat(dataLabels);
  const valueFormat = isOn(dataLabels, "showVal") && !showsShares ? labelFormat : undefined;
  // The axis of a chart that is stacked to 100% measures shares, and not the values.
  const axisFormat = settingOf(plot.xml, "grouping") === "percentStacked" ? undefined : findOwnFormat(valueAxis);

  const show: ShowPoint = (stored, format, point) => {
    const value = stored / divisor;
    const labelled = (!showsShares && findOwnFormat(byPoint.get(point))) || valueFormat;
    if (labelled) return showNumber(value, labelled, date1904);
    if (format === "General" && axisFormat) return showNumber(value, keepDecimals(axisFormat, value), date1904);
    return showNumber(value, divisor === 1 ? format : keepDecimals(format, value), date1904);
  };
  const source = child(series, "val") ?? child(series, "yVal");
  const shares = [...(showsShares ? toShares(readNumbers(source)) : [])].map(
    ([point, share]) => [point, showNumber(share, labelFormat?.includes("%") ? labelFormat : "0%")] as const,
  );
  const sizes = readPoints(child(series, "bubbleSize"), (value, format) => showNumber(value, format, date1904));
  const name = nameSeries(ownName, "", at);
  return [
    { name: nameSeries(ownName, axisTitle, at), labels, values: readPoints(source, show) },
    { name: `${name} (share)`, labels, values: new Map(shares) },
    { name: `${name} (size)`, labels, values: sizes },
    { name: `${name} (label)`, labels, values: readTypedLabels(series, byPoint) },
  ];
}

function readUnit(units: XmlElement | undefined): { divisor: number; unit: string } {
  const builtIn = settingOf(units, "builtInUnit") ?? "";
  const divisor = Number(settingOf(units, "custUnit")) || 10 ** (UNITS[builtIn] ?? 0);
  const name = builtIn.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`) || `× ${divisor}`;
  return { divisor, unit: divisor === 1 ? "" : name };
}

/** Labels that somebody typed or took from other cells. One with a field in it only repeats what the table has. */
function readTypedLabels(series: XmlElement, byPoint: ReadonlyMap<number, XmlElement>): Points {
  const [range] = descendants(child(series, "extLst"), "dlblRangeCache");
  const typed = [...byPoint]
    .filter(([, label]) => descendants(label, "fld").length === 0)
    .map(([point, label]) => [point, standingWords(readText(child(label, "tx")))] as const);
  return new Map([...(range ? readLevel(range) : []), ...typed.filter(([, text]) => text)]);
}

/** Waterfalls, funnels, treemaps and the other kinds that Office 2016 added have a schema of their own. */
function listExtendedSeries(space: XmlElement | undefined): Series[] {
  const dataById = new Map(children(child(space, "chartData"), "data").map((data) => [data.attribs.id, data]));
  const area = child(space, "chart", "plotArea");
  const titleOf = (scaling: string): string =>
    standingWords(readTitle(children(area, "axis").find((axis) => child(axis, scaling))));
  const [labelTitle, valueTitle] = [titleOf("catScaling"), titleOf("valScaling")];
  const shown = children(child(area, "plotAreaRegion"), "series").filter(({ attribs }) => !isTrue(attribs.hidden));
  return shown.flatMap((series, at) => {
    const data = dataById.get(settingOf(series, "dataId"));
    const level = child(data, "numDim", "lvl");
    if (!level) return [];
    const own = findOwnFormat(child(series, "dataLabels"));
    const points = joinLevels(children(child(data, "strDim"), "lvl").map((labels) => readLevel(labels)));
    const values = readLevel(level, (value, format) => showNumber(value, own ?? format));
    const name = nameSeries(standingWords(readText(child(series, "tx"))), valueTitle, at);
    return [{ name, labels: { title: labelTitle, points }, values }];
  });
}
