import { unique } from "@/lib/base/collections";
import type { Rich } from "../../markdown/rich";
import { type CellKind, isTotalLabel } from "./classify-cell";

/** A cell that holds something. A merged one is the same object at every place that it covers. */
export type Slot = {
  readonly text: Rich;
  readonly words: string;
  readonly kind: CellKind;
  readonly isHeader: boolean;
  /** Its boldness and fill, to compare with another's. Empty for a plain cell. */
  readonly look: string;
  /** Which of the file's declared tables it lies in. */
  readonly table?: number;
};

export type Slots = readonly (Slot | undefined)[];

/** A row that holds something. */
export type Line = {
  /** By column. */
  readonly slots: Slots;
  /** Each once, from the left. */
  readonly cells: readonly [Slot, ...Slot[]];
  /** How many empty rows lie above it. */
  readonly gap: number;
};

/** How many neighbouring records show what a column holds. */
export const SAMPLE = 6;

export function toLines(rows: readonly Pick<Line, "slots" | "gap">[]): Line[] {
  const lines: Line[] = [];
  let skipped = 0;
  for (const { slots, gap } of rows) {
    const cells = slots.filter((slot, column) => slot && slot !== slots[column - 1]) as [Slot, ...Slot[]];
    if (cells.length > 0) lines.push({ slots, cells, gap: gap + skipped });
    skipped = cells.length > 0 ? 0 : skipped + gap + 1;
  }
  return lines;
}

export const isLone = ({ cells }: Line): boolean => cells.length === 1;
export const isMarked = ({ cells }: Line): boolean => cells.every(({ isHeader }) => isHeader);
export const hasFigure = ({ cells }: Line): boolean => cells.some(({ kind }) => kind === "figure");
export const firstColumn = ({ slots, cells }: Line): number => slots.indexOf(cells[0]);
export const isMerged = ({ slots }: Line): boolean => slots.some((slot, at) => slot && slot === slots[at + 1]);

/** "Date:" in one cell and its value in the next. */
export function isLabelled({ cells: [label, value] }: Line): boolean {
  return label.words.endsWith(":") && value !== undefined && !value.words.endsWith(":");
}

export function isTotal({ cells }: Line): boolean {
  const figure = cells.findIndex(({ kind }) => kind === "figure" || kind === "year");
  return cells.slice(0, figure === -1 ? 1 : figure).some(({ words }) => isTotalLabel(words));
}

/** How the whole line is set apart, if it is. Its first cell may differ, as a header's corner does. */
export function lookOf({ cells }: Line): string {
  const looks = unique((cells.length > 2 ? cells.slice(1) : cells).map(({ look }) => look));
  return looks.includes("") ? "" : looks.sort().join();
}

/** The first few records from `from` on, as far as an empty row. */
export function sampleRecords(lines: readonly Line[], from: number): Line[] {
  const records: Line[] = [];
  for (const line of lines.slice(from, from + 3 * SAMPLE)) {
    // Rows with no label at the left may be more of the header, which an empty row often follows.
    const isParted = line.gap > 0 && records.some((record) => firstColumn(record) <= firstColumn(line));
    if (records.length === SAMPLE || isParted) break;
    if (!isLone(line)) records.push(line);
  }
  return records;
}

/** The commonest kind in a column. Among other figures, 2000 is no year. */
export function kindOfColumn(records: readonly Line[], column: number): CellKind | undefined {
  const kinds = records.flatMap(({ slots }) => slots[column]?.kind ?? []).filter((kind) => kind !== "blank");
  const read = kinds.includes("figure") ? kinds.map((kind) => (kind === "year" ? "figure" : kind)) : kinds;
  const count = (kind: CellKind): number => read.filter((other) => other === kind).length;
  return unique(read).sort((a, b) => count(b) - count(a) || Number(a === "words") - Number(b === "words"))[0];
}

/** In how many columns the records hold values, and the line a name for them. */
export function countContrasts(line: Line, records: readonly Line[]): number {
  const years = line.cells.flatMap(({ kind, words }) => (kind === "year" ? [Number(words)] : []));
  const hasPeriods = years.some((year) => years.includes(year + 1));
  return line.slots.filter((slot, column) => {
    if (!slot || slot.kind === "blank" || slot.kind === "figure" || (slot.kind === "year" && !hasPeriods)) return false;
    const kind = kindOfColumn(records, column) ?? "words";
    return kind !== "words" && kind !== slot.kind && slot !== line.slots[column - 1];
  }).length;
}

/** Whether some cell is like those in its column: the same words, a code of the same form, or the same kind of value. */
export function resemblesRecords({ slots }: Line, records: readonly Line[]): boolean {
  const formOf = ({ words }: Slot): string => words.replace(/\d+/g, "0");
  return slots.some((slot, column) => {
    if (!slot) return false;
    if (slot.kind !== "words") return slot.kind === "blank" || slot.kind === kindOfColumn(records, column);
    return records.some(({ slots: { [column]: other } }) => other && other !== slot && formOf(other) === formOf(slot));
  });
}
