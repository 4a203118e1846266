import { spaceRoute } from "@/app/api/_http/route";
import { getSpending } from "@/lib/sources/budget/get-spending";

export const GET = spaceRoute("read", { summary: "Read spending by day, stage and source" }, async ({ grant }) =>
  Response.json(await getSpending(grant)),
);
