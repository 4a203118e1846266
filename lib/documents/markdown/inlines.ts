import type { SyntaxNode } from "@lezer/common";
import { parseEntities } from "parse-entities";
import { isPictureName } from "@/lib/sources/formats";

export type Span = { readonly start: number; readonly end: number };

/** A leaf's `text` is what a reader sees; it equals its span of the source, escapes and entities apart. */
export type Leaf = Span & { readonly kind: "text" | "code"; readonly text: string };
export type Wrapper = Span & {
  readonly kind: "strong" | "emphasis" | "strike" | "link" | "image";
  readonly href?: string;
  /** The name that a wiki link gives. */
  readonly page?: string;
  readonly children: Inline[];
};
export type Inline = Leaf | Wrapper;

const WRAPPERS: Record<string, Wrapper["kind"]> = {
  StrongEmphasis: "strong",
  Emphasis: "emphasis",
  Strikethrough: "strike",
};
const UNSEEN = /Mark$|^TaskMarker$|^Comment$/;

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The inline content of a node. HTML tags are text, like everything else that is not Markdown. */
export function readInlines(source: string, node: SyntaxNode, from = node.from, to = node.to): Inline[] {
  const inlines: Inline[] = [];
  let at = from;
  const takeTextUpTo = (end: number): void => {
    if (end > at) inlines.push({ kind: "text", start: at, end, text: source.slice(at, end) });
  };
  for (const child of childrenOf(node).filter((child) => child.from >= from && child.to <= to)) {
    takeTextUpTo(child.from);
    if (!UNSEEN.test(child.name)) inlines.push(readInline(source, child));
    at = child.to;
  }
  takeTextUpTo(to);
  return inlines;
}

function readInline(source: string, node: SyntaxNode): Inline {
  const span = { start: node.from, end: node.to };
  const written = source.slice(node.from, node.to);
  const literal: Leaf = { kind: "text", ...span, text: written };
  const kind = WRAPPERS[node.name];
  if (kind) return { kind, ...span, children: readInlines(source, node) };
  switch (node.name) {
    case "InlineCode":
      return { kind: "code", ...span, text: written.replace(/^`+ ?| ?`+$/g, "") };
    case "Escape":
      return { ...literal, text: written.slice(1) };
    case "Entity":
      return { ...literal, text: parseEntities(written) };
    case "HardBreak":
      return { ...literal, text: "\n" };
    case "URL":
      return { kind: "link", ...span, href: written, children: [literal] };
    case "Autolink":
      return {
        kind: "link",
        ...span,
        href: written.slice(1, -1),
        children: [{ ...literal, text: written.slice(1, -1) }],
      };
    case "WikiLink":
      return readWikiLink(written, span);
    case "Link":
    case "Image":
      return readLink(source, node) ?? literal;
    default:
      return literal;
  }
}

/** Reads as its alias, or else as the name of its page. An embedded note is a link to it. */
function readWikiLink(written: string, span: Span): Wrapper {
  const open = written.indexOf("[[") + 2;
  const inner = written.slice(open, -2);
  const target = inner.replace(/(?<=.)#.*/, "");
  const [from, to] = inner.includes("|")
    ? [inner.indexOf("|") + 1, inner.length]
    : [target.lastIndexOf("/") + 1, target.length];
  const words: Leaf = {
    kind: "text",
    start: span.start + open + from,
    end: span.start + open + to,
    text: inner.slice(from, to),
  };
  const [page = ""] = target.split(/\\?\|/);
  if (!written.startsWith("!") || !isPictureName(page))
    return { kind: "link", ...span, page, children: words.text ? [words] : [] };
  // What follows a picture's name is often only its size.
  const isDescribed = inner.includes("|") && /\p{L}{2}/u.test(words.text);
  return { kind: "image", ...span, href: `[[${page}]]`, children: isDescribed ? [words] : [] };
}

/** Null for square brackets that lead nowhere. */
function readLink(source: string, node: SyntaxNode): Wrapper | null {
  const [open, close] = node.getChildren("LinkMark");
  if (!open || !close || close.to === node.to) return null;
  const url = node.getChildren("URL").find(({ from }) => from >= close.to);
  return {
    kind: node.name === "Image" ? "image" : "link",
    start: node.from,
    end: node.to,
    href: url && source.slice(url.from, url.to),
    children: readInlines(source, node, open.to, close.from),
  };
}
