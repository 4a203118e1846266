import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { changeRole, RoleChange, removeMember } from "@/lib/access/members";

export const PATCH = spaceRoute(
  "member:write",
  { summary: "Change a member's role", body: RoleChange },
  async ({ grant, params, request }) => Response.json(await changeRole(grant, params.id, await readJson(request))),
);

export const DELETE = spaceRoute("member:write", { summary: "Remove a member", status: 204 }, ({ grant, params }) =>
  removeMember(grant, params.id).then(noContent),
);
