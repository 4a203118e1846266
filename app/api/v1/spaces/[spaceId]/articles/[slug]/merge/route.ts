import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { Merger, mergeArticle } from "@/lib/wiki/edit/arrange-article";

export const POST = spaceRoute(
  "truth:write",
  { summary: "Merge an article into another", body: Merger, status: 204 },
  async ({ grant, params, request }) => mergeArticle(grant, params.slug, await readJson(request)).then(noContent),
);
