import { Status } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { getStatus } from "@/lib/sources/get-status";

export const GET = spaceRoute(
  "read",
  { summary: "Whether all work is done, and what it used", reply: Status },
  async ({ grant }) => Response.json(await getStatus(grant)),
);
