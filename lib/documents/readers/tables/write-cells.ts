import { LIMITS } from "../limits";
import type { Cell } from "./cell";
import { type Slot, toLines } from "./line";
import { allowGrowth, toSlot } from "./place-cells";
import { writeGrid } from "./write-grid";

type Rows = readonly (readonly Cell[])[];

/** A table of a document, a slide or a web page. */
export function writeCells(rows: Rows): string {
  const spend = allowGrowth(rows);
  // Null is a place that an empty cell takes.
  const grid: (Slot | null | undefined)[][] = rows.map(() => []);
  for (const [top, cells] of alignColumns(rows).entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const slot = toSlot(cell) ?? null;
      const right = left + Math.max(1, Math.min(toSpan(cell.across), LIMITS.columns - left));
      for (const row of grid.slice(top, top + toSpan(cell.down))) {
        spend(Math.max(right - row.length, right - left));
        for (let column = left; column < right; column++) row[column] ??= slot;
      }
    }
  }
  const lines = toLines(grid.map((row) => ({ slots: Array.from(row, (slot) => slot ?? undefined), gap: 0 })));
  return writeGrid(lines, { isSheet: false, spend });
}

const toSpan = (span = 1): number => Math.max(1, Math.floor(span) || 1);

/** Where a border was dragged in some rows only, Word gives them spans that mean nothing: each row has the same cells. */
function alignColumns(rows: Rows): Rows {
  const records = rows.filter(({ length }) => length > 1);
  const widthOf = (cells: readonly Cell[] = []): number => cells.reduce((sum, { across }) => sum + toSpan(across), 0);
  const [count, width] = [records[0]?.length, widthOf(records[0])];
  const isRegular = records.every(
    (cells) => cells.length === count && widthOf(cells) === width && cells.every(({ down }) => toSpan(down) === 1),
  );
  if (!isRegular || count === width) return rows;
  return rows.map((cells) => cells.map((cell) => ({ ...cell, across: cells.length > 1 ? 1 : count })));
}
