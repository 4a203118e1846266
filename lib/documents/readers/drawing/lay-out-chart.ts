import { groupBy, unique } from "@/lib/base/collections";
import { isBlank, type Rich } from "../../markdown/rich";
import type { Cell } from "../tables/cell";
import type { Flow } from "../write-flow";

/** What a chart or a diagram shows, and what could not be read of it. */
export type Drawn = { readonly blocks: Flow[]; readonly unread: string[] };

/** Text by the number of its point. Points may be missing. */
export type Points = ReadonlyMap<number, string>;

/** The labels of the points: categories, or a scatter chart's x values. */
export type Labels = { readonly title: string; readonly points: Points };

export type Series = { readonly name: string; readonly labels: Labels; readonly values: Points };

/** Sparse series could otherwise make a huge table from a small file. */
const MOST_CELLS = 1_000_000;

/** A chart as its titles and tables, in which series share a table only if they share all their labels. */
export function layOutChart(titles: readonly Rich[], series: readonly Series[]): Drawn {
  const plotted = series.filter(({ values }) => values.size > 0);
  const keys = new Map(
    unique(plotted.map(({ labels }) => labels.points)).map((all) => [all, JSON.stringify([...all])]),
  );
  const tables = [...groupBy(plotted, ({ labels }) => keys.get(labels.points)).values()].map((columns) => ({
    columns,
    points: unique(columns.flatMap(({ values }) => [...values.keys()])).sort((a, b) => a - b),
  }));
  const blocks = titles.filter((text) => !isBlank(text)).map((text): Flow => ({ kind: "paragraph", text }));
  if (tables.length === 0) return { blocks, unread: ["A chart was not read: the file holds no values for it."] };
  if (tables.some(({ columns, points }) => columns.length * points.length > MOST_CELLS)) {
    return { blocks, unread: ["A chart was not read: it has too many values."] };
  }
  for (const { columns, points } of tables) {
    const { labels } = columns[0];
    const header = [labels.title, ...columns.map(({ name }) => name)].map((text): Cell => ({ text, isHeader: true }));
    const rows = points.map((at) => [
      { text: labels.points.size > 0 ? (labels.points.get(at) ?? "") : String(at + 1) },
      ...columns.map(({ values }) => ({ text: values.get(at) ?? "" })),
    ]);
    blocks.push({ kind: "table", rows: [header, ...rows] });
  }
  return { blocks, unread: [] };
}

/** A series' name with its axis' title, which often holds the unit. `at` counts from zero. */
export function nameSeries(name: string, axisTitle: string, at: number): string {
  if (name && axisTitle && name !== axisTitle) return `${name} (${axisTitle})`;
  return name || axisTitle || `Series ${at + 1}`;
}

/** What the labels of a pie show: each value's share of them all. */
export function toShares(values: ReadonlyMap<number, number>): Map<number, number> {
  const total = [...values.values()].reduce((sum, value) => sum + Math.abs(value), 0);
  return new Map([...values].map(([at, value]) => [at, Math.abs(value) / (total || 1)]));
}
