import { isPresent, unique } from "@/lib/base/collections";
import type { Tx } from "@/lib/platform/db";
import { isCopy } from "./copies";
import { listFamily } from "./family";
import { chooseFinding, type Finding } from "./findings";

export type Twin = { readonly id: string; readonly of: string; readonly isLive: boolean };
type Row = { id: string; name: string; given: Finding[]; hash: string; size: number | null; isLive: boolean };

/** Other sources with the bytes of these: duplicates, whether skipped or read, and any that are withdrawn. */
export async function listTwins(tx: Tx, spaceId: string, ids: readonly string[]): Promise<Twin[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT s.id, s.name, s.given, s."contentHash" AS hash, s."withdrawnAt" IS NULL AS "isLive", octet_length(o.bytes) AS size FROM "Source" s
    LEFT JOIN "Original" o ON o."spaceId" = s."spaceId" AND o."sourceId" = s.id AND o.hash = s."contentHash"
    WHERE s."spaceId" = ${spaceId} AND s."contentHash" IN (
      SELECT "contentHash" FROM "Source" WHERE "spaceId" = ${spaceId} AND id = ANY(${ids}::text[]))`;
  const own = new Set(ids);
  const firstOf = new Map(rows.filter(({ id }) => own.has(id)).map((row) => [row.hash, row]));
  const content = ({ name, given }: Row): Parameters<typeof isCopy>[0] => ({
    name,
    givenDate: chooseFinding(given, "date")?.value,
  });
  return rows.flatMap((row) => {
    const first = firstOf.get(row.hash);
    const isTwin =
      first &&
      !own.has(row.id) &&
      row.size !== 0 &&
      (!row.isLive || isCopy(content(first), content(row), row.size ?? Infinity));
    return isTwin ? [{ id: row.id, of: first.id, isLive: row.isLive }] : [];
  });
}

/** All that must go for a source's words to be gone: what it holds, its twins, and corrections of claims that only they made. */
export async function listErasable(tx: Tx, spaceId: string, id: string): Promise<string[]> {
  for (let ids = await listFamily(tx, spaceId, [id]); ; ) {
    const corrections = await tx.$queryRaw<{ id: string | null }[]>`
      SELECT c.id FROM "Source" c WHERE c."spaceId" = ${spaceId} AND c."correctsId" IS NOT NULL AND (
        SELECT bool_and("sourceId" = ANY(${ids}::text[]) OR "sourceId" = c.id) AND bool_or("sourceId" <> c.id) FROM "Evidence"
        WHERE "spaceId" = c."spaceId" AND "claimId" = c."correctsId")`;
    const others = [...(await listTwins(tx, spaceId, ids)), ...corrections].map((other) => other.id).filter(isPresent);
    const all = await listFamily(tx, spaceId, unique([...ids, ...others]));
    if (all.length === ids.length) return ids;
    ids = all;
  }
}
