import { countOf } from "@/lib/base/format";
import { isBlank } from "../../markdown/rich";
import { Refused } from "../draft";
import { LIMITS } from "../limits";
import type { Cell } from "./cell";
import { type Slot, toLines } from "./line";
import { allowGrowth, toSlot } from "./place-cells";
import { writeGrid } from "./write-grid";

/** Rows and columns count from zero, and the last of each is included. */
export type Area = { readonly top: number; readonly left: number; readonly bottom: number; readonly right: number };

export type Sheet = {
  /** Each cell is at its own row and column, with holes for empty cells and for those that a merged one covers. */
  readonly rows: readonly (readonly (Cell | undefined)[] | undefined)[];
  readonly isRowHidden?: (row: number) => boolean;
  readonly isColumnHidden?: (column: number) => boolean;
  /** The ranges that the file itself declares to be tables. */
  readonly tables?: readonly (Area & { readonly hasHeader: boolean })[];
};

export function checkGridSize(rows: number, columns: number): void {
  const excess =
    (rows > LIMITS.rows && countOf(LIMITS.rows, "row")) ||
    (columns > LIMITS.columns && countOf(LIMITS.columns, "column"));
  if (excess) throw new Refused(`The file has more than ${excess}, which is the limit. Split it and add the parts.`);
}

/** The rows and columns that hold anything, in order. */
export function listFilled(sheet: Sheet): { rows: number[]; columns: number[] } {
  const [rows, columns] = [new Set<number>(), new Set<number>()];
  sheet.rows.forEach((cells, row) => {
    cells?.forEach((cell, column) => {
      if (!cell || isBlank(cell.text)) return;
      rows.add(row);
      columns.add(column);
    });
  });
  return { rows: [...rows], columns: [...columns].sort((a, b) => a - b) };
}

/** A sheet's tables, with the titles above them and the notes below as paragraphs. */
export function writeSheet(sheet: Sheet): string {
  const filled = listFilled(sheet);
  checkGridSize(filled.rows.length, filled.columns.length);
  const spend = allowGrowth(sheet.rows);
  const rows = listShown(filled.rows, 2, sheet.isRowHidden);
  const columns = listShown(filled.columns, 1, sheet.isColumnHidden);
  spend(rows.length * columns.length);
  const grid = rows.map((): (Slot | undefined)[] => []);
  const declared = (sheet.tables ?? []).map((table, nth) => ({ ...table, nth }));
  for (const row of filled.rows) {
    const tables = declared.filter(({ top, bottom }) => top <= row && row <= bottom);
    spend(declared.length + Math.max(tables.length - 2, 0) * columns.length);
    const top = countBelow(rows, row);
    sheet.rows[row]?.forEach((cell, column) => {
      if (!cell) return;
      const table = tables.find(({ left, right }) => left <= column && column <= right);
      const marked = table ? { ...cell, isHeader: table.hasHeader && row === table.top } : cell;
      const slot = toSlot(marked, table?.nth);
      if (!slot) return;
      // A merged cell shows in whatever is left of it, even when its first row or column is hidden.
      const [left, right] = [countBelow(columns, column), countBelow(columns, column + (cell.across ?? 1))];
      for (const slots of grid.slice(top, countBelow(rows, row + (cell.down ?? 1)))) {
        spend(right - left);
        for (let at = left; at < right; at++) slots[at] ??= slot;
      }
      // Where ranges overlap, a cell still has its own place.
      if (rows[top] === row && columns[left] === column) (grid[top] ?? [])[left] = slot;
    });
  }
  const lines = toLines(grid.map((slots) => ({ slots, gap: 0 })));
  // A row that only carries on the merged cells above it is not another record.
  const own = lines.filter(({ slots }, at) =>
    slots.some((slot, column) => slot && slot !== lines[at - 1]?.slots[column]),
  );
  return writeGrid(own, { isSheet: true, spend });
}

/** The filled rows or columns that are not hidden, and after each at most `most` of the empty ones. */
function listShown(filled: readonly number[], most: number, isHidden?: (index: number) => boolean): number[] {
  return filled.flatMap((index, at) => {
    const shown = isHidden?.(index) ? [] : [index];
    const [next = index, room] = [filled[at + 1], shown.length + most];
    for (let empty = index + 1; empty < next && shown.length < room; empty++) if (!isHidden?.(empty)) shown.push(empty);
    return shown;
  });
}

/** How many of some ascending numbers are less than `limit`. */
export function countBelow(numbers: readonly number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
