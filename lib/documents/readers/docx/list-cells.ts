import { attribute, child, isTrue, nameOf, type XmlElement } from "../archive/xml";
import { LIMITS } from "../limits";
import type { WordCell } from "../word/to-table";
import type { Context } from "./context";
import { openControl } from "./open-control";
import { contentOf, isOn, numberAt, valueAt } from "./properties";
import type { Formatting, Style } from "./styles";

/** A cell whose content is still to be read, with the formatting that the table's style gives it. */
type UnreadCell = Omit<WordCell, "blocks"> & { readonly xml?: XmlElement; readonly formatting: Formatting };
type Place = { readonly at: number; readonly count: number };

/** The parts of its style that a table can turn on or off, with the bits by which older files do so. */
const SWITCHES = {
  firstRow: 0x20,
  lastRow: 0x40,
  firstColumn: 0x80,
  lastColumn: 0x100,
  noHBand: 0x200,
  noVBand: 0x400,
};

/** The cells of a table's rows, without those that are deleted or hidden. */
export function listCells(table: XmlElement, context: Context): UnreadCell[][] {
  const style = context.styles.get("table", valueAt(table, "tblPr", "tblStyle"));
  const switches = child(table, "tblPr", "tblLook");
  const rows = listInside(table, "tr", context).filter((row) => {
    const isHidden = isOn(child(row, "trPr", "hidden"));
    if (isHidden) context.omissions.add("row");
    return !isHidden && !child(row, "trPr", "del");
  });
  return rows.map((row, top) => {
    const isHeader = isOn(child(row, "trPr", "tblHeader"));
    const all = listInside(row, "tc", context);
    const cells = all.map((xml, left): UnreadCell => {
      const parts = listParts(switches, { at: top, count: rows.length }, { at: left, count: all.length });
      return {
        xml: child(xml, "tcPr", "cellDel") ? undefined : xml,
        across: toSpan(numberAt(xml, "tcPr", "gridSpan")),
        mergedInto: findMerge(child(xml, "tcPr")),
        isHeader,
        formatting: joinParts(style, parts),
      };
    });
    const skipped = numberAt(row, "trPr", "gridBefore");
    return skipped ? [{ across: toSpan(skipped), isHeader, formatting: style.formatting }, ...cells] : cells;
  });
}

/** Rows and cells may be wrapped in content controls and custom markup. */
function listInside(parent: XmlElement | undefined, name: string, context: Context): XmlElement[] {
  return contentOf(parent).flatMap((xml) => {
    if (nameOf(xml) === name) return [xml];
    if (nameOf(xml) === "sdt") return listInside(openControl(xml, context), name, context);
    return /^(?:customXml|ins|moveTo|AlternateContent)$/.test(nameOf(xml)) ? listInside(xml, name, context) : [];
  });
}

function toSpan(columns = 1): number {
  return Math.min(Math.max(columns, 1), LIMITS.columns);
}

function findMerge(properties: XmlElement | undefined): WordCell["mergedInto"] {
  const continues = (name: string): boolean =>
    Boolean(child(properties, name)) && valueAt(properties, name) !== "restart";
  if (continues("hMerge")) return "left";
  return continues("vMerge") ? "above" : undefined;
}

/** The parts of a table that a cell is in. A later one's formatting overrides an earlier one's. */
function listParts(switches: XmlElement | undefined, row: Place, column: Place): string[] {
  const has = (name: keyof typeof SWITCHES): boolean => {
    const own = attribute(switches, name);
    return own ? isTrue(own) : (Number.parseInt(attribute(switches, "val") ?? "4a0", 16) & SWITCHES[name]) > 0;
  };
  const band = ({ at }: Place, hasHeader: boolean): number => ((at - Number(hasHeader)) % 2) + 1;
  return [
    "wholeTable",
    has("noVBand") ? "" : `band${band(column, has("firstColumn"))}Vert`,
    has("noHBand") ? "" : `band${band(row, has("firstRow"))}Horz`,
    has("firstColumn") && column.at === 0 ? "firstCol" : "",
    has("lastColumn") && column.at === column.count - 1 ? "lastCol" : "",
    has("firstRow") && row.at === 0 ? "firstRow" : "",
    has("lastRow") && row.at === row.count - 1 ? "lastRow" : "",
  ];
}

function joinParts(style: Style, parts: readonly string[]): Formatting {
  return new Map([...style.formatting, ...parts.flatMap((part) => [...(style.parts.get(part) ?? [])])]);
}
