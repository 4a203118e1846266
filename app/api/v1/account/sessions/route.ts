import { accountRoute, noContent } from "@/app/api/_http/route";
import { revokeOtherSessions } from "@/lib/access/sessions";

export const DELETE = accountRoute({ summary: "Sign out every other browser", status: 204 }, ({ userId, sessionId }) =>
  revokeOtherSessions(userId, sessionId).then(noContent),
);
