import { wordsIn } from "../markdown/rich";
import { attribute, child, childElements, children, isFalse, nameOf, textOf, type XmlElement } from "./archive/xml";
import type { Draft, ReaderInput } from "./draft";
import { LIMITS } from "./limits";
import { countIn, countUpTo, findAt, isCovered, type Line, listCells, listLines } from "./odf/list-rows";
import { openDocument } from "./odf/open-document";
import { readBlocks } from "./odf/read-blocks";
import { readCell } from "./odf/read-cell";
import { drawAlone, isDrawing, leaveOut } from "./odf/read-drawing";
import { Reading } from "./odf/reading";
import { findSetting } from "./odf/styles";
import type { Cell } from "./tables/cell";
import { checkGridSize } from "./tables/write-sheet";
import { type NamedSheet, writeSheets } from "./tables/write-sheets";
import type { Flow } from "./write-flow";

/** Enough empty rows to part two tables. More say nothing more. */
const LONGEST_GAP = 3;

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const document = await openDocument(bytes, "spreadsheet");
  const reading = new Reading(document, keepPicture, readBlocks);
  const { parts, unread } = writeSheets(children(document.body, "table").flatMap((table) => readSheet(table, reading)));
  return { parts, unread: [...unread, ...reading.omissions.describe()], stamped: document.stamped };
}

function readSheet(table: XmlElement, reading: Reading): NamedSheet[] {
  const name = attribute(table, "name") ?? "";
  const style = reading.document.styles.get("table", attribute(table, "style-name"));
  if (isFalse(findSetting(style, "display", "table-properties"))) {
    // A copy of another file's cells, which formulas refer to, is no sheet of this one.
    if (!child(table, "table-source") && textOf(table).trim())
      reading.omissions.addDescribed([`Sheet “${name}” was not read: it is hidden.`]);
    return [];
  }
  const columns = listLines(table, "column");
  const drawn = [reading.readBlocks(child(table, "shapes"))];
  const kept: { start: number; isHidden: boolean; cells: Cell[] }[] = [];
  let filled = 0;
  for (const row of listLines(table, "row")) {
    const cells = readRow(row, columns, name, reading);
    drawn.push(listDrawn(row, columns, reading));
    const count = cells.length > 0 ? row.count : Math.min(row.count, LONGEST_GAP);
    if (cells.length > 0) filled += count;
    checkGridSize(filled, 0);
    if (count > 1) reading.chargeRepeats((count - 1) * cells.reduce((sum, cell) => sum + sizeOf(cell), 0));
    for (let at = 0; at < count; at++) kept.push({ start: row.start + at, isHidden: row.isHidden, cells });
  }
  // A merged cell reaches over fewer rows, now that long gaps are short.
  const rows = kept.map(({ start, cells }, at) =>
    cells.map((cell) => (cell.down ? { ...cell, down: countUpTo(kept, start + cell.down - 1) - at } : cell)),
  );
  return [
    {
      name,
      rows,
      isRowHidden: (at) => kept[at]?.isHidden ?? false,
      isColumnHidden: (at) => findAt(columns, at)?.isHidden ?? false,
      drawn: drawn.flat(),
    },
  ];
}

const sizeOf = ({ text }: Cell): number => wordsIn(text).length + 1;

/** Each cell is at its column, with holes between. */
function readRow(row: Line, columns: readonly Line[], sheet: string, reading: Reading): Cell[] {
  const cells: Cell[] = [];
  for (const { xml, start, count } of listCells(row.xml).filter((cell) => !isCovered(cell))) {
    const isBare = xml.children.length === 0 && attribute(xml, "value-type") === undefined;
    if (isBare && attribute(xml, "formula")) {
      reading.omissions.addDescribed([
        `Formulas in sheet “${sheet}” were not read: the file holds no results for them.`,
      ]);
    }
    if (isBare) continue;
    const readAt = (column: number): Cell | null => {
      const name =
        attribute(xml, "style-name") ??
        attribute(row.xml, "default-cell-style-name") ??
        attribute(findAt(columns, column)?.xml, "default-cell-style-name");
      return readCell(xml, reading.document.styles.get("table-cell", name), reading);
    };
    const first = readAt(start);
    if (!first) continue;
    checkGridSize(0, start + count);
    reading.chargeRepeats((count - 1) * sizeOf(first));
    const [across, down] = [countIn(xml, "number-columns-spanned"), countIn(xml, "number-rows-spanned")];
    cells[start] = across * down > 1 ? { ...first, across: Math.min(across, LIMITS.columns), down } : first;
    // Repeated cells are alike in the file, but each takes its own column's style.
    for (let column = start + 1; column < start + count; column++) cells[column] = readAt(column) ?? first;
  }
  return cells;
}

/** The charts, pictures and text boxes that are anchored in a row. One in a hidden cell is hidden with it. */
function listDrawn(row: Line, columns: readonly Line[], reading: Reading): Flow[] {
  return listCells(row.xml).flatMap(({ xml, start }) =>
    childElements(xml)
      .flatMap((shape) => (nameOf(shape) === "a" ? childElements(shape) : [shape]))
      .filter((shape) => isDrawing(shape) && nameOf(shape) !== "control")
      .flatMap((shape) => {
        if (!row.isHidden && !findAt(columns, start)?.isHidden) return drawAlone(shape, reading);
        leaveOut(shape, reading);
        return [];
      }),
  );
}
