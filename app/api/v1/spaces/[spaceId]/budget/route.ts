import { readJson } from "@/app/api/_http/read-body";
import { spaceRoute } from "@/app/api/_http/route";
import { upgradeAffordable } from "@/lib/claims/plan/held-sources";
import { getSpending } from "@/lib/sources/budget/get-spending";
import { NewBudget, setBudget } from "@/lib/sources/budget/set-budget";

export const PUT = spaceRoute(
  "space:write",
  { summary: "Set the daily budget", body: NewBudget },
  async ({ grant, request }) => {
    await setBudget(grant, await readJson(request));
    await upgradeAffordable(grant.spaceId);
    return Response.json(await getSpending(grant));
  },
);
