import { db } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { cancellation } from "@/lib/platform/work/cancellation";
import { embed, findEmbedder } from "./embed";
import { searchWithIndex } from "./pgvector";
import { searchInMemory } from "./search-in-memory";
import { HAS_VECTOR } from "./store-vectors";

const NEAREST = 100;
const PATIENCE_MS = 3000;
/** Unrelated texts are about this alike under the usual models. */
const UNRELATED = 0.2;

/**
 * The passages closest in meaning, from 1 for the closest down to 0. Null when embeddings are off or their model is
 * out: keywords must work whatever happens here.
 */
export async function findNearest(spaceId: string, text: string): Promise<Map<number, number> | null> {
  const model = findEmbedder();
  if (!model) return null;
  try {
    const [vector = []] = await cancellation.run(AbortSignal.timeout(PATIENCE_MS), embed, spaceId, model, [text]);
    const found =
      (await searchWithIndex(spaceId, model, vector, NEAREST)) ??
      (await searchInMemory(spaceId, model, vector, NEAREST));
    const similarities = found.map(({ similarity }) => similarity);
    const [most, least] = [
      Math.max(...similarities),
      Math.max(UNRELATED, found.length === NEAREST ? Math.min(...similarities) : 0),
    ];
    const rows = await db().$queryRaw<{ id: number; similarity: number }[]>`
      SELECT e.id, near.similarity FROM json_to_recordset(${JSON.stringify(found.filter(({ similarity }) => similarity > least))}::json) near (id int, similarity float8),
      LATERAL (SELECT "spaceId", "sourceId", hash FROM "Embedding" WHERE id = near.id LIMIT 1) v,
      LATERAL (SELECT id FROM "SearchEntry" e WHERE e.type = 'passage' AND ${HAS_VECTOR} LIMIT 1) e`;
    return new Map(rows.map(({ id, similarity }) => [id, (similarity - least) / (most - least)]));
  } catch (err) {
    log().warn({ err }, "searching by keywords alone, since the query could not be embedded");
    return null;
  }
}
