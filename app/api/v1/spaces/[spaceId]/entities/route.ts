import { Entity, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { EntityQuery, listEntities } from "@/lib/truth/identity/read-entities";

export const GET = spaceRoute(
  "read",
  { summary: "List entities", query: EntityQuery, reply: pageOf(Entity) },
  async ({ grant, query }) => Response.json(await listEntities(grant, query)),
);
