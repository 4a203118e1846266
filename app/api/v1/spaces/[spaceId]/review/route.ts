import { z } from "zod";
import { spaceRoute } from "@/app/api/_http/route";
import { listReview } from "@/lib/truth/review/list-review";

const Query = z.object({ decided: z.stringbool("must be true or false").default(false) });

export const GET = spaceRoute(
  "read",
  { summary: "List disputes and possible duplicates", query: Query },
  async ({ grant, query }) => Response.json(await listReview(grant, query.decided)),
);
