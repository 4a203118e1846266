import type { PhrasingContent, RootContent } from "mdast";
import { formatDay } from "@/lib/base/format";
import { describePlace } from "@/lib/base/places";
import type { ArticleView } from "../read/get-article";
import { type ArticlePage, type Line, type PageBlock, type Reference, relatedHeading, toRuns } from "../read/page";
import { type HrefOf, heading, link, linkList, list, phrases, serialise, text } from "./markdown";

export type Addresses = { readonly page: HrefOf; readonly source: (reference: Reference) => string };

/** An article with its citations as footnotes. */
export function articleMarkdown(article: ArticleView, to: Addresses, withBacklinks: boolean): string {
  const { title, aliases, blocks, related, references } = article;
  const backlinks = withBacklinks ? article.backlinks : [];
  return serialise([
    heading(1, title),
    ...(aliases.length > 0
      ? [
          {
            type: "paragraph",
            children: [{ type: "emphasis", children: [text(`Also called ${aliases.join(", ")}.`)] }],
          } satisfies RootContent,
        ]
      : []),
    ...blocks.map((block) => blockNode(block, to.page)),
    ...(related.length > 0 ? [heading(2, relatedHeading(article.type)), linkList(related, to.page, () => "")] : []),
    ...(backlinks.length > 0
      ? [heading(2, "Linked from"), linkList(backlinks, to.page, ({ sentence }) => sentence)]
      : []),
    ...references.map((reference) => footnote(reference, to)),
  ]);
}

/** A topic's overview: its paragraphs, and the footnotes that go at the end of the file. */
export function overviewNodes(
  { blocks, references }: ArticlePage,
  to: Addresses,
): { text: RootContent[]; notes: RootContent[] } {
  return {
    text: blocks.map((block) => blockNode(block, to.page)),
    notes: references.map((reference) => footnote(reference, to)),
  };
}

function blockNode(block: PageBlock, hrefOf: HrefOf): RootContent {
  if (block.kind === "heading") return heading(block.level, block.text);
  if (block.kind === "notice")
    return { type: "paragraph", children: [{ type: "emphasis", children: [text(block.text)] }] };
  if (block.kind === "table") return tableNode(block.lines, hrefOf);
  const lines = block.lines.map((line) => linePhrases(line, hrefOf));
  if (block.kind === "note") return { type: "blockquote", children: [{ type: "paragraph", children: lines.flat() }] };
  if (block.kind === "paragraph" || block.kind === "rewrite") {
    return { type: "paragraph", children: lines.flatMap((line, index) => (index > 0 ? [text(" "), ...line] : line)) };
  }
  if (block.kind !== "dispute") return list(lines, block.kind === "steps");
  const caption: PhrasingContent = { type: "strong", children: [text("Sources disagree")] };
  return { type: "blockquote", children: [{ type: "paragraph", children: [caption] }, list(lines)] };
}

/** A row's citations follow its last cell. */
function tableNode(lines: readonly Line[], hrefOf: HrefOf): RootContent {
  const header = (lines[0]?.cells ?? []).map(({ column }) => phrases(toRuns(column)));
  const body = lines.map(({ cells = [], ...line }) =>
    cells.map(({ runs }, at) =>
      at < cells.length - 1 ? phrases(runs, hrefOf) : linePhrases({ ...line, runs }, hrefOf),
    ),
  );
  return {
    type: "table",
    children: [header, ...body].map((row) => ({
      type: "tableRow",
      children: row.map((children) => ({ type: "tableCell", children })),
    })),
  };
}

function linePhrases(
  { label, runs, reason, note, superseded, home, successor, cites }: Line,
  hrefOf: HrefOf,
): PhrasingContent[] {
  const said = [...phrases(runs, hrefOf), ...(reason.length > 0 ? [text(" Why: "), ...phrases(reason, hrefOf)] : [])];
  const aside = [
    ...(home ? [link(home.title, hrefOf(home))] : []),
    ...(note ? [text(home ? ` · ${note}` : note)] : []),
    ...(successor ? [text(" · see "), link(successor.title, hrefOf(successor))] : []),
  ];
  return [
    ...(label.length > 0
      ? [{ type: "strong", children: [...phrases(label, hrefOf), text(":")] } as const, text(" ")]
      : []),
    ...(superseded ? [{ type: "delete", children: said } as const] : said),
    ...cites.map((number): PhrasingContent => ({ type: "footnoteReference", identifier: String(number) })),
    ...(aside.length > 0 ? [text(" — "), ...aside] : []),
  ] as PhrasingContent[];
}

function footnote(reference: Reference, to: Addresses): RootContent {
  const { number, excerpt, speaker, sourceName, date, place } = reference;
  const children = [
    ...phrases(toRuns(`“${excerpt}” — ${speaker ? `${speaker}, ` : ""}`)),
    link(sourceName, to.source(reference)),
    text(`, ${[describePlace(place), formatDay(date)].filter(Boolean).join(", ")}`),
  ];
  return { type: "footnoteDefinition", identifier: String(number), children: [{ type: "paragraph", children }] };
}
