import { isColumnNoun } from "./classify-cell";
import { countHeaderRows, isFields } from "./count-header-rows";
import {
  countContrasts,
  firstColumn,
  hasFigure,
  isLabelled,
  isLone,
  isMarked,
  isMerged,
  isTotal,
  kindOfColumn,
  type Line,
  lookOf,
  resemblesRecords,
  SAMPLE,
  sampleRecords,
} from "./line";

/** One table, after the lines of text above it. The last section of a grid may have only those. */
export type Section = { readonly titles: Line[]; readonly header: Line[]; readonly body: Line[] };

/** A table as far as it has been read. `records` are its last few. */
type Open = { readonly header: Line[]; records: Line[]; isSpaced: boolean; hasGroups: boolean };

const SENTENCE = /^(?:[*†¹²³]|\(\d\)|(?:notes?|sources?|n\.?b\.?)\s*[:.])|^(?:\S+ ){2}.*[.!]$|^.{60}/i;

/** Tables that lie one above another. */
export function splitStacked(lines: readonly Line[]): Section[] {
  const sections: Section[] = [];
  for (let at = 0; at < lines.length; ) {
    let start = at;
    while (start < lines.length && isTitle(lines, start)) start++;
    const first = start < lines.length ? start + countHeaderRows(lines, start) : start;
    const header = lines.slice(start, first);
    const end = findEnd(lines, header, first);
    // A long table's header may be typed again for each printed page.
    const body = lines.slice(first, end).filter((line) => header.length > 1 || !isSame(line, header[0]));
    sections.push({ titles: lines.slice(at, start), header, body });
    at = end;
  }
  return sections;
}

function isTitle(lines: readonly Line[], at: number): boolean {
  const line = lines[at] as Line;
  if (line.cells.length > 2) return false;
  const records = sampleRecords(lines, at + 1);
  const [next] = records;
  if (!next) return isLone(line);
  if (isLone(line)) {
    // Clear of the labels, it names the one column of values, or spans those beneath it.
    const isInset = next === lines[at + 1] && next.gap === 0 && firstColumn(line) > firstColumn(next);
    const isOverValue = next.cells.length === 2 && next.slots[firstColumn(line)] === next.cells[1];
    if (!isInset) return true;
    if (isOverValue) return !isMarked(line) && countContrasts(next, records.slice(1)) > 0;
    return !isMerged(line) || countHeaderRows(lines, at) < 2;
  }
  if (next.cells.length <= 2 || isMarked(line)) return false;
  if (isLabelled(line)) return true;
  const isApart = next.gap > 0 || next !== lines[at + 1] || next.cells.length > 5 || isMarked(next);
  return isApart && !hasFigure(next) && countHeaderRows(lines, at) < 2;
}

/** Where the table ends whose body begins at `first`. */
function findEnd(lines: readonly Line[], header: Line[], first: number): number {
  const open: Open = { header, records: [], isSpaced: false, hasGroups: false };
  let end = first;
  let gap = 0;
  for (let at = first; at < lines.length; at++) {
    const line = lines[at] as Line;
    gap = Math.max(gap, line.gap);
    if (isLone(line)) continue;
    const hasCaption = at > end;
    if (open.records.length > 0 && startsTable(lines, at, open, { gap, hasCaption })) {
      return takeStragglers(lines, end, gap > 0 ? at : end);
    }
    // What seemed a header was a report's banner, if the real one follows before any record.
    const isBanner = header.length > 0 && open.records.length === 0 && gap > 1 && !hasFigure(line);
    if (isBanner && countHeaderRows(lines, at) > 1) return first;
    open.hasGroups ||= hasCaption;
    open.isSpaced ||= gap > 1 && open.records.length > 0;
    open.records = [...open.records.slice(1 - SAMPLE), line];
    [end, gap] = [at + 1, 0];
  }
  return takeStragglers(lines, end, lines.length);
}

/** Lone cells under a table are notes, except an unlabelled sum, and a record that is still to be filled in. */
function takeStragglers(lines: readonly Line[], from: number, to: number): number {
  const belongs = (line: Line, above = line): boolean => {
    const [{ words, look, table }] = line.cells;
    if (table !== undefined) return table === above.cells[0].table;
    if (hasFigure(line)) return line.gap < 2 && firstColumn(line) > 0;
    return line.gap === 0 && !isMerged(line) && look === above.cells[0].look && !SENTENCE.test(words);
  };
  let end = from;
  while (end < to && belongs(lines[end] as Line, lines[end - 1])) end++;
  return end;
}

type Break = { readonly gap: number; readonly hasCaption: boolean };

function startsTable(lines: readonly Line[], at: number, open: Open, { gap, hasCaption }: Break): boolean {
  const [line, last] = [lines[at] as Line, open.records.at(-1) as Line];
  const [{ table }] = line.cells;
  if (table !== undefined) return table !== last.cells[0].table;
  if (line.slots.some((slot, column) => slot && slot === last.slots[column])) return false;
  if (isSame(line, open.header[0])) return hasCaption || open.header.length > 1;
  if (open.header.length > 0 && isFields(line) && !isTotal(line) && !isLabelled(last)) return true;
  if (gap > 0 && isMisfit(line, open)) return true;
  if (isTotal(line) || isLabelled(line)) return false;
  // A header may name its columns by numbers, such as sizes. A subtotal is set in bold too, but has no such corner.
  if (hasFigure(line)) return gap > 0 && isColumnNoun(line.cells[0].words) && isSetAsHeader(line, open, lines[at + 1]);
  if (gap === 0 && !hasCaption && isAlike(line, last) && isAlike(line, lines[at + 1] ?? line)) return false;
  const ahead = sampleRecords(lines, at + 1);
  if (ahead.length === 0) return false;
  if (isMarked(line) && !isMarked(last)) return true;
  return weighHeader(line, open, ahead, { gap, hasCaption }) >= 2;
}

/** No one sign makes a header of a row of words, since a record can have any of them. Two do. */
function weighHeader(line: Line, open: Open, ahead: readonly Line[], { gap, hasCaption }: Break): number {
  const { header, records, isSpaced, hasGroups } = open;
  const [look, headerLook] = [lookOf(line), header[0] ? lookOf(header[0]) : ""];
  const isSetApart = look !== "" && [...records, ...ahead.slice(-1)].every((record) => lookOf(record) !== look);
  const isKeyed = header.length === 0 && records.every(({ cells }) => cells.length === line.cells.length);
  const names = new Set(header.flatMap(({ cells }) => cells.map(({ words }) => words)));
  const isNamed =
    isMostlyNames(line, names) &&
    !isMostlyNames(ahead[0] as Line, names) &&
    !isMostlyNames(records.at(-1) as Line, names);
  const isPlainer = headerLook !== "" && look === "";
  const isShifted = !records.some((record) => hasSameColumns(record, line)) && hasSameColumns(line, ahead[0] as Line);
  const isWider = line.cells.length > Math.max(...[...header, ...records].map(({ cells }) => cells.length));
  // A grid such as a rota leaves its header's corner empty, and labels every other row.
  const hasCorner = [...records, ...ahead].every((record) => firstColumn(record) < firstColumn(line));
  const isCornered = gap > 0 && hasCorner && header.some((names) => firstColumn(names) === firstColumn(line));
  const contrasts = Math.max(countContrasts(line, ahead), countContrasts(line, records));
  // Without a break, words among figures are more often a remark, such as "closed", than a header.
  const hasBreak = gap > 0 || hasCaption || isNamed;
  const signs = [
    isSetApart ? (look === headerLook ? 2 : 1) : -Number(isPlainer),
    Math.min(gap, isSpaced || isKeyed ? 1 : 2),
    Number(hasCaption && !hasGroups && !isKeyed),
    isKeyed && !isSetApart && !isNamed ? 0 : Math.min(contrasts, hasBreak && !isPlainer ? 2 : 1),
    Number(isNamed),
    Number(isWider || isCornered || (isShifted && gap > 0)),
    resemblesRecords(line, ahead) || line.cells.every(({ words }) => words.length > 60) ? -2 : 0,
  ];
  return signs.reduce((sum, sign) => sum + sign);
}

function isMostlyNames({ cells }: Line, names: ReadonlySet<string>): boolean {
  const named = cells.map(({ words }) => names.has(words) || isColumnNoun(words));
  return named[0]
    ? named.filter(Boolean).length >= Math.max(2, cells.length / 2)
    : cells.length > 3 && !named.includes(false, 1);
}

/** Whether a line's figures would fall only under columns of words, or under no name at all. */
function isMisfit(line: Line, { header, records }: Open): boolean {
  if (header.length === 0) return false;
  const fits = line.slots.flatMap((slot, column) => {
    if (slot?.kind !== "figure" || slot === line.cells[0]) return [];
    const kind = kindOfColumn(records, column);
    const isMixed = records.some(({ slots }) => slots[column]?.kind === "figure");
    return [isMixed || kind === "year" || (kind === undefined && header.some(({ slots }) => slots[column]))];
  });
  return fits.length > 0 && !fits.includes(true);
}

function isSetAsHeader(line: Line, { header: [first], records }: Open, next: Line | undefined): boolean {
  const look = first && lookOf(first);
  const isPlain = (other: Line): boolean => lookOf(other) !== look;
  const isWhole = line.cells.slice(1).every(({ words }) => /^\d{1,3}$/.test(words));
  return Boolean(look) && !isPlain(line) && isWhole && next?.gap === 0 && [...records, next].every(isPlain);
}

function isSame({ cells }: Line, other: Line | undefined): boolean {
  return cells.length === other?.cells.length && cells.every(({ words }, at) => words === other.cells[at]?.words);
}

function isAlike({ cells }: Line, other: Line): boolean {
  return cells.every(({ kind, look, isHeader }, at) => {
    const cell = other.cells[at];
    return kind === cell?.kind && look === cell.look && isHeader === cell.isHeader;
  });
}

function hasSameColumns(a: Line, b: Line): boolean {
  return firstColumn(a) === firstColumn(b) && a.slots.findLastIndex(Boolean) === b.slots.findLastIndex(Boolean);
}
