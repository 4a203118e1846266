import { PAGE_WEIGHT } from "@/lib/claims/candidate";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import type { Tx } from "@/lib/platform/db";
import { noteGrowth } from "@/lib/platform/statistics";
import type { Newcomer } from "./classifier";

export type Weight = {
  readonly weight: number;
  readonly sources: number;
  readonly echoes: number;
  readonly declared: boolean;
};
export type Weighed = Newcomer & Weight & { readonly identified?: boolean; readonly partOfId?: string | null };

/**
 * Weighs every subject that these claims touch, over all evidence in the space, and returns their ids. A line that is
 * carried from meeting to meeting counts once.
 */
export async function weighSubjects(
  tx: Tx,
  spaceId: string,
  claimIds: readonly string[],
  alsoIds: readonly string[],
): Promise<string[]> {
  const rows = await tx.$queryRaw<{ subjectId: string }[]>`
    WITH touched AS MATERIALIZED (
      SELECT unnest("subjectIds") AS id FROM "Evidence" WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${claimIds}::text[])
      UNION SELECT unnest(${alsoIds}::text[]))
    INSERT INTO "SubjectWeight" ("spaceId", "subjectId", weight, sources, echoes, declared)
    SELECT n."spaceId", n.id, support.*
    FROM touched JOIN "Entity" n ON n."spaceId" = ${spaceId} AND n.id = touched.id AND n.type <> 'person',
    LATERAL (
      SELECT coalesce(sum(weight), 0), least(count(DISTINCT "sourceId"), count(*)),
        count(*) FILTER (WHERE EXISTS (
          SELECT 1 FROM unnest(CASE WHEN n.keywords = '{}' THEN ARRAY[lower(n.name)] ELSE n.keywords END) noun
          WHERE strpos(text, left(noun, greatest(5, length(noun) - 4))) > 0)),
        coalesce(bool_or(weight >= ${PAGE_WEIGHT}), false)
      FROM (
        SELECT DISTINCT ON (e."claimId") e."sourceId", lower(coalesce(e.wording->>'items', e.wording->>'text')) AS text, own.weight
        FROM ${LIVE_EVIDENCE} e, unnest(e."subjectIds", e.weights) own (id, weight)
        WHERE e."subjectIds" @> ARRAY[n.id] AND e."spaceId" = ${spaceId} AND own.id = n.id AND own.weight > 0
        ORDER BY e."claimId", own.weight DESC, e.date, e."contentHash") claims) support
    ON CONFLICT ("spaceId", "subjectId") DO UPDATE SET
      weight = excluded.weight, sources = excluded.sources, echoes = excluded.echoes, declared = excluded.declared
    RETURNING "subjectId"`;
  await noteGrowth(tx, "SubjectWeight", spaceId, rows.length);
  return rows.map(({ subjectId }) => subjectId);
}

/** Every subject that has evidence and has not been merged into another. */
export function listWeighed(tx: Tx, spaceId: string): Promise<Weighed[]> {
  return tx.$queryRaw`
    SELECT n.id, n.name, n.type, n.keywords, n.identified, n."partOfId", w.weight, w.sources, w.echoes, w.declared
    FROM "SubjectWeight" w JOIN "Entity" n ON n."spaceId" = w."spaceId" AND n.id = w."subjectId"
    WHERE w."spaceId" = ${spaceId} AND w.weight > 0 AND n."headId" = n.id AND n.type <> 'person'
    ORDER BY n.name COLLATE "C", n.id`;
}
