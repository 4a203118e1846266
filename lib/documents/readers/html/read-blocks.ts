import { splitWhere } from "@/lib/base/collections";
import { isBlank, joinRich, splitLines, type TextRun, wordsIn } from "../../markdown/rich";
import { fromSymbolFont } from "../word/symbols";
import type { Flow } from "../write-flow";
import { classesOf, type HtmlElement, type HtmlNode, holds, isElement, textIn } from "./element";
import { readControl, readRoleBox, readTask } from "./read-control";
import { readFormula } from "./read-formula";
import { type PictureOptions, readIcon, readImage } from "./read-image";
import { findWordItem, levelOf, numberItems, toItems } from "./read-list";
import { flattenFlow, readTable } from "./read-table";

type Context = PictureOptions & { readonly href?: string };

/** The blocks so far, and the words that will be the next. */
type Output = { readonly blocks: Flow[]; runs: TextRun[] };

const SPACE: TextRun = { text: " " };
const BOX = /^\s*[☐☑☒]/;
/** Set apart by their borders, though the markup may have no space around them. */
const BADGE = /\b(?:aui-lozenge|status-macro|selected-value|badge)\b/;
const LANGUAGE = /\b(?:lang(?:uage)?-|highlight-source-|brush: ?)([\w+#-]+)|\b(mermaid)\b/;

/** Nodes as blocks. Their styles must have been applied. */
export function readBlocks(nodes: readonly HtmlNode[], parent: HtmlElement, context: Context): Flow[] {
  const output: Output = { blocks: [], runs: [] };
  for (const node of nodes) addNode(node, parent, context, output);
  endParagraph(output, true);
  return output.blocks;
}

function addNode(node: HtmlNode, parent: HtmlElement, context: Context, output: Output): void {
  if (!isElement(node)) {
    const text = node.replace(/[\u00ad\u200b\ufeff]/g, "").replace(parent.look.keepsLines ? /[^\S\n]+/g : /\s+/g, " ");
    output.runs.push({ ...parent.look.run, href: context.href, text: fromSymbolFont(parent.look.font, text) });
    return;
  }
  const runs = readInline(node, context);
  if (runs) {
    for (const run of runs) output.runs.push({ struck: node.look.run.struck, ...run });
    return;
  }
  if (node.look.isBlock) endParagraph(output);
  const blocks = readBlock(node, context);
  if (blocks) endParagraph(output, true);
  for (const block of blocks ?? []) output.blocks.push(block);
  const waiting = output.runs.length;
  if (!blocks) addContent(node, context, output);
  if (node.look.isBlock) endParagraph(output, node.name === "p" && waiting === 0);
}

function addContent(element: HtmlElement, context: Context, output: Output): void {
  const { name, attributes, look, children } = element;
  const inner =
    name === "a" && /^https?:/i.test(attributes.href ?? "") ? { ...context, href: attributes.href } : context;
  const isRow = /flex|grid/.test(element.parent?.look.style.get("display") ?? "");
  const isApart =
    isRow || name === "label" || BADGE.test(attributes.class ?? "") || look.style.get("display") === "table-cell";
  const [open, close] = name === "q" ? "“”" : name === "rt" ? "()" : isApart ? "  " : "";
  const box = readRoleBox(element) ?? (look.before ? { text: `${look.before} ` } : undefined);
  if (open) output.runs.push({ ...look.run, text: open });
  if (box) output.runs.push(box);
  for (const child of children) addNode(child, element, inner, output);
  if (close) output.runs.push({ ...look.run, text: close });
}

/** The runs of an element that shows something other than its content. */
function readInline(element: HtmlElement, context: Context): TextRun[] | undefined {
  const { name, attributes } = element;
  if (name === "br") return [{ text: "\n" }];
  if (name === "img" || name === "svg") {
    const image = readImage(element, context);
    return image ? (/^\p{L}/u.test(image.text) && !image.picture ? [SPACE, image, SPACE] : [image]) : [];
  }
  if (name === "math") return [{ text: readFormula(element) }];
  const control = readControl(element);
  if (control) return [SPACE, control, SPACE];
  const icon = readIcon(element);
  if (icon !== undefined) return [{ text: icon }];
  const isPageNumber = name === "span" && /pagebreak/.test(`${attributes["epub:type"]} ${attributes.role}`);
  const isAnchor =
    name === "a" && !/^https?:/i.test(attributes.href ?? "") && /^\s*[#¶§↩]\ufe0e?\s*$/.test(textIn(element));
  return isPageNumber || isAnchor ? [] : undefined;
}

/** The blocks of an element that is more than a wrapper of its content. */
function readBlock(element: HtmlElement, context: Context): Flow[] | undefined {
  const { name, children, look } = element;
  const inside = (): Flow[] => readBlocks(children, element, context);
  const isTitle =
    name === "p" &&
    classesOf(element).some((one) => one === "MsoTitle" || (one === "title" && "id" in element.attributes));
  if (/^h[1-6]$/.test(name) || isTitle) {
    return [
      { kind: "heading", depth: Number(name[1] ?? 1), text: joinRich([look.before ?? "", flattenFlow(inside())], " ") },
    ];
  }
  if (name === "pre" || name === "xmp" || (name === "div" && classesOf(element).includes("mermaid")))
    return readCode(element);
  if (name === "hr") return [{ kind: "rule" }];
  if (name === "blockquote") return [{ kind: "quote", blocks: inside() }];
  if (name === "table") return readTable(element, (nodes, parent) => readBlocks(nodes, parent, context));
  if (/^(?:[ou]l|menu|dir)$/.test(name)) return readList(element, context);
  if (name === "dl") return readTerms(element, context);
  if (name === "li" || ("data-task-state" in element.attributes && readTask(element) !== undefined)) {
    return toItems(element, inside(), "", 0);
  }
  if (name !== "p" || !(look.style.has("mso-list") || look.style.has("text-indent")) || look.before) return undefined;
  const blocks = inside();
  const item = findWordItem(element, flattenFlow(blocks));
  return item ? [item] : blocks;
}

function readList(list: HtmlElement, context: Context): Flow[] {
  const markers = numberItems(list);
  const isItem = (node: HtmlNode): node is HtmlElement => isElement(node) && markers.has(node);
  return splitWhere(list.children, (node, before) => isItem(node) || isItem(before)).flatMap((nodes) => {
    const [item = ""] = nodes;
    if (isItem(item))
      return toItems(item, readBlocks(item.children, item, context), markers.get(item) ?? "", levelOf(item));
    // Editors put an inner list beside its item, and not in it.
    return readBlocks(nodes, list, context).map((block) =>
      block.kind === "item" ? { ...block, level: block.level + 1 } : block,
    );
  });
}

/** Each term is an item, with its description after a colon. */
function readTerms(list: HtmlElement, context: Context): Flow[] {
  const isTerm = (node: HtmlNode): boolean => isElement(node) && node.name === "dt";
  const parts = list.children
    .flatMap((node) => (isElement(node) && node.name === "div" ? node.children : [node]))
    .filter((node) => isElement(node) || node.trim());
  return splitWhere(parts, isTerm).flatMap(([first = "", ...rest]): Flow[] => {
    if (!isTerm(first)) return readBlocks([first, ...rest], list, context);
    const term = flattenFlow(readBlocks([first], list, context));
    const [lead, ...blocks] = readBlocks(rest, list, context);
    if (lead?.kind !== "paragraph")
      return [{ kind: "item", level: 0, text: term, blocks: lead ? [lead, ...blocks] : [] }];
    const joint = /(?:^|[:：?.])$/.test(wordsIn(term).trim()) ? " " : ": ";
    return [{ kind: "item", level: 0, text: joinRich([term, lead.text], joint), blocks }];
  });
}

function readCode(element: HtmlElement): Flow[] | undefined {
  const isStruck = ({ look }: HtmlElement): boolean => Boolean(look.run.struck);
  // Code cannot be struck, so it is read as lines of text. A diagram that has been drawn is a picture.
  if (isStruck(element) || holds(element, (inner) => isStruck(inner) || inner.name === "svg")) return undefined;
  const codeIn = (node: HtmlNode): string => {
    if (!isElement(node)) return node.replaceAll("\u00a0", " ");
    const text = node.children.map(codeIn).join("");
    return node.name === "br" || (node.look.isBlock && !text.endsWith("\n")) ? `${text}\n` : text;
  };
  const hints = [element.children.find(isElement), element, element.parent].flatMap((one) => {
    const {
      class: classes,
      lang,
      "data-lang": named,
      "data-syntaxhighlighter-params": settings,
    } = one?.attributes ?? {};
    const [, prefixed, bare] = LANGUAGE.exec(`${classes} ${settings}`) ?? [];
    return prefixed ?? bare ?? named ?? (one === element ? lang : undefined) ?? [];
  });
  return [{ kind: "code", text: codeIn(element), language: hints[0]?.toLowerCase() }];
}

/** A box alone waits for its label, which may be the next block, unless no more words follow. */
function endParagraph(output: Output, isLast = false): void {
  if (output.runs.length === 0) return;
  if (!isLast && /^\s*[☐☑]\s*$/.test(output.runs.map(({ text }) => text).join(""))) return;
  const lines = splitLines(output.runs).map(trimLine);
  output.runs = [];
  // An empty line parts paragraphs, and each box that opens a line is a matter of its own.
  const opensWithBox = (line: readonly TextRun[]): boolean => BOX.test(line[0]?.text ?? "");
  for (const some of splitWhere(lines, (line, before) => before.length === 0 || opensWithBox(line))) {
    const text = joinRich(
      some.filter(({ length }) => length > 0),
      "\n",
    );
    if (!isBlank(text)) output.blocks.push({ kind: "paragraph", text });
  }
}

function trimLine(runs: readonly TextRun[]): TextRun[] {
  const isSeen = (run: TextRun): boolean => !isBlank([run]);
  return runs.slice(Math.max(0, runs.findIndex(isSeen)), runs.findLastIndex(isSeen) + 1);
}
