import { inGroupsOf, unique } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { emit } from "@/lib/platform/outbox";
import { settings } from "@/lib/platform/settings";
import { commit, type Lease } from "@/lib/platform/work/leases";
import { reportDoing } from "@/lib/sources/report-doing";
import { isJudging } from "../model/is-judging";
import { storeJudgements } from "../stored-judgements";
import { listDue, markCompared } from "./comparisons";
import type { FindNeighbours } from "./gather-context";
import { reconcileGroup } from "./reconcile-group";

const CLAIMS_PER_GROUP = 80;

/**
 * Has the model compare some of the new claims with the whole space, one group for each of the user's places. The calls
 * run outside the lock. Returns whether more claims wait.
 */
export async function reconcileClaims(lease: Lease, spaceId: string, findNeighbours: FindNeighbours): Promise<boolean> {
  if (!isJudging()) return false;
  const { claimIds, total } = await listDue(spaceId, CLAIMS_PER_GROUP * settings().IBID_EXTRACT_WORKERS);
  if (total === 0) return false;
  await reportDoing(lease, spaceId, `Checking what has changed: ${countOf(total, "statement")} to go`);
  const results = await Promise.all(
    inGroupsOf(CLAIMS_PER_GROUP, claimIds).map((group) => reconcileGroup(spaceId, group, findNeighbours)),
  );
  const compared = results.flatMap((result) => result.compared);
  await commit(lease, spaceId, async (tx) => {
    // A source may have been erased since the model saw it.
    const erased = await tx.source.findMany({
      where: { spaceId, erasedAt: { not: null }, stage: { not: "done" } },
      select: { id: true },
    });
    const judgements = results
      .flatMap((result) => result.judgements)
      .map((one) => (erased.some(({ id }) => one.sourceIds.includes(id)) ? { ...one, reason: null } : one));
    await storeJudgements(tx, spaceId, judgements);
    await markCompared(tx, spaceId, compared);
    const changed = [
      ...judgements.flatMap(({ claimId, otherId }) => [claimId, otherId]),
      ...compared.flatMap(({ claimId, misread }) => (misread ? claimId : [])),
    ];
    if (changed.length > 0) await emit(tx, spaceId, "claims/registered", { claimIds: unique(changed), entityIds: [] });
  });
  return total > claimIds.length;
}
