import { Entity } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { getEntity } from "@/lib/truth/identity/read-entities";

export const GET = spaceRoute("read", { summary: "Read an entity", reply: Entity }, async ({ grant, params }) =>
  Response.json(await getEntity(grant, params.id)),
);
