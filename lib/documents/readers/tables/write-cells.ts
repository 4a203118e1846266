import type { Rich } from "../../markdown/rich";
import { writeTable } from "../../markdown/write";
import type { Cell } from "./cell";

/** A table of a document, a slide or a web page. */
export function writeCells(rows: readonly (readonly Cell[])[]): string {
  const grid: Rich[][] = rows.map(() => []);
  for (const [top, cells] of rows.entries()) {
    let left = 0;
    for (const { text, across = 1, down = 1 } of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      for (const row of grid.slice(top, top + down)) {
        for (let column = 0; column < across; column++) row[left + column] = column === 0 ? text : "";
      }
    }
  }
  return writeTable(grid.map((row) => Array.from(row, (cell) => cell ?? "")));
}
