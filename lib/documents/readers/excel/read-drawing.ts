import { child, childElements, descendants, nameOf, textOf, type Xml, type XmlElement } from "../archive/xml";
import { listShapes } from "../slides/list-shapes";
import { readShape, type SlideContext } from "../slides/read-shape";
import type { Flow } from "../write-flow";
import type { Hidden } from "./find-hidden";

/** What one anchor holds. `cell` is given when it lies within one row. */
export type Anchored = { readonly blocks: Flow[]; readonly cell?: { readonly row: number; readonly column: number } };

const ENDLESS = { width: Number.POSITIVE_INFINITY, height: Number.POSITIVE_INFINITY };
/** No more rows or columns than this are looked at to see whether a shape lies only on hidden ones. */
const WIDEST = 1000;

/** A sheet's charts, pictures, diagrams and text boxes, from the top down. They are a slide's shapes, tied to cells. */
export async function readDrawing(xml: Xml | null, hidden: Hidden, context: SlideContext): Promise<Anchored[]> {
  const anchors = childElements(childElements(xml)[0])
    .flatMap((one) => (nameOf(one) === "AlternateContent" ? childElements(childElements(one)[0]) : [one]))
    // Such a shape only stands in for a control, which is read from its own part.
    .filter((anchor) => descendants(anchor, "compatExt").length === 0)
    .map((anchor) => ({ anchor, rows: spanOf(anchor, "row"), columns: spanOf(anchor, "col") }))
    .sort((a, b) => (a.rows[0] ?? 0) - (b.rows[0] ?? 0) || (a.columns[0] ?? 0) - (b.columns[0] ?? 0));
  const read: Anchored[] = [];
  for (const { anchor, rows, columns } of anchors) {
    const [[row], [column]] = [rows, columns];
    // Only a shape that is sized with its cells shrinks to nothing with them.
    const shrinks = child(anchor, "to") && (anchor.attribs.editAs ?? "twoCell") === "twoCell";
    if (shrinks && row !== undefined && (rows.every(hidden.isRowHidden) || columns.every(hidden.isColumnHidden))) {
      context.omissions.add("shape");
      continue;
    }
    const blocks: Flow[] = [];
    for (const shape of listShapes(anchor, { ...context, size: ENDLESS }))
      blocks.push(...(await readShape(shape, context)));
    const isInRow = child(anchor, "to") && rows.length === 1 && row !== undefined && column !== undefined;
    const isShown = isInRow && !hidden.isRowHidden(row) && !hidden.isColumnHidden(column);
    read.push({ blocks, cell: isShown ? { row, column } : undefined });
  }
  return read;
}

/** The rows or columns that an anchor covers. */
function spanOf(anchor: XmlElement, axis: "row" | "col"): number[] {
  const at = (corner: string, name: string = axis): number => Number.parseInt(textOf(child(anchor, corner, name)), 10);
  const [from, to] = [at("from"), at("to") + Number(at("to", `${axis}Off`) > 0)];
  if (!(from >= 0)) return [];
  return Array.from({ length: Math.min(Math.max(to - from || 1, 1), WIDEST) }, (_, offset) => from + offset);
}
