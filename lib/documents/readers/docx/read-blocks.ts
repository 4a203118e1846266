import { isBlank } from "../../markdown/rich";
import { attribute, child, nameOf, type XmlElement } from "../archive/xml";
import { toBlocks, type WordBlock } from "../word/to-block";
import { toTable } from "../word/to-table";
import type { Content, Context } from "./context";
import { shade } from "./find-ground";
import { listCells } from "./list-cells";
import { openControl } from "./open-control";
import { contentOf, numberAt, valueAt } from "./properties";
import { readRuns } from "./read-runs";
import { findLook } from "./styles";

/** The paragraphs and tables of the body, a cell, a note or a text box. */
export function readBlocks(parent: XmlElement | undefined, context: Context): WordBlock[] {
  const elements = listBlocks(parent, context);
  let content: Content = { runs: [], floating: [] };
  return elements.flatMap((xml, at) => {
    if (nameOf(xml) === "tbl") return readTable(xml, context);
    const properties = child(xml, "pPr");
    const style = context.styles.get("paragraph", valueAt(properties, "pStyle"));
    const ground = shade(child(properties, "shd") ?? style.shading, context.ground);
    const inner = { ...context, formatting: [...context.formatting, style.formatting], ground };
    readRuns(xml, inner, content);
    const next = elements[at + 1];
    if (runsOn(properties) && next && nameOf(next) === "p") return [];

    const { runs, floating } = content;
    content = { runs: [], floating: [] };
    // An empty item shows its number, unless its paragraph mark is hidden or deleted.
    const isGone = isBlank(runs) && (runsOn(properties) || findLook(inner, child(properties, "rPr")).isHidden);
    const place = isGone ? {} : context.countParagraph(child(properties, "numPr"), style);
    const outline = numberAt(properties, "outlineLvl") ?? style.outline;
    return [...toBlocks({ runs, style: style.name, outline, ...place }), ...floating.flat()];
  });
}

function listBlocks(parent: XmlElement | undefined, context: Context): XmlElement[] {
  return contentOf(parent).flatMap((xml) => {
    const name = nameOf(xml);
    if (name === "p" || name === "tbl") return [xml];
    if (name === "altChunk") context.omissions.add("embedded document");
    if (name === "del" || name === "moveFrom") return [];
    return listBlocks(name === "sdt" ? openControl(xml, context) : xml, context);
  });
}

/** A paragraph goes on in the next one when its mark is deleted, or when it is only that one's large first letter. */
function runsOn(properties: XmlElement | undefined): boolean {
  const isDropCap = /^(?:drop|margin)$/.test(attribute(child(properties, "framePr"), "dropCap") ?? "");
  return isDropCap || Boolean(child(properties, "rPr", "del") ?? child(properties, "rPr", "moveFrom"));
}

function readTable(table: XmlElement, context: Context): WordBlock[] {
  return toTable(
    listCells(table, context).map((cells) =>
      cells.map(({ xml, formatting, ...cell }) => ({
        ...cell,
        blocks: readBlocks(xml, {
          ...context,
          formatting: [formatting],
          ground: shade(child(xml, "tcPr", "shd"), undefined),
        }),
      })),
    ),
  );
}
