import { DomUtils } from "htmlparser2";
import type { Package } from "../archive/open-package";
import {
  child,
  childElements,
  descendants,
  isFalse,
  nameOf,
  parseXml,
  textOf,
  type Xml,
  type XmlElement,
} from "../archive/xml";
import { toFormatCode } from "../tables/show-number";
import { findArea } from "./address";
import type { Hidden } from "./find-hidden";
import type { Cells, StoredCell } from "./read-cells";
import { plainOf } from "./read-strings";

/** The cells of a range in one row or column. Null for any other reference. */
export type ListRange = (reference: string) => { cell?: StoredCell; isHidden: boolean }[] | null;

/** How many cells all of a workbook's charts and lists may look up. */
const MOST_LOOKED_UP = 500_000;

export function toRangeLister(sheets: ReadonlyMap<string, Cells & Hidden>): ListRange {
  let left = MOST_LOOKED_UP;
  return (reference) => {
    const cut = reference.lastIndexOf("!");
    const sheet = sheets.get(reference.slice(0, cut).replace(/^'|'$/g, "").replaceAll("''", "'"));
    const area = findArea(reference.slice(cut + 1));
    if (!sheet || !area || (area.top !== area.bottom && area.left !== area.right)) return null;
    const length = area.bottom - area.top + area.right - area.left + 1;
    if (length > left) return null;
    left -= length;
    return Array.from({ length }, (_, at) => {
      const [row, column] = area.left === area.right ? [area.top + at, area.left] : [area.top, area.left + at];
      return { cell: sheet.rows[row]?.[column], isHidden: sheet.isRowHidden(row) || sheet.isColumnHidden(column) };
    });
  };
}

/**
 * The same file, in which charts have the values that they show once it is open. Excel draws a chart from its cells,
 * so libraries store no copy of them in it, or one that includes hidden cells.
 */
export function refreshCharts(file: Package, listRange: ListRange): Package {
  const findXml = async (name: string): Promise<Xml | null> => {
    const xml = await file.findXml(name);
    const chart = child(xml, "chartSpace", "chart");
    const skipsHidden = !isFalse(child(chart, "plotVisOnly")?.attribs.val);
    for (const source of [...descendants(chart, "numRef"), ...descendants(chart, "strRef")]) {
      refresh(source, listRange, skipsHidden);
    }
    return xml;
  };
  return { ...file, findXml };
}

function refresh(source: XmlElement, listRange: ListRange, skipsHidden: boolean): void {
  const range = listRange(textOf(child(source, "f")));
  if (!range) return;
  const cache = childElements(source).find((element) => nameOf(element).endsWith("Cache"));
  if (cache && child(cache, "pt")) {
    const isWhole = Number(child(cache, "ptCount")?.attribs.val ?? range.length) === range.length;
    if (skipsHidden && isWhole)
      cache.children = childElements(cache).filter(({ attribs }) => !range[Number(attribs.idx)]?.isHidden);
    return;
  }
  const points = range.flatMap(({ cell, isHidden }, at) => {
    if (!cell || (isHidden && skipsHidden)) return [];
    const text = typeof cell.value === "object" ? plainOf(cell.value) : String(cell.value);
    return `<pt idx="${at}" formatCode="${escapeXml(toFormatCode(cell.style.format))}"><v>${escapeXml(text)}</v></pt>`;
  });
  const name = nameOf(source).replace("Ref", "Cache");
  const [filled] = childElements(parseXml(`<${name}>${points.join("")}</${name}>`));
  if (cache) DomUtils.removeElement(cache);
  if (filled) DomUtils.appendChild(source, filled);
}

const escapeXml = (text: string): string => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
