import { inGroupsOf, unique } from "@/lib/base/collections";
import { followMerges, listClaimsNaming, type Merges } from "@/lib/claims/follow-merges";
import type { Tx } from "@/lib/platform/db";
import { emit, readEvents } from "@/lib/platform/outbox";
import { noteGrowth } from "@/lib/platform/statistics";
import { queueComparisons } from "../reconcile/comparisons";
import { deriveEntities } from "./derive-entities";
import { matchEntities } from "./match-entities";

const EVENTS_PER_PASS = 100;
const CLAIMS_PER_EVENT = 2000;

/**
 * One pass over the outbox, which runs whether or not truth maintenance is on: works out who and what the
 * changed claims are about, and tells later stages. Returns whether more events wait.
 */
export async function registerClaims(tx: Tx, spaceId: string): Promise<boolean> {
  const { events, hasMore, markRead } = await readEvents(tx, spaceId, "identity", EVENTS_PER_PASS);
  const shifted = events.flatMap(({ name, data }) =>
    name === "sources/withdrawn" || name === "sources/corrected" ? data.sourceIds : [],
  );
  const sourceIds = unique([
    ...shifted,
    ...events.flatMap(({ name, data }) => (name === "claims/committed" ? data.sourceIds : [])),
  ]);
  const named = events.flatMap(({ name, data }) =>
    name === "claims/committed" || name === "claims/reopened" ? data.claimIds : [],
  );
  const judged = events.flatMap(({ name, data }) => (name === "claims/reopened" ? data.entityIds : []));
  if (sourceIds.length + named.length + judged.length > 0) {
    const derived = await deriveEntities(tx, spaceId, sourceIds);
    const moved = await matchEntities(tx, spaceId, unique([...derived, ...judged]));
    const affected = await tx.$queryRaw<{ id: string }[]>`
      SELECT "claimId" AS id FROM "Evidence" WHERE "spaceId" = ${spaceId} AND "sourceId" = ANY(${shifted}::text[])
      UNION SELECT "correctsId" FROM "Source" WHERE "spaceId" = ${spaceId} AND id = ANY(${sourceIds}::text[]) AND "correctsId" IS NOT NULL
      -- A dispute shows its judge's reason, which goes with any source that the judge saw.
      UNION SELECT "claimId" FROM "Judgement"
      WHERE "spaceId" = ${spaceId} AND kind IN ('disagree', 'replaces') AND ${shifted.length > 0} AND "sourceIds" && ${shifted}::text[]`;
    const claimIds = unique([
      ...named,
      ...affected.map(({ id }) => id),
      ...(moved.length > 0 ? await listClaimsNaming(tx, spaceId, moved) : []),
    ]);
    await followMerges(tx, spaceId, claimIds, await loadMerges(tx, spaceId));
    await queueComparisons(tx, spaceId, claimIds);
    const predicates = await tx.$executeRaw`
      INSERT INTO "Predicate" ("spaceId", name) SELECT DISTINCT "spaceId", predicate FROM "Claim"
      WHERE "spaceId" = ${spaceId} AND id = ANY(${claimIds}::text[]) AND predicate IS NOT NULL AND kind <> 'action' ON CONFLICT DO NOTHING`;
    await noteGrowth(tx, "Predicate", spaceId, predicates);
    for (const [position, some] of inGroupsOf(CLAIMS_PER_EVENT, claimIds).entries()) {
      await emit(tx, spaceId, "claims/registered", { claimIds: some, entityIds: position === 0 ? moved : [] });
    }
  }
  await markRead(tx);
  return hasMore;
}

async function loadMerges(tx: Tx, spaceId: string): Promise<Merges> {
  const merged = await tx.$queryRaw<{ id: string; headId: string; type: string }[]>`
    SELECT DISTINCT n.id, n."headId", head.type FROM "Match" m
    JOIN "Entity" n ON n."spaceId" = m."spaceId" AND n.id IN (m."fromId", m."intoId") AND n."headId" <> n.id
    JOIN "Entity" head ON head."spaceId" = n."spaceId" AND head.id = n."headId"
    WHERE m.state = 'same' AND m."spaceId" = ${spaceId}`;
  const renamed = await tx.predicate.findMany({ where: { spaceId, sameAs: { not: null } } });
  return {
    entities: new Map(merged.map(({ id, headId }) => [id, headId])),
    people: new Set(merged.filter(({ type }) => type === "person").map(({ headId }) => headId)),
    predicates: new Map(renamed.map(({ name, sameAs }) => [name, sameAs ?? name])),
  };
}
