import type { Grant } from "@/lib/access/authorize";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { db, Prisma } from "@/lib/platform/db";
import { countGaps, selectGaps } from "@/lib/sources/find-gaps";
import { findStall, type Stall } from "@/lib/sources/find-stall";
import { CHOSEN_GAPS, type Gap, type GapCounts } from "@/lib/sources/gaps";
import { viewSources } from "@/lib/sources/view-sources";
import { IS_RECORD } from "../is-record";
import type { PageLink } from "../read/page";

const SHOWN = 50;

/** The first few, and how many there are. */
export type Findings<T> = { readonly total: number; readonly items: T[] };
type OfSource = { sourceId: string; name: string };

export type Health = {
  /** Pages that refer to one that is gone. Readers see no link there. */
  readonly deadLinks: Findings<PageLink>;
  /** Pages that only their topic leads to. */
  readonly orphans: Findings<PageLink>;
  /** Sources that are not all in the wiki, though nobody chose that. */
  readonly unread: Findings<OfSource & { gap: Gap; reason: string }>;
  readonly gaps: GapCounts;
  readonly stall: Stall | null;
  readonly rejected: Findings<OfSource & { text: string; fault: string }>;
  /** Sources with no date, which can neither replace nor be replaced by date. */
  readonly undated: Findings<OfSource>;
  /** Sources with claims that the model failed to compare with the rest, so that a change may have gone unnoticed. */
  readonly uncompared: Findings<OfSource>;
  /** Pages with a part for which the model's draft failed its checks. */
  readonly plain: Findings<PageLink>;
  /** Pages with a pinned or rewritten part whose claims have changed since. */
  readonly overtaken: Findings<PageLink>;
  /** `text` is null while no source that counts makes the claim. */
  readonly hidden: Findings<PageLink & { editId: string; claimId: string; text: string | null }>;
};

async function find<T>(query: Prisma.Sql): Promise<Findings<T>> {
  const rows = await db().$queryRaw<{ total: number; item: T }[]>`
    SELECT count(*) OVER ()::int AS total, to_json(found) AS item FROM (${query}) found LIMIT ${SHOWN}`;
  return { total: rows[0]?.total ?? 0, items: rows.map(({ item }) => item) };
}

async function findUnread(spaceId: string): Promise<Health["unread"]> {
  const { total, items } = await find<OfSource & { gap: Gap }>(Prisma.sql`
    SELECT id AS "sourceId", name, gap FROM (${await selectGaps(db(), spaceId)}) gaps
    WHERE gap <> ALL(${CHOSEN_GAPS}::text[]) ORDER BY name`);
  const sources = await viewSources(db(), spaceId, { where: { id: { in: items.map(({ sourceId }) => sourceId) } } });
  const reasons = new Map(sources.map(({ id, reason }) => [id, reason]));
  return { total, items: items.map((item) => ({ ...item, reason: reasons.get(item.sourceId) ?? "" })) };
}

export async function getHealth(grant: Grant<"read">): Promise<Health> {
  const { spaceId } = grant;
  const pagesWith = (path: string): Prisma.Sql => Prisma.sql`
    SELECT slug, title, type FROM "Article" a
    JOIN "ArticleVersion" v ON v."spaceId" = a."spaceId" AND v."articleId" = a.id AND v.version = a.version
    WHERE a."spaceId" = ${spaceId} AND a.published AND v.content @? ${path}::jsonpath ORDER BY slug`;
  return {
    deadLinks: await find(Prisma.sql`
      SELECT DISTINCT a.slug, a.title, a.type FROM "Link" l
      JOIN "Article" a ON a."spaceId" = l."spaceId" AND a.id = l."fromId" AND a.published
      JOIN "Article" gone ON gone."spaceId" = l."spaceId" AND gone.id = l."toId" AND NOT gone.published
      WHERE l."spaceId" = ${spaceId} ORDER BY a.slug`),
    orphans: await find(Prisma.sql`
      SELECT slug, title, type FROM "Article" a WHERE "spaceId" = ${spaceId} AND published
        AND NOT ${IS_RECORD}
        AND NOT EXISTS (
          SELECT 1 FROM "Link" l JOIN "Article" o ON o."spaceId" = l."spaceId" AND o.id = l."fromId" AND o.published
          WHERE l."spaceId" = a."spaceId" AND l."toId" = a.id)
      ORDER BY slug`),
    unread: await findUnread(spaceId),
    gaps: await countGaps(grant),
    stall: await findStall(grant),
    rejected: await find(Prisma.sql`
      SELECT s.id AS "sourceId", s.name, one.text, one.fault FROM "Source" s
      JOIN "Extraction" x ON x."spaceId" = s."spaceId" AND x."sourceId" = s.id AND jsonb_typeof(x.rejected) = 'array',
      jsonb_to_recordset(x.rejected) one (text text, fault text)
      WHERE s."spaceId" = ${spaceId} AND s."withdrawnAt" IS NULL 
      UNION SELECT e."sourceId", e."sourceName", e.wording->>'text', 'the model, on a second look, found that its quote says otherwise'
      FROM "Comparison" c JOIN ${LIVE_EVIDENCE} e USING ("spaceId", "claimId") WHERE c."spaceId" = ${spaceId} AND c.misread
      ORDER BY 2, 3`),
    undated: await find(Prisma.sql`
      SELECT id AS "sourceId", name FROM "Source"
      WHERE "spaceId" = ${spaceId} AND date IS NULL AND "planId" IS NOT NULL AND stage = 'done'
        AND (format IS DISTINCT FROM 'picture' OR reason IS NULL) ORDER BY name`),
    uncompared: await find(Prisma.sql`
      SELECT DISTINCT e."sourceId", e."sourceName" AS name FROM "Comparison" c JOIN ${LIVE_EVIDENCE} e USING ("spaceId", "claimId")
      WHERE c."spaceId" = ${spaceId} AND c.state IN ('failed', 'refused') ORDER BY name`),
    plain: await find(pagesWith("$.sections[*] ? (@.plain == true)")),
    overtaken: await find(pagesWith("$.sections[*] ? (@.edit.changed == true)")),
    hidden: await find(Prisma.sql`
      SELECT a.slug, a.title, a.type, e.id AS "editId", e."claimIds"[1] AS "claimId", (
        SELECT v.wording->>'text' FROM ${LIVE_EVIDENCE} v WHERE v."spaceId" = e."spaceId" AND v."claimId" = e."claimIds"[1]
        ORDER BY v.start LIMIT 1) AS text
      FROM "Edit" e
      JOIN "Article" a ON a."spaceId" = e."spaceId" AND a.id = e."articleId"
      WHERE e."spaceId" = ${spaceId} AND e.kind = 'hide' ORDER BY e."createdAt"`),
  };
}
