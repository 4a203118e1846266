import { child, childElements, children, isTrue, textOf, type XmlElement } from "../archive/xml";
import { type Area, checkGridSize } from "../tables/write-sheet";
import { findArea, toColumn } from "./address";
import { decodeEscapes, parseEach, readString, type StoredText } from "./read-strings";
import type { Style, Styles } from "./read-styles";

export type Workbook = {
  readonly styles: Styles;
  readonly strings: readonly StoredText[];
  readonly date1904: boolean;
  /** Its writer asks for every formula to be worked out when it is opened. */
  readonly isUncalculated: boolean;
};

export type StoredCell = {
  readonly value: StoredText | number | boolean;
  readonly style: Style;
  /** What conditional formats change, the strongest first. */
  changes?: readonly Style[];
  href?: string;
  /** Shown before its value, or alone in its place. */
  icon?: { readonly text: string; readonly isAlone: boolean };
  /** Its entry among the workbook's rich values, such as a picture that fills it. */
  readonly richValue?: number;
};

/** A worksheet's cells, as they are stored. */
export type Cells = {
  readonly rows: (StoredCell | undefined)[][];
  readonly rowCount: number;
  /** The rest of the worksheet. */
  readonly xml: XmlElement | undefined;
  readonly hiddenRows: ReadonlySet<number>;
  /** Text that is centred across several cells. */
  readonly centred: readonly Area[];
  readonly lacksResults: boolean;
};

const PLAIN: Style = { font: {} };
/** In points. Nothing can be read in a lower row. */
const LEAST_HEIGHT = 2;
const DAY = 86_400_000;

/** `rowsBefore` were in the workbook's earlier sheets, and count towards the limit. */
export function readCells(text: string, book: Workbook, rowsBefore: number): Cells {
  const rows: Cells["rows"] = [];
  const hiddenRows = new Set<number>();
  const centred: Area[] = [];
  const zeros: [row: number, column: number][] = [];
  let [row, rowCount] = [-1, 0];
  let [lacksResults, hasResults] = [false, false];
  const xml = parseEach(text, "sheetData", (element) => {
    row = findArea(element.attribs.r)?.top ?? row + 1;
    if (isTrue(element.attribs.hidden) || Number.parseFloat(element.attribs.ht ?? "") < LEAST_HEIGHT)
      hiddenRows.add(row);
    let column = -1;
    for (const cell of children(element, "c")) {
      column = cell.attribs.r ? toColumn(cell.attribs.r) : column + 1;
      const style = book.styles.cells[Number(cell.attribs.s ?? 0)] ?? PLAIN;
      const [value, formula] = [readValue(cell, book), child(cell, "f")];
      if (formula && value === 0) zeros.push([row, column]);
      else if (formula && value === undefined) lacksResults = true;
      else if (formula) hasResults = true;
      const open = centred.at(-1);
      if (value === undefined || value === "") {
        const goesOn = style.isCentredAcross && open?.top === row && open.right === column - 1;
        if (goesOn) centred[centred.length - 1] = { ...open, right: column };
        continue;
      }
      if (style.isCentredAcross) centred.push({ top: row, bottom: row, left: column, right: column });
      checkGridSize(rowsBefore + (rows[row] ? rowCount : ++rowCount), column + 1);
      const href = formula && /^HYPERLINK\("([^"]+)"\s*[,)]/i.exec(textOf(formula))?.[1];
      const cells = rows[row] ?? [];
      cells[column] = { value, style, href, richValue: cell.attribs.vm ? Number(cell.attribs.vm) - 1 : undefined };
      rows[row] = cells;
    }
  });
  // Libraries that cannot calculate store a zero for every formula.
  if (book.isUncalculated && !hasResults) {
    for (const [top, left] of zeros) (rows[top] ?? [])[left] = undefined;
    lacksResults ||= zeros.length > 0;
  }
  return { rows, rowCount, xml: childElements(xml)[0], hiddenRows, centred, lacksResults };
}

function readValue(cell: XmlElement, { strings, styles, date1904 }: Workbook): StoredCell["value"] | undefined {
  const [type, stored] = [cell.attribs.t, child(cell, "v")];
  const text = textOf(stored);
  if (type === "inlineStr" && !stored) return readString(child(cell, "is"), styles);
  if (type === "str" && stored) return decodeEscapes(text);
  if (!text.trim()) return undefined;
  if (type === "s") return strings[Number(text)] ?? "";
  if (type === "b") return isTrue(text.trim().toLowerCase());
  if (type !== "d") return Number.isFinite(Number(text)) ? Number(text) : text;
  const isClock = /^T?\d\d:/.test(text);
  const time = Date.parse(`${isClock ? text.replace(/^T?/, "1899-12-30T") : text}`.replace(/(T[\d:.]+)$/, "$1Z"));
  return Number.isNaN(time) ? text : (time - Date.UTC(1899, 11, 30)) / DAY - (date1904 && !isClock ? 1462 : 0);
}
