import { isPresent } from "@/lib/base/collections";
import { isBlank, joinRich, type Rich, toRuns } from "../../markdown/rich";
import { attribute, child, children } from "../archive/xml";
import type { Cell } from "../tables/cell";
import { isStruck } from "../tables/fill-rows";
import type { Area } from "../tables/write-sheet";
import { findArea, isWithin, MOST_COLUMNS, MOST_ROWS } from "./address";
import type { Hidden } from "./find-hidden";
import type { Cells, StoredCell } from "./read-cells";
import { WHITE } from "./read-styles";
import { showCell } from "./show-cell";
import type { VisitCells } from "./visit-cells";

/** A sheet's cells as they are shown. */
export type Laid = {
  readonly rows: (Cell | undefined)[][];
  /** How many hold something that cannot be seen, though their row and column can. */
  readonly hiddenCount: number;
  /** Puts something that floats over the sheet into the cell that shows at a place. */
  readonly change: (row: number, column: number, how: (text: Rich) => Rich) => void;
};

type Setting = {
  readonly date1904: boolean;
  readonly relations: ReadonlyMap<string, string>;
  readonly tables: readonly Area[];
  readonly visit: VisitCells;
};

/** Each comment and control looks through the merged cells, unless there are more than this. */
const MOST_SEARCHED = 5000;

export function layOutCells(sheet: Cells & Hidden, { date1904, relations, tables, visit }: Setting): Laid {
  const isShown = (row: number, column: number): boolean => !sheet.isRowHidden(row) && !sheet.isColumnHidden(column);
  for (const link of children(child(sheet.xml, "hyperlinks"), "hyperlink")) {
    const [area, address] = [findArea(link.attribs.ref), relations.get(attribute(link, "id") ?? "")];
    const href = address && [address, link.attribs.location].filter(Boolean).join("#");
    if (area && href) visit(area, (cell) => Object.assign(cell, { href }));
  }
  const inTables = new Set<StoredCell>();
  for (const table of tables) visit(table, (cell) => cell.style.font.colour === WHITE && inTables.add(cell));
  const merges = [
    ...children(child(sheet.xml, "mergeCells"), "mergeCell").map(({ attribs }) => findArea(attribs.ref)),
    ...sheet.centred,
  ].filter(isPresent);
  // A merged cell may cover others that still hold what they had before.
  const covered = new Map<StoredCell, StoredCell | undefined>();
  for (const area of merges) {
    const first = sheet.rows[area.top]?.[area.left];
    visit(area, (cell) => cell !== first && covered.set(cell, first));
  }

  const hasBackdrop = child(sheet.xml, "picture") !== undefined;
  let hiddenCount = 0;
  const rows: Laid["rows"] = sheet.rows.map((cells, row) =>
    cells.map((cell, column) => {
      if (!cell) return undefined;
      if (covered.has(cell)) {
        if (isShown(row, column) && cell.value !== covered.get(cell)?.value) hiddenCount++;
        return undefined;
      }
      const { text, hidesSome } = showCell(cell, date1904, !hasBackdrop && !inTables.has(cell));
      if (hidesSome && isShown(row, column)) hiddenCount++;
      const { font, fill } = cell.style;
      return { text, isBold: font.bold, fill: fill === WHITE ? undefined : fill };
    }),
  );
  for (const { top, left, bottom, right } of merges) {
    const cell = rows[top]?.[left];
    if (cell) Object.assign(cell, { across: right - left + 1, down: bottom - top + 1 });
  }
  const change: Laid["change"] = (row, column, how) => {
    const merge = merges.length <= MOST_SEARCHED ? merges.find((area) => isWithin(area, row, column)) : undefined;
    const [top, left] = [merge?.top ?? row, merge?.left ?? column];
    if (!(top >= 0 && top < MOST_ROWS && left >= 0 && left < MOST_COLUMNS)) return;
    const cells = rows[top] ?? [];
    cells[left] = { ...cells[left], text: how(cells[left]?.text ?? "") };
    rows[top] = cells;
  };
  return { rows, hiddenCount, change };
}

/** A remark on struck words is struck with them, or it would stand as the cell's value. */
export function addComment(text: Rich, comment: Rich): Rich {
  if (isBlank(comment)) return text;
  const last = toRuns(comment).findLastIndex((run) => run.text.trim());
  const words = toRuns(comment)
    .slice(0, last + 1)
    .map((run, at) => (at === last ? { ...run, text: run.text.trimEnd() } : run));
  const added = joinRich([" (Comment: ", words, ")"]);
  return joinRich([text, isStruck(text) ? added.map((run) => ({ ...run, struck: true })) : added]);
}
