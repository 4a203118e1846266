import { expect, test } from "vitest";
import { db } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { ensureVectorIndex, indexStoredVectors, searchWithIndex } from "@/lib/search/vectors/pgvector";
import { searchInMemory } from "@/lib/search/vectors/search-in-memory";
import { newSpace, receive, withDatabase } from "../support/in-process";

withDatabase();

/** Points on a circle: the nearer the angle, the more alike. */
const at = (angle: number, size = 3) => [Math.cos(angle), Math.sin(angle), ...Array(size - 2).fill(0)];

async function spaceOf(count: number, model: string, size?: number) {
  const grant = await newSpace();
  const [{ id: sourceId }] = await receive(grant, [["a.md", "A."]]);
  const { spaceId } = grant;
  const rows = Array.from({ length: count }, (_, n) => ({ hash: `${n}`, vector: at((6 * n) / count, size) }));
  await insertRows(
    db(),
    "Embedding",
    rows.map((row) => ({ ...row, spaceId, sourceId, model })),
  );
  return spaceId;
}

async function needPgvector(skip) {
  const offered = await db().$queryRaw`SELECT 1 FROM pg_available_extensions WHERE name = 'vector'`;
  skip(offered.length === 0 && !process.env.EXPECT_PGVECTOR, "this PostgreSQL has no pgvector");
}

test("pgvector's index finds what exact search finds, within one space and one model", async ({ skip }) => {
  await needPgvector(skip);
  const [ours, small] = [await spaceOf(2100, "a"), await spaceOf(500, "a"), await spaceOf(5, "b", 8)];
  await indexStoredVectors();

  const ids = (found) => found.map(({ id }) => id).sort();
  const query = at(1.001);
  expect(ids(await searchWithIndex(ours, "a", query, 10))).toEqual(ids(await searchInMemory(ours, "a", query, 10)));
  expect(await searchWithIndex(small, "a", query, 10)).toBeNull();
  const scans = async () => {
    await searchWithIndex(ours, "a", query, 10);
    return db().$queryRaw`
      SELECT idx_scan > 0 AS used FROM pg_stat_user_indexes
      WHERE pg_get_indexdef(indexrelid) LIKE '%hnsw%' ORDER BY indexrelname LIKE '%3'`;
  };
  await expect.poll(scans).toEqual([{ used: false }, { used: true }]);
});

test("spaces that start on a new model at one moment make its index once", async ({ skip }) => {
  await needPgvector(skip);
  for (const model of ["c", "d", "e"]) await Promise.all(Array.from({ length: 6 }, () => ensureVectorIndex(model, 5)));
  expect(await db().$queryRaw`SELECT 1 FROM pg_indexes WHERE indexdef LIKE '%hnsw%vector(5)%'`).toHaveLength(3);
});
