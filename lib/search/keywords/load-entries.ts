import { db } from "@/lib/platform/db";
import { isWithin } from "./match-terms";

export type Stored = {
  readonly id: number;
  readonly ownerId: string;
  readonly start: number;
  readonly end: number;
  readonly title: string;
  readonly text: string;
};
export type Ranked = Stored & { readonly score: number };

/**
 * Best first, without any whose sources have been withdrawn since it was indexed. Of equals, the one with the latest source
 * is first and one with no date last. Ties never go by order of arrival.
 */
export async function loadBest(spaceId: string, scores: ReadonlyMap<number, number>, count: number): Promise<Ranked[]> {
  const least = [...scores.values()].sort((a, b) => b - a)[count - 1] ?? 0;
  // All that tie for the last place are sent, since their dates decide which of them stay.
  const best = [...scores].filter(([, score]) => score >= least);
  const rows = await db().$queryRaw<Stored[]>`
    SELECT e.id, e."ownerId", e.start, e."end", e.title, e.text
    FROM unnest(${best.map(([id]) => id)}::int[], ${best.map(([, score]) => score)}::float8[]) wanted (id, score), LATERAL (
      SELECT * FROM "SearchEntry" WHERE id = wanted.id LIMIT 1) e
    WHERE e."spaceId" = ${spaceId} AND ${isWithin({ required: [] })}
    ORDER BY wanted.score DESC, CASE WHEN count(*) OVER (PARTITION BY wanted.score) > 1 THEN coalesce(e.day, (
      SELECT max(s.date) FROM "Source" s WHERE s."spaceId" = e."spaceId" AND s.id = ANY(e."sourceIds") AND s."withdrawnAt" IS NULL
    )) END DESC NULLS LAST, md5(e.text) LIMIT ${count}`;
  return rows.map((row) => ({ ...row, score: scores.get(row.id) ?? 0 }));
}

export const bestFirst = (a: { score: number }, b: { score: number }): number => b.score - a.score;
