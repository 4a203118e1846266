import { readJson } from "@/app/api/_http/read-body";
import { Space } from "@/app/api/_http/replies";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { deleteSpace, SpaceDeletion } from "@/lib/access/delete-space";
import { getSpace, renameSpace, SpaceName } from "@/lib/access/spaces";

export const GET = spaceRoute("read", { summary: "Read a space", reply: Space }, async ({ grant }) =>
  Response.json(await getSpace(grant)),
);

export const PATCH = spaceRoute(
  "space:write",
  { summary: "Rename a space", body: SpaceName, reply: Space },
  async ({ grant, request }) => Response.json(await renameSpace(grant, await readJson(request))),
);

export const DELETE = spaceRoute(
  "space:write",
  { summary: "Delete a space with everything in it", body: SpaceDeletion, status: 204 },
  async ({ grant, request }) => deleteSpace(grant, await readJson(request)).then(noContent),
);
