import { noContent, spaceRoute } from "@/app/api/_http/route";
import { revokeShare } from "@/lib/wiki/share/list-shares";

export const DELETE = spaceRoute("share:write", { summary: "Revoke a public link", status: 204 }, ({ grant, params }) =>
  revokeShare(grant, params.id).then(noContent),
);
