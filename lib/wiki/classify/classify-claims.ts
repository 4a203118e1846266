import { inGroupsOf, unique } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";
import { readEvents } from "@/lib/platform/outbox";
import { commit, type Lease } from "@/lib/platform/work/leases";
import { followNames } from "./follow-names";
import { houseSubjects } from "./house-subjects";
import { placeClaims } from "./place-claims";
import { weighSubjects } from "./weigh-subjects";

const EVENTS_PER_PASS = 1000;
const CLAIMS_PER_COMMIT = 2000;

/**
 * Follows the outbox by its own cursor: finds homes for the claims whose evidence or standing has changed, and
 * marks the pages that show them. Returns whether more wait.
 */
export async function classifyClaims(lease: Lease, spaceId: string): Promise<boolean> {
  const { events, hasMore, markRead } = await readEvents(db(), spaceId, "wiki", EVENTS_PER_PASS);
  const changed = unique(
    events.flatMap(({ name, data }) =>
      name === "claims/registered" || name === "claims/settled" || name === "articles/edited" ? data.claimIds : [],
    ),
  );
  const merged = events.flatMap(({ name, data }) => (name === "claims/registered" ? data.entityIds : []));
  const edited = events.flatMap(({ name, data }) => (name === "articles/edited" ? data.articleIds : []));
  const subjectIds = await commit(lease, spaceId, (tx) => weighSubjects(tx, spaceId, changed, merged));
  if (subjectIds.length + merged.length > 0) await houseSubjects(lease, spaceId);
  await commit(lease, spaceId, async (tx) => {
    await tx.article.updateMany({ where: { spaceId, id: { in: [...merged, ...edited] } }, data: { due: "write" } });
    await followNames(tx, spaceId, subjectIds);
  });
  const displaced = await db().placement.findMany({ where: { spaceId, stale: true }, select: { claimId: true } });
  const claimIds = unique([...changed, ...displaced.map(({ claimId }) => claimId)]).sort();
  for (const group of inGroupsOf(CLAIMS_PER_COMMIT, claimIds)) {
    await commit(lease, spaceId, (tx) => placeClaims(tx, spaceId, group));
  }
  await commit(lease, spaceId, markRead);
  return hasMore;
}
