import type { PDFPageProxy } from "pdfjs-dist";
import type { StructTreeContent, StructTreeNode } from "pdfjs-dist/types/src/display/api";
import { groupBy } from "@/lib/base/collections";
import type { Drawing, Glyph, Image } from "./drawing";
import { areaOf, type Box, encloses, heightOf, holds, middleOf, unite, widthOf } from "./geometry";
import { gatherTouching, indexBoxes } from "./index-boxes";

/** Where a page shows a picture. Pictures with the same `key` are one that recurs in one place. */
export type PictureSpot = { readonly box: Box; readonly key: string; readonly description: string };

/** Gives a picture's alternative text, which is empty where the file has none. */
export type Describe = (image?: Image) => Promise<string>;

/** In points. Anything narrower is a bullet, an icon or a rule. */
export const SMALLEST = 24;
/** A picture with more letters than this on it is a background. */
const MOST_LETTERS = 150;
/** As a share of the page's height. */
const MARGIN = 0.14;

export async function findPictures(
  source: PDFPageProxy,
  drawing: Drawing,
  glyphs: readonly Glyph[],
  describe: Describe,
): Promise<PictureSpot[]> {
  const { page, images, shapes } = drawing;
  const findCovers = indexBoxes(
    shapes.filter(({ isOpaque }) => isOpaque),
    page,
  );
  const findGlyphs = indexBoxes(glyphs, page);
  const isBackground = (box: Box): boolean => {
    const letters = findGlyphs(box).filter((glyph) => holds(box, middleOf(glyph.box))).length;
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
    .filter(({ box }) => isLarge(box) && !isBackground(box));

  return Promise.all(
    pictures.map(async ({ parts: [first], box }) => {
      const isInMargin = box.bottom < page.bottom * MARGIN || box.top > page.bottom * (1 - MARGIN);
      const place = [box.left, box.top, box.right, box.bottom].map(Math.round).join();
      const name = isInMargin ? "" : await nameImage(source, first?.id);
      return { box, key: `${place} ${name}`, description: await describe(first) };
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

/** A page's tags are read only when one of its pictures has one. */
export function openDescriptions(source: PDFPageProxy): Describe {
  let descriptions: Promise<Map<number, string>> | undefined;
  return async (image) => {
    if (image?.tag === undefined) return "";
    descriptions ??= source.getStructTree().then(listDescriptions, () => new Map());
    return (await descriptions).get(image.tag) ?? "";
  };
}

/** The alternative texts of a tagged page, by the numbers of what they describe. */
function listDescriptions(root: StructTreeNode | null): Map<number, string> {
  const descriptions = new Map<number, string>();
  const visit = (node: (StructTreeNode & { alt?: string }) | StructTreeContent, description?: string): void => {
    if ("children" in node) for (const child of node.children) visit(child, node.alt ?? description);
    else if (description) descriptions.set(Number(/_mc(\d+)$/.exec(node.id)?.[1]), description);
  };
  if (root) visit(root);
  return descriptions;
}
