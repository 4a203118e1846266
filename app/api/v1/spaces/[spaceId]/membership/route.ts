import { noContent, spaceRoute } from "@/app/api/_http/route";
import { leaveSpace } from "@/lib/access/members";

export const DELETE = spaceRoute("space:leave", { summary: "Leave a space", status: 204 }, ({ grant }) =>
  leaveSpace(grant).then(noContent),
);
