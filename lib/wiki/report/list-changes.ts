import type { Grant } from "@/lib/access/authorize";
import { type Page, type PageRequest, toPage } from "@/lib/base/pages";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { db } from "@/lib/platform/db";
import type { PageLink } from "../read/page";

const SHOWN = 12;

/** What one upload has done to the wiki, as things stand now. */
export type Changes = {
  readonly id: string;
  readonly at: Date;
  readonly by: string | null;
  readonly sourceCount: number;
  readonly sources: { id: string; name: string }[];
  readonly claims: number;
  readonly disputed: number;
  readonly pageCount: number;
  /** `isNew` where no earlier upload has a claim on it. */
  readonly pages: (PageLink & { claims: number; isNew: boolean })[];
  readonly replaced: { claimId: string; before: string; after: string }[];
};

/** The latest first. What one person sent with no pause of this length is one upload. */
const PAUSE = "2 minutes";

export async function listChanges({ spaceId }: Grant<"read">, page: PageRequest): Promise<Page<Changes>> {
  const rows = await db().$queryRaw<Changes[]>`
    WITH marked AS (
      SELECT id, name, "addedById", "createdAt",
        coalesce("createdAt" - lag("createdAt") OVER (PARTITION BY "addedById" ORDER BY "createdAt", id) > ${PAUSE}::interval, true) AS opens
      FROM "Source" WHERE "spaceId" = ${spaceId} AND "withdrawnAt" IS NULL AND refusal IS NULL
    ), uploads AS (
      SELECT min(id COLLATE "C") AS id, min("createdAt") AS at, "addedById", array_agg(id ORDER BY name) AS ids
      FROM (SELECT *, count(*) FILTER (WHERE opens) OVER (PARTITION BY "addedById" ORDER BY "createdAt", id) AS run FROM marked) runs
      GROUP BY "addedById", run HAVING ${page.cursor} = '' OR min(id COLLATE "C") < ${page.cursor}
      ORDER BY 1 DESC LIMIT ${page.limit + 1})
    SELECT u.id, u.at, (SELECT name FROM "User" WHERE id = u."addedById") AS by, cardinality(u.ids) AS "sourceCount",
      (SELECT json_agg(json_build_object('id', id, 'name', name) ORDER BY name) FROM marked WHERE id = ANY(u.ids[1:${SHOWN}])) AS sources, done.*
    FROM uploads u, LATERAL (
      WITH own AS MATERIALIZED (
        SELECT DISTINCT ON (e."claimId") e."claimId", e.wording->>'text' AS text FROM ${LIVE_EVIDENCE} e
        WHERE e."spaceId" = ${spaceId} AND e."sourceId" = ANY(u.ids) ORDER BY e."claimId", e.start
      ), homes AS (
        SELECT a.id, a.slug, a.title, a.type, count(*)::int AS claims FROM own
        JOIN "Placement" p ON p."spaceId" = ${spaceId} AND p."claimId" = own."claimId"
        JOIN "Article" a ON a."spaceId" = p."spaceId" AND a.id = p."articleId" AND a.published GROUP BY 1, 2, 3, 4)
      SELECT (SELECT count(*)::int FROM own) AS claims, (SELECT count(*)::int FROM homes) AS "pageCount",
        (SELECT count(*)::int FROM own JOIN "Standing" t ON t."spaceId" = ${spaceId} AND t."claimId" = own."claimId" AND t.status = 'disputed') AS disputed,
        (SELECT coalesce(json_agg(busiest), '[]') FROM (
          SELECT slug, title, type, claims, NOT EXISTS (
            SELECT 1 FROM "Placement" p JOIN "Evidence" e USING ("spaceId", "claimId") JOIN marked s ON s.id = e."sourceId"
            WHERE p."spaceId" = ${spaceId} AND p."articleId" = top.id AND s."createdAt" < u.at) AS "isNew"
          FROM (SELECT * FROM homes ORDER BY claims DESC, slug LIMIT ${SHOWN}) top) busiest) AS pages,
        (SELECT coalesce(json_agg(ended), '[]') FROM (
          SELECT DISTINCT ON (t."claimId") t."claimId", old.wording->>'text' AS before, own.text AS after FROM own
          JOIN "Standing" t ON t."spaceId" = ${spaceId} AND t."supersededBy" = own."claimId" AND t.status = 'superseded' AND t.progress IS NULL
          JOIN ${LIVE_EVIDENCE} old ON old."spaceId" = t."spaceId" AND old."claimId" = t."claimId"
          ORDER BY t."claimId", old.start LIMIT ${SHOWN}) ended) AS replaced) done
    ORDER BY u.id DESC`;
  return toPage(rows, page, ({ id }) => id);
}
