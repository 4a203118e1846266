import { writeLine, writeTable } from "../../markdown/write";
import type { Package } from "../archive/open-package";
import { descendants, textOf, type Xml, type XmlElement } from "../archive/xml";
import { writeParagraphs } from "../write-paragraphs";
import { listParagraphs } from "./list-shapes";

const wordsIn = (shape: XmlElement): string =>
  listParagraphs(shape, false)
    .map(({ text }) => text)
    .join(" ");

/** A table, a chart's figures or a diagram's words. */
export async function writeFrame(frame: XmlElement, file: Package, relations: Map<string, string>): Promise<string> {
  const rows = descendants(frame, "tr").map((row) => descendants(row, "tc").map(wordsIn));
  if (rows.length === 1) return writeParagraphs(rows.flat().map((text) => ({ text })));
  if (rows.length > 1) return writeTable(rows);
  const [chart] = descendants(frame, "chart");
  const id = chart?.attribs["r:id"] ?? descendants(frame, "relIds")[0]?.attribs["r:dm"];
  const part = await file.findXml(relations.get(id ?? "") ?? "");
  if (!part) return "";
  return chart
    ? writeChart(part)
    : writeParagraphs(descendants(part, "pt").map((point) => ({ text: wordsIn(point), level: 0 })));
}

function writeChart(chart: Xml): string {
  const pointsOf = (series: XmlElement | undefined, ...names: string[]): Map<string | undefined, string> => {
    const points = names.flatMap((name) => descendants(descendants(series, name)[0], "pt"));
    return new Map(points.map((point) => [point.attribs.idx, textOf(descendants(point, "v")[0])]));
  };
  const series = descendants(chart, "ser");
  const columns = series.map((one) => pointsOf(one, "val", "yVal"));
  const rows = [...pointsOf(series[0], "cat", "xVal")].map(([index, category]) => [
    category,
    ...columns.map((values) => values.get(index) ?? ""),
  ]);
  const header = ["", ...series.map((one) => textOf(descendants(descendants(one, "tx")[0], "v")[0]))];
  const title = descendants(chart, "title").slice(0, 1).map(wordsIn).join("");
  return [writeLine(title), rows.length > 0 && writeTable([header, ...rows])].filter(Boolean).join("\n\n");
}
