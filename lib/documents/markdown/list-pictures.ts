import { type Block, parseMarkdown } from "./blocks";
import { plainText } from "./flatten";
import type { Inline, Span } from "./inlines";

export type PictureUse = Span & { readonly address: string; readonly alt: string };

/** The pictures that some Markdown shows, in order. */
export function listPictures(markdown: string): PictureUse[] {
  return markdown.includes("![") ? parseMarkdown(markdown).flatMap(inBlock) : [];
}

function inBlock(block: Block): PictureUse[] {
  if ("inlines" in block) return block.inlines.flatMap(inInline);
  if ("blocks" in block) return block.blocks.flatMap(inBlock);
  if ("items" in block) return block.items.flatMap(({ blocks }) => blocks).flatMap(inBlock);
  return "rows" in block ? block.rows.flatMap(({ cells }) => cells.flat()).flatMap(inInline) : [];
}

function inInline(inline: Inline): PictureUse[] {
  if (!("children" in inline)) return [];
  const { kind, start, end, href, children } = inline;
  return kind === "image" && href
    ? [{ start, end, address: href, alt: plainText(children) }]
    : children.flatMap(inInline);
}
