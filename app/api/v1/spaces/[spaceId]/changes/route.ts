import { spaceRoute } from "@/app/api/_http/route";
import { PageRequest } from "@/lib/base/pages";
import { listChanges } from "@/lib/wiki/report/list-changes";

export const GET = spaceRoute(
  "read",
  { summary: "List what each upload changed", query: PageRequest },
  async ({ grant, query }) => Response.json(await listChanges(grant, query)),
);
