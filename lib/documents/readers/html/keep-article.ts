import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { wordsOf } from "@/lib/base/words";
import { type HtmlElement, type HtmlNode, isElement, takeOut, textIn } from "./element";

/** Readability keeps one article. Where that is less than this share of the prose, the page is a document. */
const ARTICLE_SHARE = 0.5;
/** What Readability judges by. */
const HINTS = ["id", "class", "role", "rel", "itemprop", "href", "src", "name", "property", "content"];
/** It drops these from the middle of an article when they have few words, or a form's controls. */
const RECORDS = /^(?:[uod]l|table|pre|figure|details|form|fieldset|h[2-6])$/;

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
export function keepArticle(
  root: HtmlElement,
  main: HtmlElement,
  title: string,
): { title: string; byline: string } | undefined {
  const { document } = parseHTML("<html><head><title></title></head><body></body></html>");
  document.title = title;
  const originals: HtmlElement[] = [];
  const copy = (node: HtmlNode, parent: Element): void => {
    if (!isElement(node)) return void parent.appendChild(document.createTextNode(node));
    const element = parent.appendChild(document.createElement(/^(?:html|body)$/.test(node.name) ? "div" : node.name));
    for (const hint of HINTS)
      if (node.attributes[hint]) element.setAttribute(hint, node.attributes[hint].slice(0, 500));
    element.setAttribute("data-at", String(originals.push(node) - 1));
    if (node.name !== "svg") for (const child of node.children) copy(child, element);
  };
  for (const child of root.children.filter(isElement).flatMap(({ children }) => children)) copy(child, document.body);
  const article = new Readability(document, { serializer: (node) => node as Element }).parse();
  const chosen = new Set(
    [...(article?.content?.querySelectorAll("[data-at]") ?? [])].map(
      (element) => originals[Number(element.getAttribute("data-at"))],
    ),
  );
  const kept = new Set<HtmlElement>();
  for (const element of chosen) {
    for (let outer: HtmlElement | null | undefined = element; outer && !kept.has(outer); outer = outer.parent)
      kept.add(outer);
  }
  // A line of the article's own, or a record among its paragraphs, stays whatever Readability thought of it.
  const amongParagraphs = new Set([...chosen].flatMap((element) => (element?.name === "p" ? element.parent : [])));
  const restored = new Set<HtmlElement | null>();
  for (const element of originals) {
    const { name, parent, look, children } = element;
    const isRecord =
      RECORDS.test(name) ||
      name === "img" ||
      children.some((child) => isElement(child) && /^(?:table|img|input)$/.test(child.name));
    const isInside = chosen.has(parent ?? undefined) && !look.isBlock;
    const isAmong =
      amongParagraphs.has(parent) && isRecord && proseOf(element).trim().length >= textIn(element).trim().length / 2;
    if (restored.has(parent) || (!kept.has(element) && (isInside || isAmong))) restored.add(element);
  }
  const isKept = (element: HtmlElement): boolean => kept.has(element) || restored.has(element);
  if (!article || wordsOf(proseOf(root, isKept)).length < wordsOf(proseOf(main)).length * ARTICLE_SHARE)
    return undefined;
  takeOut(root, (element) => !isKept(element));
  return { title: article.title ?? "", byline: article.byline ?? "" };
}
