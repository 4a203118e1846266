import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { Choice, reopenDispute, ruleOnDispute } from "@/lib/truth/review/rule-on-dispute";

export const PUT = spaceRoute(
  "truth:write",
  { summary: "Rule on a dispute", body: Choice, status: 204 },
  async ({ grant, params, request }) => ruleOnDispute(grant, params.id, await readJson(request)).then(noContent),
);

export const DELETE = spaceRoute("truth:write", { summary: "Reopen a dispute", status: 204 }, ({ grant, params }) =>
  reopenDispute(grant, params.id).then(noContent),
);
