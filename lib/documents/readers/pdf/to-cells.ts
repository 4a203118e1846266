import { groupBy, unique } from "@/lib/base/collections";
import { isBlank, joinRich, type TextRun, toRuns, wordsIn } from "../../markdown/rich";
import type { Cell } from "../tables/cell";
import type { Grid, GridCell } from "./find-grids";
import type { Box } from "./geometry";
import type { Stack } from "./lay-out-page";
import type { Run } from "./list-runs";
import { joinLines, type Mend } from "./mend-lines";
import { hasRightToLeft } from "./order-line";

/** A cell that has a form's field in it. */
type FormCell = Cell & { readonly isFilled?: boolean };

/** A longer cell is a frame around part of the page. */
const MOST_CELL_LINES = 40;
const isFigure = (text: string): boolean => /\d/.test(text) && !/\p{L}{2}/u.test(text);

/** Whether the lines around these runs give a table's rows and columns. Many tables have lines between only some. */
export function isTable(runs: readonly Run[]): boolean {
  const cells = [...groupBy(runs, ({ cell }) => cell as GridCell)];
  const rows = [...groupBy(cells, ([{ row }]) => row).values()].map((row) => row.map(([, lines]) => lines));
  const countLines = (lines: readonly Run[]): number => unique(lines.map(({ y }) => Math.round(y))).length;
  const hidesRows = (row: readonly Run[][]): boolean => {
    const tall = row.filter((lines) => countLines(lines) > 1);
    const areFigures = (lines: readonly Run[]): boolean => lines.every(({ text }) => isFigure(text));
    return (
      tall.length > 1 &&
      tall.length >= row.length - 1 &&
      tall.some((lines) => areFigures(lines) && (rows.length < 4 || countLines(lines) > 2))
    );
  };
  const isColumn = (lines: readonly Run[]): boolean => lines.length > 4 && lines.every(({ text }) => isFigure(text));
  const hidesColumns = (lines: readonly Run[]): boolean =>
    countLines(lines) > 2 && lines.length >= countLines(lines) * 1.8;
  return (
    rows.length > 1 &&
    rows.some((row) => row.length > 1) &&
    !rows.some(hidesRows) &&
    cells.every(([, lines]) => lines.length <= MOST_CELL_LINES && !isColumn(lines) && !hidesColumns(lines))
  );
}

/** The cells of a ruled table, without the rows and columns in which nothing begins. */
export function readGrid(
  grid: Grid,
  runs: readonly Run[],
  takeFigures: (box: Box) => TextRun[],
  mend: Mend,
): FormCell[][] {
  const contents = groupBy(runs, ({ cell }) => cell);
  const worded = runs.filter(({ text }) => /\p{L}/u.test(text));
  const isFromRight =
    worded.filter(({ text }) => hasRightToLeft(text.replace(/^\P{L}+/u, ""))).length * 2 > worded.length;
  const cells = grid.cells.map((cell) => {
    const lines = (contents.get(cell) ?? []).toSorted((a, b) =>
      Math.abs(a.y - b.y) > a.size * 0.6 ? a.y - b.y : a.left - b.left,
    );
    const column = isFromRight ? -cell.column - cell.across : cell.column;
    const text = [...joinLines(lines, mend), ...takeFigures(cell.box)];
    return { ...cell, column, text, isFilled: lines.some(({ isFilled }) => isFilled) };
  });
  const used = cells.filter(({ text }) => !isBlank(text));
  const [rows, columns] = [unique(used.map(({ row }) => row)), unique(used.map(({ column }) => column))];
  const within = (places: readonly number[], start: number, span: number): number[] =>
    places.filter((place) => place >= start && place < start + span);
  const kept = cells.flatMap(({ row, column, text, isFilled, ...span }) => {
    const [down, across] = [within(rows, row, span.down), within(columns, column, span.across)];
    return down.length > 0 && across.length > 0
      ? [{ row: down[0], column, cell: { text, isFilled, down: down.length, across: across.length } }]
      : [];
  });
  const byRow = groupBy(
    kept.sort((a, b) => a.column - b.column),
    ({ row }) => row,
  );
  return rows.map((row) => byRow.get(row)?.map(({ cell }) => cell) ?? []);
}

/** The cells of a table that is known only by how its words line up. */
export function readColumns(rows: readonly (readonly (Stack | undefined)[])[], mend: Mend): FormCell[][] {
  const cells = rows.map((row) =>
    row.map((stack): FormCell => {
      const lines = stack?.lines ?? [];
      return { text: joinLines(lines, mend), isFilled: lines.some(({ isFilled }) => isFilled) };
    }),
  );
  const [groups = [], names = []] = rows;
  const spans = rows.length > 2 ? listSpans(groups, names) : [];
  if (spans.length === 0) return cells;
  const header = (cells[0] ?? []).flatMap((cell, column): FormCell[] => {
    const span = spans.find(({ from, to }) => column >= from && column <= to);
    if (!span) return [cell];
    return column === span.from ? [{ ...(cells[0]?.[span.column] as FormCell), across: span.to - span.from + 1 }] : [];
  });
  return [header, ...cells.slice(1)];
}

/** The columns that each name in the first row stands over: those that it is centred on, or else starts with. */
function listSpans(
  groups: readonly (Stack | undefined)[],
  names: readonly (Stack | undefined)[],
): { column: number; from: number; to: number }[] {
  const isName = (stack?: Stack): boolean =>
    !stack || !isFigure(stack.lines[0].text) || /^(?:19|20)\d\d$/.test(stack.lines[0].text);
  if (!names.every(isName) || groups.filter(Boolean).length > names.filter(Boolean).length) return [];
  const isFree = (column: number): boolean => !groups[column] && Boolean(names[column]);
  let taken = -1;
  return groups.flatMap((group, column) => {
    if (!group || !names[column]) return [];
    let [first, last] = [column, column];
    while (first - 1 > taken && isFree(first - 1)) first--;
    while (isFree(last + 1)) last++;
    const offCentre = (from: number, to: number): number =>
      Math.abs((names[from]?.left ?? 0) + (names[to]?.right ?? 0) - group.left - group.right);
    let best = { column, from: column, to: column };
    for (let from = first; from <= column; from++) {
      for (let to = column; to <= last; to++)
        if (offCentre(from, to) < offCentre(best.from, best.to)) best = { column, from, to };
    }
    const startsWith = column > 0 && Math.abs(group.left - (names[column]?.left ?? 0)) < 1;
    const span = startsWith ? { column, from: column, to: last } : best;
    taken = span.to;
    return span.to > span.from ? [span] : [];
  });
}

/** Each row as a line, when the rows are labels with their answers. */
export function listAnswers(rows: readonly (readonly FormCell[])[]): TextRun[][] | null {
  const filled = rows.map((row) => row.filter(({ text }) => !isBlank(text)));
  const isLabel = (cell?: Cell): boolean => /[:?؟]$/.test(wordsIn(cell?.text ?? ""));
  const isForm =
    filled[0]?.some(({ isFilled }) => isFilled) || filled.every(([first]) => wordsIn(first?.text ?? "").endsWith(":"));
  if (!isForm) return null;
  return filled.map((row) =>
    joinRich(
      row.flatMap((cell, at) => {
        const before = row[at - 1];
        if (!before) return [cell.text];
        const isTick = toRuns(cell.text)[0]?.isField || toRuns(before.text).at(-1)?.isField;
        const glue = isLabel(before) || isTick ? " " : cell.isFilled && !before.isFilled ? ": " : "; ";
        return [glue, cell.text];
      }),
    ),
  );
}

/** Each row as a list's item, when the rows are words beside numbers or letters that count up. */
export function listItems(rows: readonly (readonly Cell[])[]): TextRun[][] | null {
  const markers = rows.map(([first]) => wordsIn(first?.text ?? ""));
  const counts = markers.map((marker) =>
    /^[a-z]$/i.test(marker) ? marker.charCodeAt(0) : Number(/^\d\d?$/.exec(marker)?.[0]),
  );
  const items = rows.flatMap(([, words, ...more], at) => {
    const isItem = words && more.length === 0 && (counts[at] ?? 0) - at === counts[0];
    return isItem && /^\p{L}\S* /u.test(wordsIn(words.text)) ? [joinRich([`${markers[at]}.`, words.text], " ")] : [];
  });
  return items.length === rows.length ? items : null;
}
