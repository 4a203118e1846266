import { wordsIn } from "../../markdown/rich";
import type { Cell } from "./cell";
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

/** A sheet's tables, with the titles above them and the notes below as paragraphs. */
export function writeSheet({ rows, isRowHidden, isColumnHidden }: Sheet): string {
  const shown = Array.from(rows, (row) => Array.from(row ?? [], (cell) => wordsIn(cell?.text ?? "")));
  return writeGrid(
    shown.filter((_, at) => !isRowHidden?.(at)).map((row) => row.filter((_, at) => !isColumnHidden?.(at))),
  );
}
export { checkGridSize } from "./write-grid";
