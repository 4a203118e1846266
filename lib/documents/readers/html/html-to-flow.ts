import type { Flow } from "../write-flow";
import { applyStyles, type FindSheet } from "./apply-styles";
import type { HtmlElement } from "./element";
import { parseHtml } from "./parse-html";
import { readBlocks } from "./read-blocks";
import { putBoxesFirst } from "./read-control";
import type { PictureOptions } from "./read-image";

export type HtmlOptions = PictureOptions & { readonly findSheet?: FindSheet };

/** All that HTML shows, and how many hidden elements were left out. A parsed page is changed, so it can be read only once. */
export function htmlToFlow(html: string | HtmlElement, options: HtmlOptions = {}): { blocks: Flow[]; hidden: number } {
  const root = typeof html === "string" ? parseHtml(html) : html;
  const hidden = applyStyles(root, options.findSheet);
  return { blocks: readStyled(root, options), hidden };
}

/** An element of a page whose styles have been applied. */
export function readStyled(element: HtmlElement, options: PictureOptions): Flow[] {
  putBoxesFirst(element);
  return readBlocks(element.children, element, options);
}
