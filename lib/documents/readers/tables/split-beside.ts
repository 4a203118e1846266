import { unique } from "@/lib/base/collections";
import { isLone, kindOfColumn, type Line, SAMPLE, type Slot, toLines } from "./line";

/** Tables that lie side by side, each with its own lines. An empty column alone parts none: it may be spacing. */
export function splitBeside(lines: readonly Line[]): (readonly Line[])[] {
  const edges = findEdges(lines.filter((line) => !isLone(line)));
  if (edges.length < 2) return [lines];
  const blocks = edges.map((from, at) => cut(lines, from, edges[at + 1]).filter((line) => !isLone(line)));
  const starts = [0];
  let [left = []] = blocks;
  for (const [at, right] of blocks.entries()) {
    if (at > 0 && standsAlone(right, left)) {
      starts.push(edges[at] as number);
      left = right;
    } else if (left.length < 2) left = right;
  }
  return starts.length > 1 ? starts.map((from, at) => cut(lines, from, starts[at + 1])) : [lines];
}

/** The columns that follow an empty one, or in which another declared table begins. */
function findEdges(records: readonly Line[]): number[] {
  const used: boolean[] = [];
  const declared = new Set<number>();
  for (const { slots } of records) {
    slots.forEach((slot, column) => {
      if (!slot) return;
      used[column] = true;
      const before = slots[column - 1]?.table;
      if (before !== undefined && slot.table !== undefined && before !== slot.table) declared.add(column);
    });
  }
  return used.flatMap((_, column) => (!used[column - 1] || declared.has(column) ? [column] : []));
}

/** A title that is merged across the cut stays where it begins. */
function cut(lines: readonly Line[], from: number, to?: number): Line[] {
  return toLines(
    lines.map(({ slots, gap }) => ({
      slots: slots.slice(from, to).map((slot) => (slot === slots[from - 1] ? undefined : slot)),
      gap,
    })),
  );
}

/** Whether a block's rows have labels of their own, and so need none from the block on their left. */
function standsAlone(right: readonly Line[], left: readonly Line[]): boolean {
  const [header, ...records] = right;
  if (!header || !left[0] || records.length === 0 || left.length < 2) return false;
  const [own, other] = [header.cells[0], left[0].cells[0]];
  if (own.table !== undefined && other.table !== undefined) return own.table !== other.table;
  const sample = records.slice(0, 3 * SAMPLE);
  const labels = sample.flatMap(({ slots }): Slot | [] => slots[0] ?? []);
  const kind = kindOfColumn(sample, 0);
  if (labels.length < sample.length / 2 || !kind || kind === "mark" || kind === "address") return false;
  const isUneven = right.length !== left.length;
  if (kind === "words") return isUneven || unique(labels.map(({ words }) => words)).length === labels.length;
  const leftColumn = left[0].slots.indexOf(other);
  const isTwin = own.words === other.words && kind === kindOfColumn(left.slice(1, SAMPLE), leftColumn);
  return kind === "figure" ? isTwin && left[0].slots[0] === other && isSerial(labels) : isTwin || isUneven;
}

function isSerial(labels: readonly Slot[]): boolean {
  return labels.every(({ words }, at) => Number(words) === Number(labels[0]?.words) + at);
}
