import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { Heir, handOver } from "@/lib/access/members";

export const PUT = spaceRoute(
  "space:write",
  { summary: "Hand the space over to a member", body: Heir, status: 204 },
  async ({ grant, request }) => handOver(grant, await readJson(request)).then(noContent),
);
