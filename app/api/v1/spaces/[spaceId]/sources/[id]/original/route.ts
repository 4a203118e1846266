import contentDisposition from "content-disposition";
import { spaceRoute } from "@/app/api/_http/route";
import { getOriginal } from "@/lib/sources/get-original";

export const GET = spaceRoute(
  "read",
  { summary: "Download a source's file", media: "application/octet-stream" },
  async ({ grant, params }) => {
    const { name, bytes } = await getOriginal(grant, params.id);
    // Never its own type, so that no browser runs an uploaded page as one of Ibid's.
    const disposition = contentDisposition(name, { fallback: name.replace(/[^ -~]/g, "_") });
    return new Response(bytes, {
      headers: { "content-type": "application/octet-stream", "content-disposition": disposition },
    });
  },
);
