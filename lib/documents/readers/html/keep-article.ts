import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { wordsOf } from "@/lib/base/words";
import { tidy } from "../../markdown/flatten";
import { type HtmlElement, type HtmlNode, isElement, listMatches, takeOut, textIn } from "./element";

/** Readability keeps one article. Where that is less than this share of the prose, the page is a document. */
const ARTICLE_SHARE = 0.5;
/** What Readability judges by. */
const HINTS = ["id", "class", "role", "rel", "itemprop", "href", "src", "name", "property", "content"];
/** It drops these from the middle of an article when they have few words, or a form's controls. */
const RECORDS = /^(?:[uod]l|table|pre|figure|details|form|fieldset|img|input|h[2-6])$/;
const LONGEST_HINT = 500;
/** Its time grows faster than a page's depth and size, so a page beyond these is read whole. */
const [MAX_DEPTH, MAX_ELEMENTS] = [60, 15_000];

type Article = { readonly title: string; readonly byline: string };

/** The words outside links and headers. */
export function proseOf(node: HtmlNode, isKept: (element: HtmlElement) => boolean = () => true): string {
  if (!isElement(node)) return node;
  if (node.name === "a" || node.name === "header" || !isKept(node)) return " ";
  return ` ${node.children.map((child) => proseOf(child, isKept)).join("")} `;
}

/**
 * Cuts a page down to its article, unless it has none. Readability only chooses, on a copy: what it returns has lost
 * its styles, controls and list numbers.
 */
export function keepArticle(root: HtmlElement, main: HtmlElement, title: string): Article | undefined {
  if (depthOf(root) > MAX_DEPTH || listMatches(root, () => true).length > MAX_ELEMENTS) return undefined;
  const { document, originals } = copyPage(root, title);
  const article = new Readability(document, { serializer: (node) => node as Element }).parse();
  if (!article?.content) return undefined;
  const marks = [...article.content.querySelectorAll("[data-at]")].map((copy) => Number(copy.getAttribute("data-at")));
  const kept = widen(new Set(marks.flatMap((at) => originals[at] ?? [])), originals);
  const length = wordsOf(proseOf(root, (element) => kept.has(element))).length;
  if (length < wordsOf(proseOf(main)).length * ARTICLE_SHARE) return undefined;
  takeOut(root, (element) => !kept.has(element));
  return { title: article.title ?? "", byline: article.byline ?? "" };
}

function depthOf({ children }: HtmlElement): number {
  return 1 + children.reduce((most, child) => Math.max(most, isElement(child) ? depthOf(child) : 0), 0);
}

/** Each copy has the place of its original in `data-at`. So has each text, since Readability replaces its wrappers. */
function copyPage(root: HtmlElement, title: string): { document: Document; originals: HtmlElement[] } {
  const { document } = parseHTML("<html><head><title></title></head><body></body></html>");
  document.title = title;
  const originals: HtmlElement[] = [];
  const copy = (original: HtmlElement, parent: Element): void => {
    const { name, attributes, children } = original;
    const element = parent.appendChild(document.createElement(name === "body" ? "div" : name));
    const at = String(originals.push(original) - 1);
    element.setAttribute("data-at", at);
    for (const hint of name === "body" ? [] : HINTS) {
      if (attributes[hint]) element.setAttribute(hint, attributes[hint].slice(0, LONGEST_HINT));
    }
    for (const child of name === "svg" ? [] : children) {
      if (isElement(child)) copy(child, element);
      else if (name === "p" || !child.trim()) element.append(child);
      else {
        const span = element.appendChild(document.createElement("span"));
        span.setAttribute("data-at", at);
        span.append(child);
      }
    }
  };
  for (const body of root.children.filter(isElement)) copy(body, document.body);
  return { document, originals };
}

/** The chosen elements with all around them, and with what Readability picks out of the middle of an article. */
function widen(chosen: ReadonlySet<HtmlElement | null>, all: readonly HtmlElement[]): Set<HtmlElement> {
  const kept = new Set<HtmlElement>();
  for (const element of chosen) {
    for (let outer = element; outer && !kept.has(outer); outer = outer.parent) kept.add(outer);
  }
  const withParagraphs = new Set(all.flatMap((one) => (one.name === "p" && chosen.has(one) ? one.parent : [])));
  const isRecord = (element: HtmlElement): boolean =>
    [element, ...element.children.filter(isElement)].some(({ name }) => RECORDS.test(name)) &&
    tidy(proseOf(element)).length >= tidy(textIn(element)).length / 2;
  const whole = new Set<HtmlElement | null>();
  for (const element of all) {
    const { name, parent, look } = element;
    const isWhole = kept.has(element)
      ? chosen.has(element) && /^(?:p|li|dd|th|td|pre|h\d)$/.test(name)
      : (chosen.has(parent) && !look.isBlock) || (withParagraphs.has(parent) && isRecord(element));
    if (isWhole || whole.has(parent)) whole.add(element);
  }
  return new Set(all.filter((element) => whole.has(element)).concat([...kept]));
}
