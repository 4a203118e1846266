import { wordsOf } from "@/lib/base/words";
import { tidy } from "../markdown/flatten";
import { wordsIn } from "../markdown/rich";
import { decodeText } from "./decode-text";
import { describeHidden } from "./describe-hidden";
import { type Draft, fromMetadata, type Part, type ReaderInput, Refused } from "./draft";
import { applyStyles } from "./html/apply-styles";
import { type HtmlElement, holds, listMatches, matcherOf, takeOut, textIn } from "./html/element";
import { findWall } from "./html/find-wall";
import { readStyled } from "./html/html-to-flow";
import { keepArticle, proseOf } from "./html/keep-article";
import { takeOutFurniture } from "./html/page-furniture";
import { parseHtml } from "./html/parse-html";
import { readByline, readPageProperties, readStamps } from "./html/read-page-properties";
import { type Flow, writeFlow } from "./write-flow";

/** Under this many words a page is a note with nothing to cut away, and Readability would only guess. */
const SHORT_PAGE = 300;
/** The marks of Confluence, Notion, Evernote, Google Docs, Word and LibreOffice, whose exports are documents throughout. */
const isExport = matcherOf(`#main-header .pagetitle, article.page > .page-body, en-note, .doc-content, .MsoNormal,
  meta[name=generator i]:is([content*=Office], [content^="Microsoft"], [content^=pandoc]), meta[name=exporter-version]`);

export function read(input: ReaderInput): Draft {
  const html = decodeText(input);
  if (!html.trim()) return { parts: [] };
  const root = parseHtml(html, /^\s*<\?xml/.test(html));
  const [properties, stamps] = [readPageProperties(root), readStamps(root, html)];
  const isDocument = holds(root, isExport);
  const pageTitle = readPageTitle(root);
  const hidden = applyStyles(root);
  const headline = findHeadline(root, pageTitle);
  const footers = takeOutFurniture(root);
  const bylines = takeOut(root, matcherOf(".page-metadata"));
  if (!isDocument) refuseWall(root, pageTitle);

  const main = listMatches(root, "main").find((element) => proseOf(element).trim()) ?? root;
  const time = listMatches(root, "article time, header time, main time")[0]?.attributes.datetime;
  const isWhole = isDocument || wordsOf(proseOf(main)).length < SHORT_PAGE;
  const article = isWhole ? undefined : keepArticle(root, main, pageTitle);
  const title = headline ?? tidy(article?.title || pageTitle);
  const [heading, body] = splitTitle(readStyled(article ? root : main, input), title, article !== undefined);
  const silent = (element: HtmlElement): Part => ({
    markdown: writeFlow(readStyled(element, { findPicture: () => undefined })),
    voice: "silent",
  });
  const stamped = fromMetadata([
    ["title", title],
    ["date", time],
    ["author", article?.byline],
  ]);
  return {
    parts: [
      { markdown: writeFlow(heading) },
      ...bylines.map(silent),
      { markdown: `${writeFlow(body)}\n` },
      ...(article ? [] : footers.map(silent)),
    ],
    declared: [...properties, ...bylines.flatMap(readByline)],
    stamped: [...stamped, ...stamps],
    warnings: describeHidden(hidden, "element"),
  };
}

/** Confluence puts the name of the space before the page's, in the heading too. */
function readPageTitle(root: HtmlElement): string {
  const [heading] = listMatches(root, "#main-header #title-text");
  if (!heading) return tidy(textIn(listMatches(root, "title:not(svg *)")[0]));
  heading.children = [tidy(textIn(heading)).replace(/^.+? : /, "")];
  return textIn(heading);
}

/** A `title` often adds the site's name to the headline. */
function findHeadline(root: HtmlElement, pageTitle: string): string | undefined {
  return listMatches(root, "h1, h2")
    .map((heading) => tidy(textIn(heading)))
    .filter((text) => text && pageTitle.includes(text))
    .sort((a, b) => pageTitle.indexOf(a) - pageTitle.indexOf(b) || b.length - a.length)[0];
}

function refuseWall(root: HtmlElement, pageTitle: string): void {
  const wall = findWall({
    title: pageTitle,
    heading: tidy(textIn(listMatches(root, "h1, h2")[0])),
    prose: tidy(proseOf(root, ({ name }) => !/^h[12]$/.test(name))),
    asksForPassword: holds(root, matcherOf("input[type=password i]")),
    hasRecords: holds(root, matcherOf("th, pre, ol, :checked")),
  });
  if (wall) throw new Refused(`The page is only ${wall}. Open the real page, save it and add that.`, "skipped");
  if (!proseOf(root).trim() && !holds(root, matcherOf("img:not(a *), input[value]"))) {
    throw new Refused("The page has no content: only navigation or a prompt to sign in.", "skipped");
  }
}

/** The page's one top heading, and the rest. A document's own top headings are left as they are. */
function splitTitle(blocks: readonly Flow[], title: string, isArticle: boolean): [Flow[], Flow[]] {
  const isTop = (block: Flow): boolean => block.kind === "heading" && block.depth === 1;
  if (!title || (!isArticle && blocks.some(isTop))) {
    const end = blocks[0] && isTop(blocks[0]) ? 1 : 0;
    return [blocks.slice(0, end), blocks.slice(end)];
  }
  const repeat = blocks.find((block) => block.kind === "heading" && tidy(wordsIn(block.text)) === title);
  const body = blocks
    .filter((block) => block !== repeat)
    .map((block) => (isTop(block) ? { ...block, depth: 2 } : block));
  return [[{ kind: "heading", depth: 1, text: title }], body];
}
