import { Receipts } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { addExample } from "@/lib/sources/add-example";

export const POST = spaceRoute(
  "source:write",
  { summary: "Add the example notes", limit: "upload", status: 202, reply: Receipts },
  async ({ grant }) => {
    return Response.json({ items: await addExample(grant) }, { status: 202 });
  },
);
