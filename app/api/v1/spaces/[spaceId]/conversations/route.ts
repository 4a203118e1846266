import { z } from "zod";
import { pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { PageRequest } from "@/lib/base/pages";
import { listConversations } from "@/lib/search/ask/conversations";

const Entry = z.looseObject({ id: z.string(), title: z.string(), askedAt: z.string() });

export const GET = spaceRoute(
  "read",
  { summary: "List your conversations", query: PageRequest, reply: pageOf(Entry) },
  async ({ grant, query }) => Response.json(await listConversations(grant, query)),
);
