import type { Grant } from "@/lib/access/authorize";
import { getSource } from "@/lib/sources/view-sources";
import type { Route } from "./about";
import { Source } from "./replies";
import { spaceRoute } from "./route";

/** A route that sets something going for one source, and answers with the source. */
export function sourceCommand(
  summary: string,
  command: (grant: Grant<"source:write">, id: string) => Promise<void>,
): Route {
  return spaceRoute("source:write", { summary, status: 202, reply: Source }, async ({ grant, params }) => {
    await command(grant, params.id);
    return Response.json(await getSource(grant, params.id), { status: 202 });
  });
}
