import { readUploads, UPLOADS } from "@/app/api/_http/read-uploads";
import { pageOf, Receipts, Source } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { PageRequest } from "@/lib/base/pages";
import { receiveSources } from "@/lib/sources/receive-sources";
import { listSources } from "@/lib/sources/view-sources";

export const GET = spaceRoute(
  "read",
  { summary: "List the sources", query: PageRequest, reply: pageOf(Source) },
  async ({ grant, query }) => {
    return Response.json(await listSources(grant, query));
  },
);

export const POST = spaceRoute(
  "source:write",
  { summary: "Add files, text or a web page", ...UPLOADS, limit: "upload", status: 202, reply: Receipts },
  async ({ grant, request }) => {
    return Response.json({ items: await receiveSources(grant, await readUploads(request)) }, { status: 202 });
  },
);
