import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { wordsOf } from "@/lib/base/words";
import { tidy } from "../markdown/flatten";
import { writeHeading } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import { type Draft, fromMetadata, Refused } from "./draft";
import { htmlToMarkdown } from "./html/html-to-markdown";
import { readPageProperties } from "./html/read-page-properties";

const CHROME = `script, style, noscript, template, nav, button, input:not([type=checkbox]), select, label,
  [role=navigation], [hidden], body > footer`;
const SIGN_IN_WALL = /\b(sign|log)[ -]?(in|up)\b|\bsubscribe\b|\benable (javascript|cookies)\b|\baccess denied\b/i;
/** Under this many words a page is a note with nothing to cut away, and Readability would only guess. */
const SHORT_PAGE = 300;
/** Readability keeps one article. Where that is less than this share of the prose, the page is a document. */
const ARTICLE_SHARE = 0.5;

export function read(input: RenderInput): Draft {
  const html = decodeText(input);
  if (!html.trim()) return { parts: [] };
  const document = parsePage(html);
  const declared = readPageProperties(document);
  const pageTitle = tidy(document.querySelector("title")?.textContent ?? "");
  // A <title> often adds the site's name to the headline.
  const headline = [...document.querySelectorAll("h1, h2")]
    .map(({ textContent }) => tidy(textContent ?? ""))
    .filter((text) => text && pageTitle.includes(text))
    .sort((a, b) => pageTitle.indexOf(a) - pageTitle.indexOf(b) || b.length - a.length)[0];
  for (const element of document.querySelectorAll(`${CHROME}, aside`)) {
    if (element.localName !== "aside" || !element.closest("article")) element.remove();
  }
  const length = countProse(document.body.innerHTML);
  if (length === 0 || (length < 15 && SIGN_IN_WALL.test(proseOf(document.body.innerHTML)))) {
    throw new Refused("The page has no content: only navigation or a prompt to sign in.", "skipped");
  }

  const main = (document.querySelector("main") ?? document.body).innerHTML;
  const time = document.querySelector("article time, header time, main time")?.getAttribute("datetime");
  const article = length < SHORT_PAGE ? null : new Readability(document).parse();
  const content =
    article?.content && countProse(article.content) >= countProse(main) * ARTICLE_SHARE ? article.content : main;
  const markdown = htmlToMarkdown(content);
  const title = headline ?? tidy(article?.title || pageTitle);
  const heading = /^# /m.test(markdown) ? "" : writeHeading(1, title);
  const body = heading
    ? markdown.replace(/^##+ (.*)\n+/, (line, words) => (`# ${words}` === heading ? "" : line))
    : markdown;
  const stamped = fromMetadata([
    ["title", title],
    ["date", time],
    ["author", article?.byline],
  ]);
  return { parts: [{ markdown: heading }, { markdown: `${body}\n` }], declared, stamped };
}

/** linkedom does not supply the elements that a page may leave out, and finds no body without them. */
function parsePage(html: string): Document {
  const bodyStart = Math.max(0, html.search(/<body[\s>]/i));
  const [head, body] = [html.slice(0, bodyStart), html.slice(bodyStart)].map((part) =>
    part.replace(/<\/?(?:!doctype|html|head|body)(?:\s[^<>]*)?>/gi, ""),
  );
  return parseHTML(`<html><head>${head}</head><body>${body}</body></html>`).document;
}

/** Takes HTML that a parser wrote, in which every element is closed. */
function proseOf(html: string): string {
  return html.replace(/<(a|title|header)\b[^<>]*>.*?<\/\1>|<[^<>]*>/gs, " ");
}

function countProse(html: string): number {
  return wordsOf(proseOf(html)).length;
}
