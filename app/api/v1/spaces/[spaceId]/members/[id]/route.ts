import { noContent, spaceRoute } from "@/app/api/_http/route";
import { removeMember } from "@/lib/access/members";

export const DELETE = spaceRoute("member:write", { summary: "Remove a member", status: 204 }, ({ grant, params }) =>
  removeMember(grant, params.id).then(noContent),
);
