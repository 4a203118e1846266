import type { Grant } from "@/lib/access/authorize";
import { db } from "@/lib/platform/db";
import type { Content } from "../content";
import { layOutPage } from "./lay-out-page";
import type { ArticlePage, PageLink } from "./page";

/** A topic's overview, linked to its articles. Null where there is none, or while what it rests on may have changed. */
export async function findOverview(
  { spaceId }: Grant<"read">,
  topicSlug: string,
  entries: readonly PageLink[],
): Promise<ArticlePage | null> {
  const [found] = await db().$queryRaw<{ content: Content }[]>`
    SELECT content FROM "Overview" o WHERE "spaceId" = ${spaceId} AND "topicSlug" = ${topicSlug} AND NOT due AND NOT EXISTS (
      SELECT 1 FROM "Source" s WHERE s."spaceId" = o."spaceId" AND s.id = ANY(o."sourceIds") AND s."withdrawnAt" IS NOT NULL)`;
  const targets = entries.map(({ slug, title, type, summary }) => ({ id: slug, slug, title, type, summary }));
  return found ? layOutPage(found.content, targets) : null;
}
