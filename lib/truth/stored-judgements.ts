import { uniqueBy } from "@/lib/base/collections";
import { Prisma, type Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { type Judgement, pairId } from "./judgement";

/** A reason may hold words of any source that the model was shown, so it is kept back while one is withdrawn. */
export const SHOWN_REASON: Prisma.Sql = Prisma.sql`CASE WHEN NOT EXISTS (
  SELECT 1 FROM "Source" s WHERE s."spaceId" = j."spaceId" AND s.id = ANY(j."sourceIds") AND s."withdrawnAt" IS NOT NULL
) THEN j.reason END`;

/** What the model and people have found of these claims. */
export function listStoredJudgements(tx: Tx, spaceId: string, claimIds: readonly string[]): Promise<Judgement[]> {
  return tx.$queryRaw`
    SELECT "claimId", kind, "otherId", by, ${SHOWN_REASON} AS reason FROM (
      SELECT * FROM "Judgement" WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${claimIds}::text[])
      UNION SELECT * FROM "Judgement" WHERE "spaceId" = ${spaceId} AND "otherId" = ANY(${claimIds}::text[])) j
    ORDER BY "pairId", by`;
}

const LATEST_WINS = Prisma.sql`("spaceId", "pairId", by) DO UPDATE SET "claimId" = excluded."claimId",
  "otherId" = excluded."otherId", kind = excluded.kind, reason = excluded.reason, at = now()`;

/** The model's first word on a pair stands, and a person's last. */
export async function storeJudgements(
  tx: Tx,
  spaceId: string,
  judgements: readonly (Judgement & { readonly sourceIds?: string[] })[],
): Promise<void> {
  for (const judge of ["model", "person"]) {
    const rows = uniqueBy(
      judgements.filter(({ by }) => by === judge),
      pairId,
    ).map(({ claimId, otherId, kind, by, reason, sourceIds = [] }) => {
      return { spaceId, pairId: pairId({ claimId, otherId }), by, claimId, otherId, kind, reason, sourceIds };
    });
    await insertRows(tx, "Judgement", rows, judge === "person" ? LATEST_WINS : undefined);
  }
}
