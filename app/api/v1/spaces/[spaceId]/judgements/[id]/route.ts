import { noContent, spaceRoute } from "@/app/api/_http/route";
import { retractJudgement } from "@/lib/truth/review/judge-claims";

export const DELETE = spaceRoute(
  "truth:write",
  { summary: "Take back a person's judgement", status: 204 },
  ({ grant, params }) => retractJudgement(grant, params.id).then(noContent),
);
