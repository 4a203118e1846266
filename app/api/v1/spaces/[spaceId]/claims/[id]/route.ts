import { Claim } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { getClaim, listRelated } from "@/lib/truth/list-claims";

export const GET = spaceRoute(
  "read",
  { summary: "Read a claim, with those that bear on it", reply: Claim },
  async ({ grant, params }) => {
    const claim = await getClaim(grant, params.id);
    return Response.json({ ...claim, related: await listRelated(grant, claim) });
  },
);
