import { ArticleEntry, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { PageRequest } from "@/lib/base/pages";
import { listArticles } from "@/lib/wiki/read/list-articles";

export const GET = spaceRoute(
  "read",
  { summary: "List the articles", query: PageRequest, reply: pageOf(ArticleEntry) },
  async ({ grant, query }) => {
    return Response.json(await listArticles(grant, query));
  },
);
