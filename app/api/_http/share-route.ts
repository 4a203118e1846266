import { publicOrigin } from "@/app/_auth/public-origin";
import { createShare, ShareTerms, type Subject } from "@/lib/wiki/share/create-share";
import type { Route } from "./about";
import { readOptions } from "./read-body";
import { Share } from "./replies";
import { spaceRoute } from "./route";

export function withUrl<T extends { path: string }>(
  request: Request,
  { path, ...link }: T,
): Omit<T, "path"> & { url: string } {
  return { ...link, url: publicOrigin(request.headers) + path };
}

/** Makes a public link to whatever `subjectOf` finds in the route's address. */
export function shareRoute(what: string, subjectOf: (slug: string) => Subject): Route {
  return spaceRoute(
    "share:write",
    { summary: `Share ${what} by a public link`, body: ShareTerms, status: 201, reply: Share },
    async ({ grant, params, request }) => {
      const share = await createShare(grant, subjectOf(params.slug), await readOptions(request));
      return Response.json(withUrl(request, share), { status: 201 });
    },
  );
}
