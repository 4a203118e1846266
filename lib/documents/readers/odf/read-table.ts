import { attribute, isFalse, isTrue, textOf, type XmlElement } from "../archive/xml";
import { LIMITS } from "../limits";
import { toTable, type WordCell } from "../word/to-table";
import type { Flow } from "../write-flow";
import { countIn, findAt, isCovered, type Line, listCells, listLines } from "./list-rows";
import type { Reading, Scope } from "./reading";
import { findSetting } from "./styles";

/** The cells that reach down into later rows, by their first column. `end` is the first row below one. */
type Reaching = Map<number, { readonly across: number; readonly end: number }>;

/** A table of a document or a slide. */
export function readTable(table: XmlElement, { look }: Scope, reading: Reading): Flow[] {
  const style = reading.document.styles.get("table", attribute(table, "style-name"));
  if (isFalse(findSetting(style, "display", "table-properties"))) {
    reading.omissions.meetText(textOf(table), true);
    return [];
  }
  const columns = listLines(table, "column");
  const hasHeader = isTrue(attribute(table, "use-first-row-styles"));
  const reaching: Reaching = new Map();
  const rows = listLines(table, "row").flatMap((row): WordCell[][] => {
    const size = textOf(row.xml).trim().length;
    if (row.isHidden && size > 0) reading.omissions.add("row");
    if (row.isHidden) return [];
    const isHeader = row.isHeader || (hasHeader && row.start === 0);
    const before = reading.repeated;
    const cells = readRow({ ...row, isHeader }, columns, reaching, { look }, reading);
    const count = size > 0 ? row.count : 1;
    // Each copy also repeats the copies that were made within it.
    reading.chargeRepeats((count - 1) * (size + cells.length + reading.repeated - before));
    return Array.from({ length: count }, () => cells);
  });
  return toTable(rows);
}

function readRow(row: Line, columns: readonly Line[], reaching: Reaching, scope: Scope, reading: Reading): WordCell[] {
  const cells: WordCell[] = [];
  const { styles } = reading.document;
  // The first column that no cell so far has taken.
  let free = 0;
  for (const cell of listCells(row.xml)) {
    const { xml, start, count } = cell;
    const end = Math.min(start + count, LIMITS.columns);
    if (count > 1) reading.chargeRepeats(Math.max(0, end - start) * (textOf(xml).length + 1));
    for (let column = start; column < end; column++) {
      if (isCovered(cell) && column < free) continue;
      const above = reaching.get(column);
      if (findAt(columns, column)?.isHidden) reading.omissions.meetText(textOf(xml), true);
      else if (isCovered(cell)) {
        const across = above && row.start < above.end ? above.across : 0;
        cells.push(across ? { blocks: [], across, mergedInto: "above" } : { blocks: [], across: 1 });
        free = column + (across || 1);
      } else {
        const spanned = Math.min(countIn(xml, "number-columns-spanned"), LIMITS.columns);
        const name = attribute(xml, "style-name") ?? attribute(row.xml, "default-cell-style-name");
        const look = { ...scope.look, ...styles.get("table-cell", name).look, ground: undefined };
        cells.push({ blocks: reading.readBlocks(xml, { look }), across: spanned, isHeader: row.isHeader });
        reaching.set(column, { across: spanned, end: row.start + countIn(xml, "number-rows-spanned") });
        free = column + spanned;
      }
    }
  }
  return cells;
}
