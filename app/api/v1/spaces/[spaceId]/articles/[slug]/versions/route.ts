import { pageOf, Version } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { PageRequest } from "@/lib/base/pages";
import { listVersions } from "@/lib/wiki/edit/history";

export const GET = spaceRoute(
  "read",
  { summary: "List an article's versions, the latest first", query: PageRequest, reply: pageOf(Version) },
  async ({ grant, params, query }) => Response.json(await listVersions(grant, params.slug, query)),
);
