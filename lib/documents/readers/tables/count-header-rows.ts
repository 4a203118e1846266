import { unique } from "@/lib/base/collections";
import { isColumnNoun } from "./classify-cell";
import {
  countContrasts,
  firstColumn,
  hasFigure,
  isLabelled,
  isLone,
  isMarked,
  isMerged,
  kindOfColumn,
  type Line,
  lookOf,
  resemblesRecords,
  type Slot,
  sampleRecords,
} from "./line";

const MOST_HEADER_ROWS = 4;
/** In characters. A longer cell is prose. */
const LONGEST_NAME = 300;

/** How many rows, from the one at `start`, name the columns of the table that begins there. There may be none. */
export function countHeaderRows(lines: readonly Line[], start: number): number {
  let count = 1;
  while (count < MOST_HEADER_ROWS && goesOn(lines, start + count)) count++;
  const [first, records] = [lines[start] as Line, sampleRecords(lines, start + 1)];
  return count === 1 && isRecord(first, records) ? 0 : count;
}

/** Whether the line at `at` is a lower tier of the header above it. */
function goesOn(lines: readonly Line[], at: number): boolean {
  const [upper, lower] = [lines[at - 1] as Line, lines[at]];
  const records = sampleRecords(lines, at + 1);
  if (!lower || records.length === 0 || isLabelled(upper)) return false;
  if (lower.cells.some(({ words }) => words.length > LONGEST_NAME)) return false;
  if (lower.cells.some(({ table, isHeader }) => table !== undefined && !isHeader)) return false;
  if (isLone(lower) && firstColumn(lower) <= Math.min(...records.map(firstColumn))) return false;
  if (isMarked(upper) && isMarked(lower) && !records.every(isMarked)) return true;

  const divides = (slot: Slot | undefined, column: number): boolean =>
    slot !== undefined &&
    slot.words === upper.slots[column + 1]?.words &&
    lower.slots[column]?.words !== lower.slots[column + 1]?.words;
  const isDivided = upper.slots.some(divides);
  const reachesDown = upper.slots.some((slot, column) => slot && slot === lower.slots[column]);
  const corner = Math.min(...records.map(firstColumn));
  const sharesCorner = !upper.slots[corner] !== !lower.slots[corner];
  const isStyled = lookOf(lower) !== "" && records.every((record) => lookOf(record) !== lookOf(lower));
  if (isDivided && reachesDown) return true;
  if (hasFigure(lower)) return isDivided && isMerged(upper) && (!lower.slots[corner] || isStyled);
  if (hasFigure(upper) || (lower.gap > 0 && !isMerged(upper))) return false;
  if (resemblesRecords(lower, records) && !isStyled) return false;

  const contrasts = countContrasts(lower, records);
  const hasTwins = unique(lower.cells.map(({ words }) => words)).length < lower.cells.length;
  const from = firstColumn(upper);
  const hasGaps = lower.slots.some((slot, column) => slot && column > from && !upper.slots[column]);
  if (isDivided) return contrasts > 0 || hasTwins || isStyled || sharesCorner;
  if (hasGaps) return contrasts > 0 || hasTwins || isStyled || (sharesCorner && !lower.slots[corner]);
  // Names that wrap onto a second row, or their units.
  return contrasts > 0 && (isStyled || sharesCorner || !lower.slots[corner]);
}

/** Whether a table's first line is data like the rest. */
function isRecord(first: Line, records: readonly Line[]): boolean {
  if (first.cells.some(({ table }) => table !== undefined)) return !first.cells.some(({ isHeader }) => isHeader);
  const isPair = [first, ...records].every(({ cells }) => cells.length <= 2) && !isLone(first);
  if (isFields(first) && records.every((record) => isFields(record) || !isPair)) return true;
  if (isPair && isKeyed(first, records)) return true;
  if (isMarked(first) || (lookOf(first) && records.some((record) => lookOf(record) !== lookOf(first)))) return false;
  if (records[0] && firstColumn(first) > firstColumn(records[0])) return false;
  const isValue = (slot: Slot | undefined, column: number): boolean =>
    slot !== undefined && slot.kind !== "words" && slot.kind !== "year" && slot.kind === kindOfColumn(records, column);
  return first.slots.some(isValue) && !isScale(first) && countContrasts(first, records) === 0;
}

/** Labels and their values in turn, as in a form. */
export function isFields({ cells }: Line): boolean {
  return cells.length % 2 === 0 && cells.every(({ words }, at) => words.endsWith(":") === (at % 2 === 0));
}

/** Whether each row of two cells is a key and its value, the first one too. */
function isKeyed(first: Line, records: readonly Line[]): boolean {
  const value = first.cells[1] as Slot;
  const kinds = records.map(({ cells }) => cells[1]?.kind);
  if (value.kind === "figure" || value.kind === "address") return true;
  if (isMarked(first) || value.kind === "year") return false;
  if (value.kind === "date" && !kinds.every((kind) => kind === "figure")) return true;
  if (isColumnNoun(value.words)) return false;
  if ([first, ...records].every(hasSideHeading)) return true;
  if (lookOf(first) && records.some((record) => lookOf(record) !== lookOf(first))) return false;
  if ((kinds.includes("figure") && kinds.includes("date")) || areUnlike(records)) return true;
  const fields = records.filter(({ cells: [key] }) => isColumnNoun(key.words));
  return kinds.includes("words") && fields.length > Math.max(1, records.length / 2);
}

/** One name cannot head values of which no two have the same kind and unit, such as "30 days" and "£12,000". */
function areUnlike(records: readonly Line[]): boolean {
  const forms = records.flatMap(({ cells: [, value] }) => {
    if (!value || value.kind === "blank") return [];
    return value.kind === "figure" || value.kind === "year" ? value.words.replace(/[^\p{L}\p{Sc}%]/gu, "") : value.kind;
  });
  return forms.length > 1 && unique(forms).length === forms.length;
}

/** Whether the file sets the first of each two cells apart from the second. */
export function hasSideHeading({ cells }: Line): boolean {
  return cells.every((label, at) => {
    const value = cells[at + 1];
    return at % 2 === 1 || (value && ((label.isHeader && !value.isHeader) || (label.look !== "" && value.look === "")));
  });
}

/** Columns named 1, 2, 3 or 10, 20, 30. */
function isScale({ cells }: Line): boolean {
  const numbers = cells.slice(1).map(({ words }) => (/^\d+$/.test(words) ? Number(words) : Number.NaN));
  const [first = 0, second = 0] = numbers;
  return (
    numbers.length > 2 && second > first && numbers.every((number, at) => number === first + at * (second - first))
  );
}
