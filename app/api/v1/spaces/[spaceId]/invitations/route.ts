import { INVITING, invite } from "@/app/api/_http/invite";
import { Invitation, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { listInvitations } from "@/lib/access/invitations";

export const GET = spaceRoute(
  "member:write",
  { summary: "List the invitations that still work", reply: pageOf(Invitation) },
  async ({ grant }) => Response.json({ items: await listInvitations(grant), nextCursor: null }),
);

export const POST = spaceRoute(
  "member:write",
  { summary: "Make an invitation link", ...INVITING },
  ({ grant, request }) => invite(grant, request),
);
