import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { listPredicates, PredicateChange, setPredicate } from "@/lib/truth/predicate-settings";

export const GET = spaceRoute("read", { summary: "List predicates" }, async ({ grant }) =>
  Response.json({ items: await listPredicates(grant), nextCursor: null }),
);

export const PATCH = spaceRoute(
  "truth:write",
  { summary: "Change how a predicate is settled", body: PredicateChange, status: 204 },
  async ({ grant, request }) => setPredicate(grant, await readJson(request)).then(noContent),
);
