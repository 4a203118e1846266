import { joinRich } from "../../markdown/rich";
import type { Run } from "./list-runs";
import { FIELD } from "./markers";

/** Lines that lie directly below one another. */
export type Stack = { readonly lines: [Run, ...Run[]]; left: number; right: number };
export type Region = { readonly stack: Stack } | { readonly rows: (Stack | undefined)[][] };

const MAX_CELL_LINES = 12;
/** In points. A first row that lies further above the rest names no columns. */
const LETTERHEAD_GAP = 40;
const topOf = ({ lines }: Stack): number => lines[0].y;
const bottomOf = ({ lines }: Stack): number => lines.at(-1)?.y ?? 0;
const overlap = (a: Omit<Stack, "lines">, b: Omit<Stack, "lines">): boolean => a.left < b.right && b.left < a.right;

/** A page's text and tables in reading order. */
export function layOutPage(runs: readonly Run[]): Region[] {
  const rows: Stack[][] = [];
  for (const stack of listStacks(runs)) {
    const row = rows.at(-1);
    if (row && isBeside(row, stack)) row.push(stack);
    else rows.push([stack]);
  }
  const groups: Stack[][][] = [];
  for (const row of rows) {
    const group = groups.at(-1);
    if (group && row.length > 1 && (isAligned(group, row) || isUnderGroups(group, row))) group.push(row);
    else groups.push([row]);
  }
  return groups
    .filter((group, at) => !takeCorner(group, groups[at + 1]))
    .flatMap(splitTables)
    .flatMap(readGroup);
}

function listStacks(runs: readonly Run[], splitsRows = true): Stack[] {
  const stacks: Stack[] = [];
  for (const [index, run] of runs.entries()) {
    const [stack, next] = [stacks.at(-1), runs[index + 1]];
    const above = stack?.lines.at(-1);
    // A line with a neighbour at its own height opens a row, and is not the end of what is above it.
    const opensRow = splitsRows && next && Math.abs(next.y - run.y) < run.size / 4 && next.left > run.right;
    const drop = above ? (run.y - above.y) / run.size : 0;
    const fits = above && drop > 0.5 && drop < 2.5 && Math.abs(above.size - run.size) < run.size * 0.08;
    if (stack && fits && overlap(stack, run) && !opensRow && !startsLeftOfRow(stacks, run)) {
      stack.lines.push(run);
      [stack.left, stack.right] = [Math.min(stack.left, run.left), Math.max(stack.right, run.right)];
    } else stacks.push({ lines: [run], left: run.left, right: run.right });
  }
  return stacks;
}

/** Text below a row's last cell is no part of that cell when it reaches under the cell before. */
function startsLeftOfRow(stacks: readonly Stack[], run: Run): boolean {
  const [before, last] = [stacks.at(-2), stacks.at(-1)];
  return before !== undefined && last !== undefined && isBeside([before], last) && run.left < before.right;
}

function isBeside(row: readonly Stack[], stack: Stack): boolean {
  const slack = stack.lines[0].size / 2;
  const last = row.at(-1);
  if (!last || stack.left < last.right || [last, stack].some(({ lines }) => lines.length > MAX_CELL_LINES))
    return false;
  return row
    .slice(-20)
    .some((cell) => topOf(stack) <= bottomOf(cell) + slack && bottomOf(stack) >= topOf(cell) - slack);
}

function isAligned(group: readonly (readonly Stack[])[], row: readonly Stack[]): boolean {
  const above = group.at(-1) ?? [];
  return above.length > 1 && row.filter((cell) => above.some((other) => overlap(cell, other))).length > 1;
}

/** Names that each stand over several columns may lie over none of those columns' own names. */
function isUnderGroups([names = [], ...others]: readonly (readonly Stack[])[], row: readonly Stack[]): boolean {
  const [first, last] = [row[0] as Stack, row.at(-1) as Stack];
  const isOver = (name: Stack): boolean =>
    name.lines.length === 1 &&
    name.left >= first.left - 2 &&
    name.right <= last.right + 2 &&
    topOf(first) - topOf(name) < name.lines[0].size * 2.4;
  return (
    others.length === 0 &&
    names.length > 1 &&
    names.length < row.length &&
    names.slice(1).every(isOver) &&
    topOf(first) > topOf(names.at(-1) as Stack)
  );
}

/** The first column's name may be set halfway between the two rows of a header. Moves it into the first. */
function takeCorner(group: readonly Stack[][], next: readonly Stack[][] = []): boolean {
  const [corner, upper, lower] = [group[0]?.[0], next[0]?.[0], next[1]?.[0]];
  if (!corner || !upper || !lower || group.flat().length > 1) return false;
  const isCorner =
    topOf(corner) > topOf(upper) && topOf(corner) < topOf(lower) && corner.right < Math.min(upper.left, lower.left);
  if (isCorner) next[0]?.unshift(corner);
  return isCorner;
}

/** One table ends and another begins where a row of words, or the first of a list, stands well below the row before. */
function splitTables(rows: Stack[][]): Stack[][][] {
  const drops = rows.map((row, at) => Math.min(...row.map(topOf)) - Math.max(...(rows[at - 1] ?? row).map(bottomOf)));
  const usual = drops.slice(1).sort((a, b) => a - b)[(rows.length - 2) >> 1] ?? 0;
  const tables: Stack[][][] = [[]];
  for (const [at, row] of rows.entries()) {
    const isHeader = row.every(({ lines }) => /\p{L}|^(?:1|(?:19|20)\d\d)$/u.test(lines[0].text));
    const isUnderLetterhead = at === 1 && (drops[1] ?? 0) > Math.max(LETTERHEAD_GAP, (drops[2] ?? Infinity) * 2);
    const hasRoom = (tables.at(-1)?.length ?? 0) > 1 && at < rows.length - 1;
    if (isUnderLetterhead || (isHeader && hasRoom && (drops[at] ?? 0) > usual * 1.7)) tables.push([]);
    tables.at(-1)?.push(row);
  }
  return tables;
}

function readGroup(rows: readonly Stack[][]): Region[] {
  if (rows.length === 1) return joinLine(rows[0] ?? []).map((stack) => ({ stack }));
  // An address may stand beside a table, and not in it.
  const [[aside, ...beside] = [], ...below] = rows;
  const isAside = (stack: Stack): boolean =>
    below.every((row) => row.every(({ left }) => left > stack.right)) &&
    bottomOf(stack) >= topOf(below[0]?.[0] ?? stack);
  if (aside && aside.lines.length > 2 && beside.length > 1 && isAside(aside))
    return [{ stack: aside }, ...readGroup([beside, ...below])];
  const widest = rows.reduce((best, row) => (row.length > best.length ? row : best));
  const columnOf = (cell: Stack): number => {
    const shared = widest.map(({ left, right }) => Math.min(right, cell.right) - Math.max(left, cell.left));
    return shared.indexOf(Math.max(...shared));
  };
  const columns = widest.map((_, column) =>
    rows.flat().flatMap((cell) => (columnOf(cell) === column ? cell.lines : [])),
  );
  // Some programs draw columns of prose line by line across the page.
  const isProse = (lines: readonly Run[]): boolean =>
    lines.filter(({ text }) => text.length > 24).length > lines.length * 0.7 &&
    lines.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text)).length > lines.length * 0.4;
  // A letter's references are set beside its address.
  const areFields = columns.length === 2 && columns[1]?.every(({ text }) => FIELD.test(text));
  if (areFields || (columns.every(isProse) && rows.flat().every(({ lines }) => lines.length < 3))) {
    return columns.flatMap((lines) => listStacks(lines, false)).map((stack) => ({ stack }));
  }
  const place = (row: readonly Stack[]): (Stack | undefined)[] => {
    const cells: (Stack | undefined)[] = widest.map(() => undefined);
    for (const cell of row) {
      const taken = cells[columnOf(cell)];
      cells[columnOf(cell)] = taken ? { ...taken, lines: [...taken.lines, ...cell.lines] } : cell;
    }
    return cells;
  };
  return [{ rows: rows.map(place) }];
}

/** Pieces of a line that is no table's, such as a heading and its number, are one line. */
function joinLine(row: readonly Stack[]): Stack[] {
  const [first, last] = [row[0], row.at(-1)];
  if (!first || !last || row.slice(0, -1).some(({ lines }) => lines.length > 1)) return [...row];
  const [line, ...below] = last.lines;
  const isApart = line.left - first.right > line.size * 10 && first.lines[0].size > line.size * 1.3;
  if (isApart) return [...row];
  const text = row.map(({ lines }) => lines[0].text).join(" ");
  const rich = joinRich(
    row.map(({ lines }) => lines[0].rich),
    " ",
  );
  const joined = {
    ...line,
    text,
    rich,
    left: first.lines[0].left,
    isFilled: row.some(({ lines }) => lines[0].isFilled),
  };
  return [{ lines: [joined, ...below], left: first.left, right: last.right }];
}
