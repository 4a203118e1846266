import type { Package } from "../archive/open-package";
import {
  attribute,
  child,
  childElements,
  children,
  descendants,
  isTrue,
  nameOf,
  type XmlElement,
} from "../archive/xml";
import type { KeepPicture } from "../draft";
import type { Backdrop } from "../drawing/colour-of";
import { readChart } from "../drawing/read-chart";
import { readDiagram } from "../drawing/read-diagram";
import { readText } from "../drawing/read-text";
import type { Omissions } from "../word/omissions";
import { toTable, type WordCell } from "../word/to-table";
import type { Flow } from "../write-flow";
import { listTextStyles, roleOf, type Template } from "./find-template";

export type SlideContext = {
  readonly file: Package;
  readonly relations: ReadonlyMap<string, string>;
  readonly template: Template;
  readonly backdrop?: Backdrop;
  readonly keepPicture: KeepPicture;
  /** The addresses of the pictures kept so far, since a logo comes on every slide. */
  readonly pictures: Map<string, string>;
  readonly omissions: Omissions;
  readonly unread: string[];
};

/** From thousandths of a per cent, or from "25%" in the strict form of the format. */
const toShare = (stored = "0"): number => (Number.parseFloat(stored) || 0) / (stored.endsWith("%") ? 100 : 100_000);

/** A shape's picture and text, or a frame's table, chart or diagram. */
export async function readShape(shape: XmlElement, context: SlideContext): Promise<Flow[]> {
  if (nameOf(shape) === "graphicFrame") return readFrame(shape, context);
  const fill = nameOf(shape) === "pic" ? descendants(shape, "blipFill").at(-1) : child(shape, "spPr", "blipFill");
  const templates = listTextStyles(shape, context.template);
  const text = readText(child(shape, "txBody"), { ...context, templates, isBulleted: roleOf(shape) === "body" });
  // A picture behind words is a texture.
  if (text.length > 0 || descendants(shape, "t").length > 0) return text;
  return readPicture(fill, child(childElements(shape)[0], "cNvPr")?.attribs.descr ?? "", context);
}

export async function readPicture(fill: XmlElement | undefined, text: string, context: SlideContext): Promise<Flow[]> {
  const { file, relations, pictures, keepPicture, omissions } = context;
  const blip = child(fill, "blip");
  if (!blip || child(fill, "tile")) return [];
  const { l, r, t, b } = child(fill, "srcRect")?.attribs ?? {};
  const crop = { left: toShare(l), top: toShare(t), right: toShare(r), bottom: toShare(b) };
  const isCroppedAway = crop.left + crop.right >= 1 || crop.top + crop.bottom >= 1;
  if (isCroppedAway || child(blip, "alphaModFix")?.attribs.amt === "0") {
    omissions.add("shape");
    return [];
  }
  const [embedded] = [blip, ...descendants(blip, "svgBlip")].flatMap((one) => attribute(one, "embed") || []);
  const part = relations.get(embedded ?? "") ?? "";
  const key = `${part} ${Object.values(crop)}`;
  const bytes = pictures.has(key) ? null : await file.findBytes(part);
  if (bytes) pictures.set(key, keepPicture(bytes, crop));
  const picture = pictures.get(key) ?? relations.get(attribute(blip, "link") ?? "");
  if (!picture) omissions.add("picture");
  return picture ? [{ kind: "paragraph", text: [{ text, picture }] }] : [];
}

async function readFrame(frame: XmlElement, context: SlideContext): Promise<Flow[]> {
  const find = (name: string): XmlElement | undefined => descendants(frame, name)[0];
  const table = find("tbl");
  if (table) return readTable(table, context);
  const [chart, diagram] = [attribute(find("chart"), "id"), attribute(find("relIds"), "dm")];
  if (!chart && !diagram) {
    if (find("oleObj")) context.omissions.add("embedded document");
    return [];
  }
  const part = context.relations.get(chart ?? diagram ?? "") ?? "";
  const { blocks, unread } = await (chart ? readChart : readDiagram)(context.file, part);
  context.unread.push(...unread);
  return blocks;
}

function readTable(table: XmlElement, context: SlideContext): Flow[] {
  const hasHeader = isTrue(child(table, "tblPr")?.attribs.firstRow);
  const rows = children(table, "tr").map((row, at) =>
    children(row, "tc").map((cell): WordCell => {
      const { hMerge, vMerge } = cell.attribs;
      // A cell that another covers may still hold the text that it had before.
      if (isTrue(hMerge) || isTrue(vMerge))
        return { blocks: [], across: 1, mergedInto: isTrue(hMerge) ? "left" : "above" };
      return { blocks: readText(child(cell, "txBody") ?? cell, context), across: 1, isHeader: hasHeader && at === 0 };
    }),
  );
  return toTable(rows);
}
