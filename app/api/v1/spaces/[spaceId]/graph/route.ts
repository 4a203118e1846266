import { z } from "zod";
import { spaceRoute } from "@/app/api/_http/route";
import { getGraph } from "@/lib/wiki/graph/get-graph";

const Centre = z.object({ around: z.string().optional().describe("An article's slug.") });

export const GET = spaceRoute(
  "read",
  { summary: "Lay out the graph of articles", query: Centre },
  async ({ grant, query }) => Response.json(await getGraph(grant, query.around)),
);
