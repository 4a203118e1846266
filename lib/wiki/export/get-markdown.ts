import type { Grant } from "@/lib/access/authorize";
import { addressOf } from "@/lib/base/addresses";
import type { Place } from "@/lib/base/places";
import type { Citation } from "../content";
import { type ArticleView, getArticle, getArticleHead } from "../read/get-article";
import { measureArticles, readWhole } from "../read-whole";
import { articleMarkdown } from "./article-markdown";
import type { Addresses } from "./markdown";

type Quoted = Pick<Citation, "sourceId" | "quote" | "start" | "end"> & {
  readonly claimId: string;
  readonly place: Place | null;
};

export type MarkdownArticle = Pick<
  ArticleView,
  "slug" | "title" | "aliases" | "entityId" | "type" | "summary" | "topic" | "version" | "links"
> & { readonly markdown: string; readonly citations: Quoted[] };

/** `origin` goes before the address of each link. */
type Terms = { readonly asOf?: string; readonly origin?: string };

/** A whole article as Markdown, whose links lead into the web app. */
export async function getMarkdown(grant: Grant<"read">, slug: string, terms: Terms): Promise<MarkdownArticle> {
  const size = await measureArticles(grant, [await getArticleHead(grant, slug)]);
  return readWhole("writeMarkdown", writeMarkdown, size, grant, slug, terms);
}

export async function writeMarkdown(
  grant: Grant<"read">,
  address: string,
  { asOf, origin = "" }: Terms,
): Promise<MarkdownArticle> {
  const article = await getArticle(grant, address, asOf);
  const { slug, title, aliases, entityId, type, summary, topic, version, links } = article;
  const addresses: Addresses = {
    page: (page) => origin + addressOf.article(grant.spaceId, page.slug),
    source: (reference) => origin + addressOf.passage(grant.spaceId, reference),
    picture: ({ src }) => origin + src,
  };
  const markdown = articleMarkdown(article, addresses, false);
  const citations = article.citations.map(({ claimId, sourceId, quote, start, end, place = null }) => ({
    claimId,
    sourceId,
    quote,
    start,
    end,
    place,
  }));
  return { slug, title, aliases, entityId, type, summary, topic, version, links, markdown, citations };
}
