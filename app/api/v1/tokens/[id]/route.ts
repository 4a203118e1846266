import { noContent, userRoute } from "@/app/api/_http/route";
import { wholeAccountOf } from "@/lib/access/authorize";
import { revokeToken } from "@/lib/access/tokens";
import { AppError } from "@/lib/base/errors";

export const DELETE = userRoute({ summary: "Revoke a token", status: 204 }, async ({ identify, params }) => {
  if (await revokeToken(wholeAccountOf(await identify()), params.id)) return noContent();
  throw new AppError("not_found", "There is no such token.");
});
