import { z } from "zod";
import { publicOrigin } from "@/app/_auth/public-origin";
import { readJson } from "@/app/api/_http/read-body";
import { Article } from "@/app/api/_http/replies";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { addressOf } from "@/lib/base/addresses";
import { AsOf } from "@/lib/truth/list-claims";
import { Arrangement, arrangeArticle } from "@/lib/wiki/edit/arrange-article";
import { type Addresses, articleMarkdown } from "@/lib/wiki/export/article-markdown";
import { getArticle } from "@/lib/wiki/read/get-article";

const When = z.object({ asOf: AsOf.optional() });

export const GET = spaceRoute(
  "read",
  { summary: "Read an article", query: When, reply: Article },
  async ({ grant, params, query, request }) => {
    const { spaceId } = grant;
    const article = await getArticle(grant, params.slug, query.asOf);
    const { slug, title, aliases, entityId, type, summary, topic, version, links } = article;
    const addresses: Addresses = {
      page: (page) => addressOf.article(spaceId, page.slug),
      source: (reference) => addressOf.passage(spaceId, reference),
    };
    return Response.json({
      ...{ slug, title, aliases, entityId, type, summary, topic, version, links },
      markdown: articleMarkdown(article, addresses, false),
      url: publicOrigin(request.headers) + addressOf.article(spaceId, slug),
      citations: article.citations.map(({ claimId, sourceId, quote, start, end, place = null }) => ({
        claimId,
        sourceId,
        quote,
        start,
        end,
        place,
      })),
    });
  },
);

export const PATCH = spaceRoute(
  "wiki:write",
  { summary: "Rename an article, or move it to a topic", body: Arrangement, status: 204 },
  async ({ grant, params, request }) => arrangeArticle(grant, params.slug, await readJson(request)).then(noContent),
);
