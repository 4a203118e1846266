import { readJson } from "@/app/api/_http/read-body";
import { Source } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { correctClaim, Words } from "@/lib/truth/review/correct-claim";

export const POST = spaceRoute(
  "source:write",
  { summary: "Correct a claim", limit: "upload", body: Words, status: 202, reply: Source },
  async ({ grant, params, request }) => {
    return Response.json(await correctClaim(grant, params.id, await readJson(request)), { status: 202 });
  },
);
