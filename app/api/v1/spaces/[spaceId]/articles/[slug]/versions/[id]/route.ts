import { Version } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { getVersion } from "@/lib/wiki/edit/history";

export const GET = spaceRoute(
  "read",
  { summary: "Show how a version differs from the one before", reply: Version },
  async ({ grant, params }) => Response.json(await getVersion(grant, params.slug, params.id)),
);
