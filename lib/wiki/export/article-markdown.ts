import { formatDay } from "@/lib/base/format";
import { describePlace } from "@/lib/base/places";
import { writeLine } from "@/lib/documents/markdown/write";
import type { ArticleView } from "../read/get-article";
import { type Reference, relatedHeading } from "../read/page";
import { blockMarkdown } from "./block-markdown";
import { type Addresses, heading, italics, joinBlocks, linkList, words } from "./markdown";

/** An article with its citations as footnotes. */
export function articleMarkdown(article: ArticleView, to: Addresses, withBacklinks: boolean): string {
  const { title, aliases, blocks, related, references } = article;
  const backlinks = withBacklinks ? article.backlinks : [];
  return joinBlocks([
    heading(1, title),
    aliases.length > 0 ? italics(`Also called ${aliases.join(", ")}.`) : "",
    ...blocks.map((block) => blockMarkdown(block, to)),
    ...(related.length > 0 ? [heading(2, relatedHeading(article.type)), linkList(related, to.page, () => "")] : []),
    ...(backlinks.length > 0
      ? [heading(2, "Linked from"), linkList(backlinks, to.page, ({ sentence }) => sentence)]
      : []),
    ...references.map((reference) => footnote(reference, to)),
  ]);
}

export function footnote(reference: Reference, to: Addresses): string {
  const { number, excerpt, speaker, sourceName, date, place, isQuoted } = reference;
  const note = writeLine([
    ...words(isQuoted ? "As written in " : `“${excerpt}” — ${speaker ? `${speaker}, ` : ""}`),
    ...words(sourceName, to.source(reference)),
    { text: `, ${[describePlace(place), formatDay(date)].filter(Boolean).join(", ")}` },
  ]);
  return `[^${number}]: ${note}`;
}
