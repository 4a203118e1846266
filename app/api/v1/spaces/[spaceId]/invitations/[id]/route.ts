import { noContent, spaceRoute } from "@/app/api/_http/route";
import { revokeInvitation } from "@/lib/access/invitations";

export const DELETE = spaceRoute(
  "member:write",
  { summary: "Revoke an invitation", status: 204 },
  ({ grant, params }) => revokeInvitation(grant, params.id).then(noContent),
);
