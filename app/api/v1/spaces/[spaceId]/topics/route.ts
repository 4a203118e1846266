import { z } from "zod";
import { pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { listTopicNames } from "@/lib/wiki/read/list-articles";

const reply = pageOf(z.looseObject({ slug: z.string(), title: z.string(), size: z.int() }));

export const GET = spaceRoute("read", { summary: "List the topics", reply }, async ({ grant }) =>
  Response.json({ items: await listTopicNames(grant), nextCursor: null }),
);
