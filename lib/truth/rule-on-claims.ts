import { groupBy, isPresent, unique } from "@/lib/base/collections";
import { type Claim, loadClaims } from "@/lib/claims/load-claims";
import type { Tx } from "@/lib/platform/db";
import { offThread } from "@/lib/platform/threads";
import { applyCorrections } from "./apply-corrections";
import { type Closing, closeDispute } from "./close-dispute";
import { listWithRivals, loadReachers, withMergedValues } from "./load-docket";
import rule from "./rule.thread";
import type { Outcome } from "./ruling";
import { DEFAULT_POLICY, listDisputed, type Policy } from "./verdicts";

/** Settling more claims than this is worth the trip to another thread. */
const MANY_CLAIMS = 1000;

/** `overruled` says that a person corrected the claim or ruled against it. */
export type Fate = Outcome & { readonly overruled?: boolean };
export type Dispute = Omit<Closing, "ruling"> & {
  readonly slot: string;
  readonly id: string;
  readonly rivals: Claim[];
  readonly reason: string;
};
export type Rulings = {
  readonly claimIds: string[];
  readonly slots: string[];
  readonly claims: Claim[];
  readonly fates: Map<string, Fate>;
  readonly disputes: Dispute[];
};

/** Settles the slots of these claims, now or as of a day, and writes nothing. A claim with no evidence has no fate. */
export async function ruleOnClaims(tx: Tx, spaceId: string, ids: readonly string[], asOf?: string): Promise<Rulings> {
  const { claimIds, slots } = await listWithRivals(tx, spaceId, ids);
  const claims = await withMergedValues(tx, spaceId, await loadClaims(tx, spaceId, claimIds));

  const predicates = await tx.predicate.findMany({
    where: { spaceId, name: { in: unique(claims.map(({ predicate }) => predicate).filter(isPresent)) } },
  });
  const holdsOne = new Map(predicates.flatMap(({ name, holdsOne }) => (holdsOne === null ? [] : [[name, holdsOne]])));
  const docket = { claims, ...(await loadReachers(tx, spaceId, claims)), holdsOne, asOf };
  const rulings = claims.length > MANY_CLAIMS ? await offThread<typeof rule>("rule", docket) : rule(docket);

  const disputeIds = rulings.map(({ disputeId }) => disputeId).filter(isPresent);
  const verdicts = groupBy(
    disputeIds.length > 0 ? await tx.verdict.findMany({ where: { spaceId, disputeId: { in: disputeIds } } }) : [],
    ({ disputeId }) => disputeId,
  );
  const inSlot = groupBy(claims, ({ slot }) => slot);
  const fates = new Map<string, Fate>(rulings.flatMap(({ ruling }) => [...ruling.outcomes]));
  const disputes = rulings.flatMap(({ slot, ruling: open, disputeId: id }): Dispute[] => {
    if (!slot || !id) return [];
    const rivals = (inSlot.get(slot) ?? []).filter((claim) => listDisputed(open).includes(claim.id));
    const policy =
      (predicates.find(({ name }) => name === rivals[0]?.predicate)?.policy as Policy | null) ?? DEFAULT_POLICY;
    const { ruling, ...closing } = closeDispute(open, rivals, verdicts.get(id) ?? [], policy);
    for (const rival of rivals) {
      const outcome = ruling.outcomes.get(rival.id) as Outcome;
      fates.set(rival.id, { ...outcome, overruled: closing.by === "person" && outcome.status === "superseded" });
    }
    return [{ slot, id, rivals, reason: ruling.reason, ...closing }];
  });
  return { claimIds, slots, claims, ...(await applyCorrections(tx, spaceId, claims, { fates, disputes }, asOf)) };
}
