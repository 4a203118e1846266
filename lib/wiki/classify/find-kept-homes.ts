import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { db } from "@/lib/platform/db";
import { IS_RECORD } from "../is-record";
import type { Home } from "./classifier";
import type { Weighed } from "./weigh-subjects";

/**
 * After a recompile, a page that people have edited, named, filed or shared keeps the subjects that took over its claims:
 * those that have most of theirs from it. A page in a shared topic also keeps that topic.
 */
export async function findKeptHomes(spaceId: string, subjects: readonly Weighed[]): Promise<Home[]> {
  if (subjects.length === 0) return [];
  const rows = await db().$queryRaw<(Home["article"] & { subjectId: string })[]>`
    WITH own AS (
      SELECT DISTINCT subject, e."claimId" FROM unnest(${subjects.map(({ id }) => id)}::text[]) subject
      JOIN ${LIVE_EVIDENCE} e ON e."spaceId" = ${spaceId} AND e."subjectIds" @> ARRAY[subject]
    ), origins AS (
      SELECT subject, coalesce(a."parentId", a.id) AS id, count(DISTINCT own."claimId") AS claims FROM own
      JOIN "Succession" s ON s."spaceId" = ${spaceId} AND s."newId" = own."claimId" AND s.rank < 2
      JOIN "Placement" p ON p."spaceId" = s."spaceId" AND p."claimId" = s."oldId"
      JOIN "Article" a ON a."spaceId" = p."spaceId" AND a.id = p."articleId" GROUP BY 1, 2
    ), pages AS (
      SELECT subject, claims, a.*, EXISTS (SELECT 1 FROM "Share" h WHERE h."spaceId" = a."spaceId" AND h."topicSlug" = a."topicSlug") AS "isShared"
      FROM origins JOIN "Article" a ON a."spaceId" = ${spaceId} AND a.id = origins.id AND a.type <> 'person' AND NOT ${IS_RECORD}
      WHERE 2 * claims >= (SELECT count(*) FROM own WHERE own.subject = origins.subject))
    SELECT DISTINCT ON (subject) subject AS "subjectId", id, title, type, keywords, coalesce("topicHint", topic) AS "topicHint" FROM pages a
    WHERE "isShared" OR renamed OR "givenTopic" IS NOT NULL
      OR EXISTS (SELECT 1 FROM "Share" h WHERE h."spaceId" = a."spaceId" AND h."articleId" = a.id)
      OR EXISTS (SELECT 1 FROM "Edit" e WHERE e."spaceId" = a."spaceId" AND e."articleId" = a.id AND e.kind <> 'hide')
    ORDER BY subject, claims DESC, id`;
  return rows.map(({ subjectId, ...article }) => ({
    subjectId,
    article,
    weight: subjects.find(({ id }) => id === subjectId)?.weight,
  }));
}
