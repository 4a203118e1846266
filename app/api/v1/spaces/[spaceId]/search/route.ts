import { Hit, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { SearchQuery, searchSpace } from "@/lib/search/search-space";

export const GET = spaceRoute(
  "read",
  { summary: "Search", query: SearchQuery, reply: pageOf(Hit) },
  async ({ grant, query }) => {
    return Response.json({ items: await searchSpace(grant, query), nextCursor: null });
  },
);
