import { attribute, children, textOf, type XmlElement } from "../archive/xml";
import type { Value } from "../excel/compile-condition";
import { findAt, type Line, listCells, listLines, type Stretch } from "./list-rows";
import { toSerial } from "./show-value";

/** Enough for the row that is being read and the few that its conditions refer to. */
const MOST_PARSED = 200;

/** A sheet's rows and columns as its file has them, with any cell within reach. */
export class StoredSheet {
  readonly name: string;
  readonly rows: readonly Line[];
  readonly columns: readonly Line[];
  private readonly parsed = new Map<Line, Stretch[]>();

  constructor(readonly xml: XmlElement) {
    this.name = attribute(xml, "name") ?? "";
    this.rows = listLines(xml, "row");
    this.columns = listLines(xml, "column");
  }

  cellsOf(row: Line): Stretch[] {
    if (this.parsed.size > MOST_PARSED) this.parsed.clear();
    const cells = this.parsed.get(row) ?? listCells(row.xml);
    this.parsed.set(row, cells);
    return cells;
  }

  isColumnHidden(column: number): boolean {
    return findAt(this.columns, column)?.isHidden ?? false;
  }

  styleNameAt(cell: XmlElement, row: Line, column: number): string | undefined {
    return (
      attribute(cell, "style-name") ??
      attribute(row.xml, "default-cell-style-name") ??
      attribute(findAt(this.columns, column)?.xml, "default-cell-style-name")
    );
  }

  valueAt(top: number, left: number): Value {
    const row = findAt(this.rows, top);
    const cell = row && findAt(this.cellsOf(row), left)?.xml;
    return cell ? readValue(cell) : null;
  }
}

export function readValue(cell: XmlElement): Value {
  const [number, truth, date] = ["value", "boolean-value", "date-value"].map((name) => attribute(cell, name));
  if (truth) return truth === "true";
  if (date) return toSerial(date);
  if (number && attribute(cell, "value-type") !== "string") return Number(number);
  return children(cell, "p").map(textOf).join("\n") || null;
}
