import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { judgeClaims, NewJudgement } from "@/lib/truth/review/judge-claims";

export const POST = spaceRoute(
  "truth:write",
  { summary: "Say how two claims stand to each other", body: NewJudgement, status: 204 },
  async ({ grant, request }) => judgeClaims(grant, await readJson(request)).then(noContent),
);
