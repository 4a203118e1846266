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

/** Best first, without any whose sources have been withdrawn since it was indexed. Ties never go by order of arrival. */
export async function loadBest(spaceId: string, scores: ReadonlyMap<number, number>, count: number): Promise<Ranked[]> {
  const ids = [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, count)
    .map(([id]) => id);
  const rows = await db().$queryRaw<Stored[]>`
    SELECT e.id, e."ownerId", e.start, e."end", e.title, e.text FROM unnest(${ids}::int[]) wanted, LATERAL (
      SELECT * FROM "SearchEntry" WHERE id = wanted LIMIT 1) e
    WHERE e."spaceId" = ${spaceId} AND ${isWithin({ required: [] })} ORDER BY md5(e.text)`;
  return rows.map((row) => ({ ...row, score: scores.get(row.id) ?? 0 })).sort(bestFirst);
}

export const bestFirst = (a: { score: number }, b: { score: number }): number => b.score - a.score;
