import { unique } from "@/lib/base/collections";
import { sha256 } from "@/lib/base/ids";
import type { Tx } from "@/lib/platform/db";
import type { Reach } from "./reach";

/** A key that more claims than this have tells nothing apart, and following it would cost the square of their number. */
const MAX_SHARERS = 150;
/** A decision record's number finds all of that record, however long. */
const EXACT = /^(?:record|successor)\|/;
const MAX_EXACT = 5000;

/** A hash, so that the table holds no source's words. */
const hashOf = (key: string): string => sha256(key).slice(0, 12);

export function toHandleRows({ handles, reaches }: Reach): { key: string; reaches: boolean }[] {
  return [
    ...handles.map((key) => ({ key: hashOf(key), reaches: false })),
    ...reaches.map((key) => ({ key: hashOf(key), reaches: true })),
  ];
}

export type Sharers = { readonly claimIds: string[]; readonly tooCommon: string[] };

/** The claims that have these keys on one side, and the keys that were passed over. */
export async function findSharers(
  tx: Tx,
  spaceId: string,
  wanted: readonly string[],
  side: keyof Reach,
): Promise<Sharers> {
  const keys = unique(wanted);
  if (keys.length === 0) return { claimIds: [], tooCommon: [] };
  const rows = await tx.$queryRaw<{ position: number; claimIds: string[] | null }[]>`
    SELECT (position - 1)::int AS position, CASE WHEN found.count <= most THEN found.ids END AS "claimIds"
    FROM unnest(${keys.map(hashOf)}::text[], ${keys.map((key) => (EXACT.test(key) ? MAX_EXACT : MAX_SHARERS))}::int[])
      WITH ORDINALITY wanted (key, most, position), LATERAL (
      SELECT count(DISTINCT "claimId"), array_agg("claimId") FILTER (WHERE reaches = ${side === "reaches"}) AS ids FROM (
        SELECT "claimId", reaches FROM "Handle" WHERE "spaceId" = ${spaceId} AND key = wanted.key
        ORDER BY "claimId" LIMIT 2 * most + 1) some_rows) found
    WHERE found.ids IS NOT NULL OR found.count > most`;
  return {
    claimIds: unique(rows.flatMap(({ claimIds }) => claimIds ?? [])),
    tooCommon: rows.flatMap(({ position, claimIds }) => (claimIds ? [] : (keys[position] ?? []))),
  };
}
