import type { PDFPageProxy } from "pdfjs-dist";
import type { StructTreeContent, StructTreeNode } from "pdfjs-dist/types/src/display/api";
import { groupBy } from "@/lib/base/collections";
import type { Drawing, Glyph } from "./drawing";
import { areaOf, type Box, encloses, heightOf, holds, middleOf, unite, widthOf } from "./geometry";
import { gatherTouching, indexBoxes } from "./index-boxes";

/** Where a page shows a picture. Pictures with the same `key` are one that recurs in one place. */
export type PictureSpot = { readonly box: Box; readonly key: string; readonly description: string };

/** In points. Anything narrower is a bullet, an icon or a rule. */
const SMALLEST = 24;
/** A picture with more letters than this on it is a background. */
const MOST_LETTERS = 150;
const MOST_ON_PAGE = 50;
/** As a share of the page's height. */
const MARGIN = 0.14;

export async function findPictures(
  source: PDFPageProxy,
  drawing: Drawing,
  glyphs: readonly Glyph[],
): Promise<PictureSpot[]> {
  const { page, images, shapes } = drawing;
  const findCovers = indexBoxes(
    shapes.filter(({ isOpaque }) => isOpaque),
    page,
  );
  const isBackground = (box: Box): boolean => {
    const letters = glyphs.filter((glyph) => holds(box, middleOf(glyph.box))).length;
    return letters > (areaOf(box) > areaOf(page) * 0.9 ? 0 : MOST_LETTERS);
  };
  const isLarge = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) >= SMALLEST;
  const shown = images.filter(({ box, order }) => {
    const isCovered = findCovers(box).some((cover) => cover.order > order && encloses(cover.box, box));
    return !isCovered && !(areaOf(box) > areaOf(page) / 20 && isBackground(box));
  });
  // Some programs cut a picture into strips.
  const pictures = gatherTouching(shown, page, 0.5)
    .map((parts) => ({ parts, box: unite(parts.map(({ box }) => box)) }))
    .filter(({ box }) => isLarge(box))
    .slice(0, MOST_ON_PAGE)
    .filter(({ box }) => !isBackground(box));
  const isTagged = pictures.some(({ parts }) => parts[0]?.tag !== undefined);
  const descriptions = listDescriptions(isTagged ? await source.getStructTree().catch(() => null) : null);
  return Promise.all(
    pictures.map(async ({ parts: [first], box }) => {
      const isInMargin = box.bottom < page.bottom * MARGIN || box.top > page.bottom * (1 - MARGIN);
      const place = [box.left, box.top, box.right, box.bottom].map(Math.round).join();
      const name = isInMargin ? "" : await nameImage(source, first?.id);
      return { box, key: `${place} ${name}`, description: descriptions.get(first?.tag) ?? "" };
    }),
  );
}

/** Each page's pictures, without the logos and ornaments that recur. */
export function dropRecurring(pages: readonly (readonly PictureSpot[])[]): PictureSpot[][] {
  const alike = groupBy(pages.flat(), ({ key }) => key);
  const often = Math.min(3, Math.max(2, pages.length));
  return pages.map((spots) => spots.filter(({ key }) => (alike.get(key)?.length ?? 0) < often));
}

/** The object of the file that holds its pixels. */
async function nameImage(source: PDFPageProxy, id = ""): Promise<string> {
  const store = id.startsWith("g_") ? source.commonObjs : source.objs;
  const image = id ? await new Promise<{ ref?: string } | null>((resolve) => store.get(id, resolve)) : null;
  return image?.ref ?? `${source.pageNumber} ${id}`;
}

/** The alternative texts of a tagged page, by the numbers of what they describe. */
function listDescriptions(root: StructTreeNode | null): Map<number | undefined, string> {
  const descriptions = new Map<number | undefined, string>();
  const visit = (node: (StructTreeNode & { alt?: string }) | StructTreeContent, description?: string): void => {
    if ("children" in node) for (const child of node.children) visit(child, node.alt ?? description);
    else if (description) descriptions.set(Number(/_mc(\d+)$/.exec(node.id)?.[1]), description);
  };
  if (root) visit(root);
  return descriptions;
}
