import { Claim, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { ClaimQuery, listClaims } from "@/lib/truth/list-claims";

export const GET = spaceRoute(
  "read",
  { summary: "List claims", query: ClaimQuery, reply: pageOf(Claim) },
  async ({ grant, query }) => {
    return Response.json(await listClaims(grant, query));
  },
);
