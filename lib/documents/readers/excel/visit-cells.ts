import { Refused } from "../draft";
import { type Area, countBelow } from "../tables/write-sheet";
import type { Cells, StoredCell } from "./read-cells";

/** Calls back for each cell of an area that holds something. */
export type VisitCells = (area: Area, visit: (cell: StoredCell, row: number, column: number) => void) => void;

const FREE_VISITS = 5_000_000;
const VISITS_PER_CELL = 50;

/** A range costs a file a few bytes however large it is, so all of a sheet's ranges together are bounded. */
export function toVisitor({ rows }: Cells): VisitCells {
  const filled = Object.keys(rows).map(Number);
  let left = filled.reduce((sum, row) => sum + VISITS_PER_CELL * (rows[row]?.length ?? 0), FREE_VISITS);
  return (area, visit) => {
    for (const row of filled.slice(countBelow(filled, area.top), countBelow(filled, area.bottom + 1))) {
      const cells = rows[row] ?? [];
      const end = Math.min(area.right + 1, cells.length);
      left -= Math.max(end - area.left, 1);
      if (left < 0) throw new Refused("A sheet has too many overlapping ranges. Save its values alone and add that.");
      for (let column = area.left; column < end; column++) {
        const cell = cells[column];
        if (cell) visit(cell, row, column);
      }
    }
  };
}
