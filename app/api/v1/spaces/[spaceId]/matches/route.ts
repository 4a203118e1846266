import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { Judgement, judgeMatch } from "@/lib/truth/identity/judge-match";

export const POST = spaceRoute(
  "truth:write",
  { summary: "Say whether two entities are one", body: Judgement, status: 204 },
  async ({ grant, request }) => judgeMatch(grant, await readJson(request)).then(noContent),
);
