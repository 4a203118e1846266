import { spaceRoute } from "@/app/api/_http/route";
import { getText } from "@/lib/documents/read-documents";

export const GET = spaceRoute(
  "read",
  { summary: "Read a source's text", media: "text/markdown" },
  async ({ grant, params }) => {
    const { text } = await getText(grant, params.id);
    return new Response(text, { headers: { "content-type": "text/markdown; charset=utf-8" } });
  },
);
