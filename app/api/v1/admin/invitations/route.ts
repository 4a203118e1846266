import { INVITING, invite } from "@/app/api/_http/invite";
import { adminRoute } from "@/app/api/_http/route";

export const POST = adminRoute({ summary: "Invite someone to make an account", ...INVITING }, ({ admin, request }) =>
  invite(admin, request),
);
