import { MIN_DATA_ROWS } from "../../count-data-rows";
import type { Row } from "../../markdown/blocks";
import { isMostly, plainText } from "../../markdown/flatten";
import { type Slots, toLines } from "./line";
import { nameColumns } from "./name-columns";
import { toSlot } from "./place-cells";
import { splitStacked } from "./split-stacked";

/**
 * Markdown has one header row, so people type a second tier, or another table's header, among the records. By row,
 * this gives the columns' names where they are not the first row's, and null for a row that is itself a header.
 */
export function nameTypedColumns(rows: readonly Row[]): Map<Row, string[] | null> {
  const named = new Map<Row, string[] | null>();
  if (rows.length > MIN_DATA_ROWS) return named;
  const grid: Slots[] = rows.map(({ cells }, at) =>
    cells.map((cell) => toSlot({ text: plainText(cell), isHeader: at === 0, isBold: isMostly(cell, ["strong"], 0.9) })),
  );
  if (!grid[0]?.some(Boolean)) return named;
  const rowOf = (slots: Slots): Row => rows[grid.indexOf(slots)] as Row;
  for (const { titles, header, body } of splitStacked(toLines(grid.map((slots) => ({ slots, gap: 0 }))))) {
    const isUsual = header.length === 1 && header[0]?.slots === grid[0];
    const opens = header.some(({ slots }) => slots === grid[0]) || body[0]?.slots === grid[0];
    // What follows a first row of one name is left as it was typed.
    if (isUsual || body.length === 0 || (!opens && grid[0].filter(Boolean).length === 1)) continue;
    const tiers = nameColumns(header, body);
    const width = Math.max(...[...header, ...body].map(({ slots }) => slots.length));
    const names = Array.from({ length: width }, (_, at) => (tiers[at] ?? []).map(({ words }) => words).join(" "));
    for (const { slots } of titles)
      named.set(
        rowOf(slots),
        slots.map(() => ""),
      );
    for (const { slots } of header) named.set(rowOf(slots), null);
    for (const { slots } of body) named.set(rowOf(slots), names);
  }
  return named;
}
