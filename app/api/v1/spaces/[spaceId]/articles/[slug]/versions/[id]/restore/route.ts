import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { Restoration, restoreVersion } from "@/lib/wiki/edit/history";

export const POST = spaceRoute(
  "wiki:write",
  { summary: "Restore a version's text and notes", body: Restoration, status: 204 },
  async ({ grant, params, request }) =>
    restoreVersion(grant, params.slug, params.id, await readJson(request)).then(noContent),
);
