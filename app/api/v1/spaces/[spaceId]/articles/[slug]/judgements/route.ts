import { spaceRoute } from "@/app/api/_http/route";
import { listPageJudgements } from "@/lib/wiki/read/list-page-judgements";

export const GET = spaceRoute("read", { summary: "List the judgements behind an article" }, async ({ grant, params }) =>
  Response.json({ items: await listPageJudgements(grant, params.slug), nextCursor: null }),
);
