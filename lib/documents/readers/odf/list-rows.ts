import { DomUtils } from "htmlparser2";
import { attribute, childElements, isFalse, nameOf, parseXml, textOf, type XmlElement } from "../archive/xml";

/** A row, column or cell, which stands for `count` that are alike, from the place `start` on. */
export type Stretch = { readonly xml: XmlElement; readonly start: number; readonly count: number };

export type Line = Stretch & { readonly isHidden: boolean; readonly isHeader: boolean };

const ROW_END = "</table:table-row>";

/** An attribute that says how many, such as "number-rows-spanned". */
export function countIn(element: XmlElement, name: string): number {
  return Math.max(1, Number.parseInt(attribute(element, name) ?? "", 10) || 1);
}

/** A table's rows or columns, out of their groups. Repeats are never spelt out, since most sheets end in a million. */
export function listLines(table: XmlElement, kind: "row" | "column"): Line[] {
  const lines: Line[] = [];
  let start = 0;
  const visit = (parent: XmlElement, isFolded: boolean, isHeader: boolean): void => {
    for (const xml of childElements(parent)) {
      const name = nameOf(xml);
      if (name === `table-${kind}`) {
        const count = countIn(xml, `number-${kind}s-repeated`);
        const isHidden = isFolded || (attribute(xml, "visibility") ?? "visible") !== "visible";
        lines.push({ xml, start, count, isHidden, isHeader });
        start += count;
      } else if (name.startsWith("table-") && name.includes(kind)) {
        visit(xml, isFolded || isFalse(attribute(xml, "display")), isHeader || name.includes("header"));
      }
    }
  };
  visit(table, false, false);
  return lines;
}

/**
 * Wraps the cells of each row as character data, which `listCells` parses when it is asked. Parsed at once, a large sheet
 * takes more than the whole heap. Rows with drawings stay as they are, so that their parts can be found and unpacked.
 */
export function foldRows(content: string): string {
  const pieces = content.split(ROW_END);
  const fold = (piece: string): string => {
    const row = piece.lastIndexOf("<table:table-row");
    const first = row === -1 ? -1 : piece.indexOf("<", row + 1);
    const cells = first === -1 ? "" : piece.slice(first);
    const isPlain = cells.includes("<text:p") && !/<draw:|]]>/.test(cells);
    return isPlain ? `${piece.slice(0, first)}<![CDATA[${cells}]]>` : piece;
  };
  return pieces.map((piece, at) => (at < pieces.length - 1 ? fold(piece) : piece)).join(ROW_END);
}

export function listCells(row: XmlElement): Stretch[] {
  let next = 0;
  return childElements(row.children.some(DomUtils.isCDATA) ? parseXml(textOf(row)) : row)
    .filter((xml) => nameOf(xml).endsWith("table-cell"))
    .map((xml) => {
      const count = countIn(xml, "number-columns-repeated");
      next += count;
      return { xml, start: next - count, count };
    });
}

/** A cell under a merged one may still hold the text that it had before. */
export function isCovered({ xml }: Stretch): boolean {
  return nameOf(xml) === "covered-table-cell";
}

/** How many of some stretches, which are in order, start at or before a place. */
export function countUpTo(stretches: readonly { readonly start: number }[], place: number): number {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[middle]?.start ?? 0) <= place) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findAt<T extends Stretch>(stretches: readonly T[], place: number): T | undefined {
  const last = stretches[countUpTo(stretches, place) - 1];
  return last && place < last.start + last.count ? last : undefined;
}
