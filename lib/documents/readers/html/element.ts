import { compile, type Options } from "css-select";
import type { Selector } from "css-what";
import type { TextRun } from "../../markdown/rich";

/** How an element is set, once the page's styles are applied. */
export type Look = {
  readonly run: Pick<TextRun, "bold" | "italic" | "struck" | "code" | "script">;
  readonly isBlock?: boolean;
  /** Its line breaks show as they are written. */
  readonly keepsLines?: boolean;
  /** The first of its font families. */
  readonly font?: string;
  /** Its own declarations, from the style sheets and its attribute. */
  readonly style: ReadonlyMap<string, string>;
  /** The number or box that a style sheet sets before it. */
  readonly before?: string;
};

export type HtmlElement = {
  name: string;
  readonly attributes: Record<string, string>;
  children: HtmlNode[];
  parent: HtmlElement | null;
  look: Look;
  /** The markup of an `svg`, as written. */
  source?: string;
};
export type HtmlNode = HtmlElement | string;

const PLAIN: Look = { run: {}, style: new Map() };

export const namesOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export const BLOCKS = namesOf(`address article aside blockquote body caption center dd details dialog dir div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre search
  section summary table tbody td tfoot th thead tr ul xmp`);

export function newElement(name: string, attributes: Record<string, string> = {}): HtmlElement {
  return { name, attributes, children: [], parent: null, look: PLAIN };
}

export function isElement(node: HtmlNode): node is HtmlElement {
  return typeof node !== "string";
}

export function append(parent: HtmlElement, node: HtmlNode): void {
  const last = parent.children.at(-1);
  if (isElement(node)) node.parent = parent;
  if (typeof last === "string" && !isElement(node)) parent.children[parent.children.length - 1] = last + node;
  else parent.children.push(node);
}

export function textIn(node: HtmlNode | undefined): string {
  return typeof node === "object" ? node.children.map(textIn).join("") : (node ?? "");
}

export function classesOf({ attributes }: HtmlElement): string[] {
  return attributes.class?.split(/\s+/) ?? [];
}

const adapter: Options<HtmlNode, HtmlElement>["adapter"] = {
  isTag: isElement,
  getAttributeValue: ({ attributes }, name) => attributes[name],
  hasAttrib: ({ attributes }, name) => name in attributes,
  getChildren: (node) => (isElement(node) ? node.children : []),
  getSiblings: (node) => (isElement(node) && node.parent ? node.parent.children : [node]),
  getName: ({ name }) => name,
  getParent: ({ parent }) => parent,
  getText: textIn,
  removeSubsets: (nodes) => nodes,
};

export type Matcher = (element: HtmlElement) => boolean;

/** Throws when the selector is not valid. */
export function matcherOf(selector: string | Selector[][]): Matcher {
  return compile<HtmlNode, HtmlElement>(selector, { adapter, relativeSelector: false });
}

/** The descendants that match, in order. */
export function listMatches(root: HtmlElement, selector: string | Matcher): HtmlElement[] {
  const matches = typeof selector === "string" ? matcherOf(selector) : selector;
  const found: HtmlElement[] = [];
  const visit = (node: HtmlNode): void => {
    if (!isElement(node)) return;
    if (matches(node)) found.push(node);
    node.children.forEach(visit);
  };
  root.children.forEach(visit);
  return found;
}

export function holds(root: HtmlElement, matches: Matcher): boolean {
  return root.children.some((child) => isElement(child) && (matches(child) || holds(child, matches)));
}

/** Takes the outermost descendants that match out of the tree, and gives them in order. */
export function takeOut(root: HtmlElement, matches: Matcher, taken: HtmlElement[] = []): HtmlElement[] {
  root.children = root.children.filter((child) => {
    if (!isElement(child)) return true;
    const isTaken = matches(child);
    if (isTaken) taken.push(child);
    else takeOut(child, matches, taken);
    return !isTaken;
  });
  return taken;
}
