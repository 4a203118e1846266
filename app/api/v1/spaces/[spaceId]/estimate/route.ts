import { z } from "zod";
import { readJson } from "@/app/api/_http/read-body";
import { Estimate } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { parseInput } from "@/lib/base/parse-input";
import { answerQuote, quoteAwaiting } from "@/lib/claims/plan/held-sources";

const Which = z.object({ declined: z.union([z.boolean(), z.stringbool()]).default(false) });

const Answer = Which.extend({ approve: z.boolean() });

export const GET = spaceRoute(
  "read",
  { summary: "Estimate the sources that wait for approval", query: Which, reply: Estimate },
  async ({ grant, query }) => Response.json(await quoteAwaiting(grant, query.declined)),
);

export const POST = spaceRoute(
  "source:write",
  { summary: "Approve or decline the estimate", body: Answer, status: 202, reply: Estimate },
  async ({ grant, request }) => {
    const { approve, declined } = parseInput(Answer, await readJson(request));
    const quote = await quoteAwaiting(grant, declined);
    await answerQuote(grant, approve, declined);
    return Response.json(quote, { status: 202 });
  },
);
