import { pageOf, Share } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { shareRoute, withUrl } from "@/app/api/_http/share-route";
import { PageRequest } from "@/lib/base/pages";
import { listShares } from "@/lib/wiki/share/list-shares";

export const GET = spaceRoute(
  "share:write",
  { summary: "List the public links", query: PageRequest, reply: pageOf(Share) },
  async ({ grant, query, request }) => {
    const { items, nextCursor } = await listShares(grant, query);
    return Response.json({ items: items.map((share) => withUrl(request, share)), nextCursor });
  },
);

export const POST = shareRoute("the whole wiki", () => ({}));
