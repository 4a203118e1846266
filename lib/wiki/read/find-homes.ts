import type { Grant } from "@/lib/access/authorize";
import { db } from "@/lib/platform/db";
import type { PageLink } from "./page";

export type Homes = Record<string, PageLink | undefined>;

/** The pages that these claims, subjects and people are on. */
export async function findHomes({ spaceId }: Grant<"read">, ids: readonly string[]): Promise<Homes> {
  const rows = await db().$queryRaw<(PageLink & { id: string })[]>`
    SELECT home.id, a.slug, a.title, a.type FROM (
      SELECT id, id AS "articleId" FROM unnest(${ids}::text[]) id
      UNION ALL SELECT "subjectId", "articleId" FROM "SubjectHome" WHERE "spaceId" = ${spaceId} AND "subjectId" = ANY(${ids}::text[])
      UNION ALL SELECT "claimId", "articleId" FROM "Placement" WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${ids}::text[])
    ) home JOIN "Article" a ON a."spaceId" = ${spaceId} AND a.id = home."articleId" AND a.published`;
  return Object.fromEntries(rows.map(({ id, ...page }) => [id, page]));
}
