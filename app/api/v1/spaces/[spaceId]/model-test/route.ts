import { spaceRoute } from "@/app/api/_http/route";
import { tryModel } from "@/lib/claims/model/try-model";

export const POST = spaceRoute(
  "space:write",
  { limit: "ask", summary: "Have the model read a sample note" },
  async ({ grant }) => Response.json(await tryModel(grant)),
);
