import { child, children, isTrue } from "../archive/xml";
import { LIMITS } from "../limits";
import type { Cells } from "./read-cells";

export type Hidden = {
  readonly isRowHidden: (row: number) => boolean;
  readonly isColumnHidden: (column: number) => boolean;
};

/** In digits. Nothing can be read in a narrower column. */
const LEAST_WIDTH = 0.3;

/** A filter or a collapsed group marks each row that it hides, as hiding by hand does. */
export function findHidden({ xml, hiddenRows }: Cells): Hidden {
  const isNarrow = (width = ""): boolean => Number.parseFloat(width) < LEAST_WIDTH;
  const byDefault = isNarrow(child(xml, "sheetFormatPr")?.attribs.defaultColWidth);
  const columns = new Array<boolean>(LIMITS.columns).fill(byDefault);
  for (const { attribs } of children(xml, "cols").flatMap((list) => children(list, "col"))) {
    const { min, max = min, hidden, width } = attribs;
    columns.fill(isTrue(hidden) || isNarrow(width), Math.max(Number(min) - 1, 0), Number(max));
  }
  return { isRowHidden: (row) => hiddenRows.has(row), isColumnHidden: (column) => columns[column] ?? false };
}
