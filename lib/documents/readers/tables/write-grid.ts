import { countOf } from "@/lib/base/format";

import { Refused } from "../draft";
import { LIMITS } from "../limits";

import { countFilled, isFigure, type Row, writeRegion } from "./write-region";

const MOST_TITLES = 10;

export function checkGridSize(rows: number, columns: number): void {
  const excess =
    (rows > LIMITS.rows && countOf(LIMITS.rows, "row")) ||
    (columns > LIMITS.columns && countOf(LIMITS.columns, "column"));
  if (excess) throw new Refused(`The file has more than ${excess}, which is the limit. Split it and add the parts.`);
}

/** A sheet as tables. Titles above a table's header and notes below it become paragraphs. */
export function writeGrid(cells: readonly Row[]): string {
  const rows = cells.map((row) => Array.from(row, (cell) => cell?.trim() ?? ""));
  const lines = rows.flatMap((row, index) => (countFilled(row) > 0 ? [{ row, index }] : []));
  const regions: Row[][] = [[]];
  let inTable = false;
  for (const [at, { row, index }] of lines.entries()) {
    const gap = index - (lines[at - 1]?.index ?? 0) - 1;
    const ahead = inTable && gap > 0 ? lines.slice(at, at + MOST_TITLES).map((line) => line.row) : [];
    const next = ahead.find((line) => countFilled(line) > 1);
    // An empty row alone ends no table, since people also use one as spacing. A caption or a new header must follow.
    const isCaption = countFilled(row) === 1 && (!next || next.every((cell) => !isFigure(cell)));
    const isNewHeader = gap > 1 && row.every((cell) => !/\d/.test(cell));
    if (ahead.length > 0 && (isCaption || isNewHeader)) {
      regions.push([]);
      inTable = false;
    }
    regions.at(-1)?.push(row);
    inTable ||= countFilled(row) > 1;
  }
  return regions.flatMap(writeRegion).join("\n\n");
}
