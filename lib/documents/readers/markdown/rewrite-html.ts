import { toScript } from "@/lib/base/scripts";
import { tidy } from "../../markdown/flatten";
import { writeInline } from "../../markdown/write";
import type { KeepPicture } from "../draft";
import { applyStyles } from "../html/apply-styles";
import { type HtmlElement, listMatches, namesOf } from "../html/element";
import { htmlToFlow } from "../html/html-to-flow";
import { parseHtml } from "../html/parse-html";
import { flattenFlow } from "../html/read-table";
import { writeFlow } from "../write-flow";
import { listTags, type Tag } from "./list-tags";
import { strike } from "./strike";
import type { Masked } from "./verbatim";

/** What these hold is HTML throughout. */
const HTML_BLOCKS = namesOf("blockquote dl hr ol pre table ul");
const HTML_INLINES = namesOf("audio code iframe img input picture select style svg textarea video");
/** What these hold is Markdown, in blocks of its own. */
const WRAPPERS = namesOf("article aside center details div figcaption figure footer header p section summary");
const MAX_DEPTH = 50;
const LONGEST_MARK = 20;
const NEXT_BLOCK = /\n[ \t]*(?:\n|(?:[-*+]|\d+[.)]|#+) )/;
const WORDY = /[\p{L}\d]/u;
/** Each tag is tried against the file's own style sheets, so only short ones are used. */
const LONGEST_STYLES = 5000;

type Frame = { readonly tag?: Tag; text: string };

/** Markdown in which HTML has become what it shows. Tags that are no HTML stay as text, as do bare ones that are never closed. */
export function rewriteHtml(masked: Masked, keepPicture: KeepPicture): { text: string; hidden: number } {
  const { text: source, mask, unmask } = masked;
  const tags = listTags(source);
  const sheets = tags.flatMap(({ name, start, close }) =>
    name === "style" && close ? unmask(source.slice(start, close.end)) : [],
  );
  const styles = sheets.join("").length > LONGEST_STYLES ? "" : sheets.join("");
  const elements = new Map<string, HtmlElement | undefined>();
  const frames: Frame[] = [{ text: "" }];
  let [at, hidden] = [0, 0];
  const add = (text: string): void => {
    (frames.at(-1) as Frame).text += text;
  };
  const elementOf = (tag: Tag): HtmlElement | undefined => {
    const markup = source.slice(tag.start, tag.end);
    if (!elements.has(markup)) elements.set(markup, findShown(unmask(markup), tag.name, styles));
    return elements.get(markup);
  };
  const readWhole = (tag: Tag, end: number): string => {
    const isStruck = frames.some((frame) => frame.tag && elementOf(frame.tag)?.look.run.struck);
    const around = isStruck && HTML_BLOCKS.has(tag.name) && !tag.isInLine ? "<del>" : "";
    const read = htmlToFlow(styles + around + unmask(source.slice(tag.start, end)), { keepPicture });
    hidden += read.hidden;
    if (HTML_BLOCKS.has(tag.name) && !tag.isInLine) return `\n${mask(writeFlow(read.blocks), true)}\n`;
    const line = writeInline(flattenFlow(read.blocks));
    if (/^[☐☑]$/.test(line)) return source[end] === " " ? line : `${line} `;
    return line && mask(tag.isInLine ? line.replaceAll("|", "\\|") : line);
  };
  const unwrap = (tag: Tag, inside: string): string => {
    const element = elementOf(tag);
    if (!element && inside.trim()) hidden++;
    return element ? writeElement(element, inside, tag, source[tag.start - 1] ?? "", mask) : "";
  };

  for (const tag of tags) {
    if (tag.start < at) continue;
    add(source.slice(at, tag.start));
    at = tag.end;
    const open = frames.at(-1)?.tag;
    if (open?.close === tag) add(unwrap(open, frames.pop()?.text ?? ""));
    else if (tag.name === "br") add(tag.isInLine ? " " : source[at] === "\n" ? "  " : "  \n");
    else if (tag.isEnd) continue;
    else if (HTML_BLOCKS.has(tag.name) || HTML_INLINES.has(tag.name)) {
      at = tag.close?.end ?? tag.end;
      add(readWhole(tag, at));
    } else if (tag.close && frames.length < MAX_DEPTH) frames.push({ tag, text: "" });
    else if (!tag.close && !source.startsWith("/>", at - 2) && !elementOf(tag)) {
      at = findImpliedEnd(tag, source, open?.close?.start);
      hidden++;
    } else if (WRAPPERS.has(tag.name)) add(tag.isInLine ? " " : "\n\n");
  }
  return { text: frames.map(({ text }) => text).join("") + source.slice(at), hidden };
}

/** Where a tag that is never closed ends: with what holds it, which is its paragraph or cell unless it opens a block. */
function findImpliedEnd({ name, start, end, isInLine }: Tag, source: string, outerEnd = source.length): number {
  const opensLine = start === 0 || source[start - 1] === "\n";
  if (opensLine && WRAPPERS.has(name) && name !== "p") return outerEnd;
  const length = source.slice(end, outerEnd).search(isInLine ? /[|\n]/ : NEXT_BLOCK);
  return length < 0 ? outerEnd : end + length;
}

/** The element that a tag opens, with its look. Undefined when it is hidden. */
function findShown(markup: string, name: string, styles: string): HtmlElement | undefined {
  const root = parseHtml(`${markup}x</${name}>${styles}`);
  return applyStyles(root) > 0 ? undefined : listMatches(root, (element) => element.name === name)[0];
}

function writeElement(element: HtmlElement, inside: string, tag: Tag, before: string, mask: Masked["mask"]): string {
  const { name, look } = element;
  const depth = /^h(\d)$/.exec(name)?.[1];
  const isBlock = (depth || WRAPPERS.has(name)) && !tag.isInLine;
  const styled = writePhrase(element, isBlock ? `\n${dedent(inside)}` : inside, before, tag.after, mask);
  const text = look.run.struck ? strike(styled) : styled;
  if (!isBlock) return WRAPPERS.has(name) ? ` ${text} ` : text;
  return `\n\n${depth ? `${"#".repeat(Number(depth))} ${tidy(text)}` : text.trim()}\n\n`;
}

/** The words of an element as raised, linked or emphasised, where Markdown can say so between its neighbours. */
function writePhrase(
  { attributes, look: { run } }: HtmlElement,
  text: string,
  before: string,
  after: string,
  mask: Masked["mask"],
): string {
  const words = text.trim();
  const isPhrase = words !== "" && !words.includes("\n");
  const wrap = (open: string, close = open): string => text.replace(words, () => open + words + close);
  if (run.script) {
    // Small print is often set in `sub` or `sup`, and a link in one must stay a link.
    if (isPhrase && words.length < LONGEST_MARK && !/\0|\]\(/.test(words)) return toScript(text, run.script, before);
    return /\d/.test(before) ? ` ${text}` : text;
  }
  if (!isPhrase) return text;
  const { href = "" } = attributes;
  if (/^https?:\/\/[^\s<>]+$/.test(href))
    return wrap("[", `](${mask(href.replaceAll("(", "%28").replaceAll(")", "%29"))})`);
  const canEmphasise = WORDY.test(words) && !WORDY.test(before + after) && !/^\*|\*$/.test(words);
  return canEmphasise && (run.bold || run.italic) ? wrap(run.bold ? "**" : "*") : text;
}

/** HTML is indented for its author's sake, and Markdown would take that for code. */
function dedent(text: string): string {
  const indent = /^[ \t]*(?=\S)/m.exec(text.slice(text.indexOf("\n") + 1))?.[0] ?? "";
  return indent ? text.replaceAll(`\n${indent}`, "\n") : text;
}
