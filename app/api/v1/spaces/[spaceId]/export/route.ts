import { spaceRoute } from "@/app/api/_http/route";
import { zipWiki } from "@/lib/wiki/export/zip-wiki";

export const GET = spaceRoute(
  "read",
  { summary: "Download the Markdown wiki", media: "application/zip" },
  async ({ grant }) => {
    const headers = { "content-type": "application/zip", "content-disposition": 'attachment; filename="wiki.zip"' };
    return new Response(zipWiki(grant), { headers });
  },
);
