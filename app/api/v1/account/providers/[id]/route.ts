import { accountRoute, noContent } from "@/app/api/_http/route";
import { disconnectProvider } from "@/lib/access/identities";

export const DELETE = accountRoute({ summary: "Disconnect a way to sign in", status: 204 }, ({ userId, params }) =>
  disconnectProvider(userId, params.id).then(noContent),
);
