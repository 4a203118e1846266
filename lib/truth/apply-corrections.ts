import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import type { Claim } from "@/lib/claims/load-claims";
import type { Tx } from "@/lib/platform/db";
import type { Fate, Rulings } from "./rule-on-claims";

type Settled = Pick<Rulings, "fates" | "disputes">;
/** `says` are the correction's own claims. */
type Correction = { claimId: string; says: string[]; on: string; through: string };

/**
 * In the order in which people made them, corrections end the claims that they name and make their own stand,
 * whatever their words are and whatever the rules found. Only a source with a later date overrides either.
 */
export async function applyCorrections(
  tx: Tx,
  spaceId: string,
  claims: readonly Claim[],
  settled: Settled,
  asOf?: string,
): Promise<Settled> {
  const ids = claims.map(({ id }) => id);
  const corrections = await tx.$queryRaw<Correction[]>`
    SELECT c."correctsId" AS "claimId", array_agg(e."claimId" ORDER BY e.start) AS says, c.date AS on,
      greatest(c.date, c.correction->>'through') AS through
    FROM "Source" c JOIN ${LIVE_EVIDENCE} e ON e."spaceId" = c."spaceId" AND e."sourceId" = c.id
    WHERE c."spaceId" = ${spaceId} AND c."correctsId" IS NOT NULL AND c.date <= ${asOf ?? "9999"}
    GROUP BY c."spaceId", c.id HAVING c."correctsId" = ANY(${ids}::text[]) OR array_agg(e."claimId") && ${ids}::text[] ORDER BY c.id`;
  const fates = new Map(settled.fates);
  // A claim goes by the one that it has been folded into, which says the same.
  const headOf = (id: string): string => [settled.fates.get(id)?.sameAs].find((head) => head && fates.has(head)) ?? id;
  for (const { on, through, ...correction } of corrections) {
    const [claimId, says] = [headOf(correction.claimId), correction.says.map(headOf)];
    for (const id of says) {
      const fate = fates.get(id);
      const isOutranked = fate?.status === "superseded" && !fate.progress && (fate.validTo ?? on) <= through;
      if (isOutranked)
        fates.set(id, { ...withEnd(fate, null), status: "standing", supersededBy: undefined, overruled: false });
    }
    const fate = fates.get(claimId);
    const isSaidAgain = claims
      .find(({ id }) => id === claimId)
      ?.evidence.some(({ date }) => date && date > through && (!asOf || date <= asOf));
    if (!fate || isSaidAgain || says.includes(claimId)) continue;
    fates.set(claimId, {
      ...withEnd(fate, fate.validTo ?? on),
      status: "superseded",
      supersededBy: says[0],
      sameAs: undefined,
      progress: undefined,
      overruled: true,
    });
  }
  // A dispute ends when corrections leave one side of it.
  const disputes = settled.disputes.filter(({ by, rivals }) => {
    const left = rivals.filter(({ id }) => fates.get(id)?.status === "disputed");
    if (by || left.length > 1) return true;
    for (const { id } of left) fates.set(id, { ...(fates.get(id) as Fate), status: "standing" });
    return false;
  });
  return { fates, disputes };
}

function withEnd(fate: Fate, validTo: string | null): Fate {
  const earlier = (fate.spells ?? []).filter(({ from }) => from !== fate.validFrom);
  return { ...fate, validTo, spells: [...earlier, { from: fate.validFrom, to: validTo }] };
}
