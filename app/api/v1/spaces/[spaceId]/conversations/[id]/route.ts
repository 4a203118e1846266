import { pageOf, Turn } from "@/app/api/_http/replies";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { deleteConversation, getConversation } from "@/lib/search/ask/conversations";

export const GET = spaceRoute(
  "read",
  { summary: "Read a conversation of yours", reply: pageOf(Turn) },
  async ({ grant, params }) => Response.json({ items: await getConversation(grant, params.id), nextCursor: null }),
);

export const DELETE = spaceRoute(
  "conversation:write",
  { summary: "Delete a conversation of yours", status: 204 },
  ({ grant, params }) => deleteConversation(grant, params.id).then(noContent),
);
