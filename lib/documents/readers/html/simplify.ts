import type { Element, ElementContent, RootContent } from "hast";
import { isLayoutTable } from "./write-html-table";

const UNSEEN = /^(?:head|title|script|style|template|svg|img|picture|video|audio|iframe|object|select)$/;
const WRAPPER = /^(?:html|body|main|article|section|div|center|header|footer|form)$/;
const TABLE_PART = /^(?:table|thead|tbody|tfoot|tr|td|th|caption)$/;
const BLOCK = /^(?:p|div|h[1-6]|table|pre|blockquote|hr|[uod]l|li|d[td]|figure|aside|details|address|nav)$/;
const MARK = /^(?:a|b|strong|i|em|s|del|strike)$/;

export function isBlock(node: RootContent): node is Element {
  return node.type === "element" && BLOCK.test(node.tagName);
}

/** Drops what is not seen, and takes content out of wrappers, layout tables and links that lead nowhere. */
export function simplify(nodes: readonly RootContent[], inLayout = false): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === "text") return [textNode(node.value.replaceAll("\u00a0", " ").replace(/[\u00ad\u200b]/g, ""))];
    if (node.type !== "element" || isUnseen(node)) return [];
    const { tagName, properties } = node;
    const isLayout = tagName === "table" ? isLayoutTable(node) : inLayout;
    const children = simplify(node.children, isLayout);
    if (WRAPPER.test(tagName) || (isLayout && TABLE_PART.test(tagName))) return asBlocks(children);
    const [only] = children;
    // A list that skips a level would be written with a row of empty bullets.
    if (tagName === "li" && children.length === 1 && only?.type === "element" && /^[uo]l$/.test(only.tagName)) {
      return only.children;
    }
    if (tagName === "a" && !/^https?:/i.test(String(properties.href))) {
      return only?.type === "text" && children.length === 1 && /^\s*[#¶§]\s*$/.test(only.value) ? [] : children;
    }
    if (/^(?:span|font|u)$/.test(tagName) || (MARK.test(tagName) && children.some(isBlock))) return children;
    return MARK.test(tagName) ? tighten({ ...node, children }) : [{ ...node, children }];
  });
}

function textNode(value: string): ElementContent {
  return { type: "text", value };
}

function isUnseen({ tagName, properties }: Element): boolean {
  const isPageNumber = /pagebreak/.test(`${properties["epub:type"]} ${properties.role}`) && tagName === "span";
  return UNSEEN.test(tagName) || isPageNumber || /display:\s*none/i.test(String(properties.style));
}

/** Gives each stretch of words between blocks a block of its own. */
function asBlocks(nodes: readonly ElementContent[]): Element[] {
  const blocks: Element[] = [];
  let open: Element | null = null;
  for (const node of nodes) {
    if (isBlock(node)) {
      blocks.push(node);
      open = null;
    } else if (open) open.children.push(node);
    else if (node.type !== "text" || node.value.trim()) {
      open = { type: "element", tagName: "div", properties: {}, children: [node] };
      blocks.push(open);
    }
  }
  return blocks;
}

/** Markdown's marks must touch their words, so the spaces at an element's edges move outside it. */
function tighten(element: Element): ElementContent[] {
  const isBlank = (node: ElementContent): boolean =>
    node.type === "text" ? !node.value.trim() : node.type === "element" && node.tagName === "br";
  const { children: all } = element;
  const [from, to] = [all.findIndex((node) => !isBlank(node)), all.findLastIndex((node) => !isBlank(node)) + 1];
  if (from === -1) return all;
  const [before, children, after] = [all.slice(0, from), all.slice(from, to), all.slice(to)];
  const [first, last] = [children[0], children.at(-1)];
  if (first?.type === "text" && /^\s/.test(first.value)) before.push(textNode(" "));
  if (last?.type === "text" && /\s/.test(last.value.slice(-1))) after.unshift(textNode(" "));
  if (first?.type === "text") first.value = first.value.trimStart();
  if (last?.type === "text") last.value = last.value.trimEnd();
  return [...before, { ...element, children }, ...after];
}
