import { append, type HtmlElement, listMatches, newElement } from "../html/element";
import { type HtmlOptions, htmlToFlow } from "../html/html-to-flow";
import { parseHtml } from "../html/parse-html";
import { type BodyLine, listFlowLines, SIGNATURE_MARKS } from "./body-line";

const SIGNATURES = `.gmail_signature, [data-smartmail=gmail_signature], .moz-signature, .protonmail_signature_block,
  .ms-outlook-mobile-signature, #ms-outlook-mobile-signature, [id$=Signature], #signature, .signature`;
/** Thunderbird keeps the lines of a plain message this way. They are no code. */
const PLAIN_TEXT = "pre[wrap], pre.moz-quote-pre, pre.moz-signature";

/** The lines of an HTML body, and how many hidden elements it has. */
export function readHtmlBody(html: string, options: HtmlOptions): { lines: BodyLine[]; hidden: number } {
  const root = parseHtml(html.replace(/[\ufdd0\ufdd1]/g, ""));
  for (const quote of listMatches(root, "blockquote").filter(isIndent)) quote.name = "div";
  for (const text of listMatches(root, PLAIN_TEXT)) {
    text.name = "div";
    text.attributes.style = `white-space: pre-wrap; ${text.attributes.style ?? ""}`;
  }
  for (const signature of listMatches(root, SIGNATURES).filter(({ name }) => name === "div")) {
    signature.children.unshift(makeMark(SIGNATURE_MARKS.open, signature));
    signature.children.push(makeMark(SIGNATURE_MARKS.close, signature));
  }
  const { blocks, hidden } = htmlToFlow(root, options);
  return { lines: listFlowLines(blocks), hidden };
}

/** Editors indent the writer's own text with a quote that has no bar. */
function isIndent({ attributes }: HtmlElement): boolean {
  const { type, class: classes = "", style = "" } = attributes;
  const hasNoBar = /border(?:-style)?:\s*(?:medium )?none/i.test(style) && !/border-left/i.test(style);
  return type !== "cite" && !classes.includes("gmail_quote") && hasNoBar && /margin[^;]*40px/.test(style);
}

function makeMark(mark: string, parent: HtmlElement): HtmlElement {
  const paragraph = newElement("p");
  append(paragraph, mark);
  paragraph.parent = parent;
  return paragraph;
}
