import { writeHeading } from "../../markdown/write";
import { describeHidden } from "../describe-hidden";
import type { Part } from "../draft";
import { type Flow, writeFlow } from "../write-flow";
import { checkGridSize, listFilled, type Sheet, writeSheet } from "./write-sheet";

export type NamedSheet = Sheet & {
  readonly name: string;
  readonly isHidden?: boolean;
  /** What lies over its cells: charts, pictures and text boxes. */
  readonly drawn?: readonly Flow[];
};

/** A workbook, sheet by sheet, with what it hides named. */
export function writeSheets(sheets: readonly NamedSheet[]): { parts: Part[]; unread: string[] } {
  const unread: string[] = [];
  const written: { name: string; markdown: string }[] = [];
  let rowCount = 0;
  for (const sheet of sheets) {
    const { name, isHidden, isRowHidden, isColumnHidden, drawn = [] } = sheet;
    const { rows, columns } = listFilled(sheet);
    if (isHidden) {
      if (rows.length + drawn.length > 0) unread.push(`Sheet “${name}” was not read: it is hidden.`);
      continue;
    }
    rowCount += rows.length;
    checkGridSize(rowCount, columns.length);
    unread.push(
      ...describeHidden(rows.filter((row) => isRowHidden?.(row)).length, "row", `in sheet “${name}”`),
      ...describeHidden(columns.filter((column) => isColumnHidden?.(column)).length, "column", `in sheet “${name}”`),
    );
    const markdown = [writeSheet(sheet), writeFlow(drawn)].filter(Boolean).join("\n\n");
    if (markdown) written.push({ name, markdown });
  }
  const parts = written.map(({ name, markdown }): Part => {
    const heading = written.length > 1 ? `${writeHeading(2, name)}\n\n` : "";
    return { markdown: heading + markdown, place: { sheet: name } };
  });
  return { parts, unread };
}
