import { Estimate } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { quoteOutdated, reprocess } from "@/lib/claims/plan/reprocess";

export const GET = spaceRoute(
  "read",
  { summary: "Estimate reading the outdated sources again", reply: Estimate },
  async ({ grant }) => Response.json(await quoteOutdated(grant)),
);

export const POST = spaceRoute(
  "source:write",
  { summary: "Read the outdated sources again", status: 202, reply: Estimate },
  async ({ grant }) => {
    const quote = await quoteOutdated(grant);
    await reprocess(grant);
    return Response.json(quote, { status: 202 });
  },
);
