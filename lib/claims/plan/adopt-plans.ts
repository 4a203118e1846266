import { inGroupsOf, unique } from "@/lib/base/collections";
import { Prisma, type Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { carryEvidence, type Handover } from "./carry-evidence";

const SOURCES_PER_EVENT = 20;

/**
 * Decides, for each source that has just joined a batch, whose evidence counts. The old claims and the new
 * change places in one step, so a replaced value is a correction and never a dispute. An unfinished plan
 * takes over only from one that read another revision, and keeps what that found in unchanged sentences.
 */
export async function adoptPlans(tx: Tx, spaceId: string): Promise<void> {
  const unfinished = await tx.$queryRaw<Handover[]>`
    SELECT s.id AS "sourceId", s."planId" AS before, p.id AS "planId", p."revisionId" FROM "Source" s
    JOIN "Plan" p ON p."spaceId" = s."spaceId" AND p."sourceId" = s.id AND p.id <> s."planId"
    WHERE s."spaceId" = ${spaceId} AND s.stage = 'classify' AND s.mode = 'graph' AND p."revisionId" <> (
        SELECT "revisionId" FROM "Evidence" WHERE "spaceId" = s."spaceId" AND "sourceId" = s.id AND "planId" = s."planId" LIMIT 1)
      AND EXISTS (SELECT 1 FROM "Extraction" x WHERE x."spaceId" = s."spaceId" AND x."sourceId" = s.id AND NOT x.committed)`;
  for (const handover of unfinished) await carryEvidence(tx, spaceId, handover);
  const changed = await tx.$queryRaw<{ id: string }[]>`
    WITH choice AS (
      SELECT s.id, s."planId" AS before, CASE
        WHEN s."withdrawnAt" IS NOT NULL OR s.refusal IS NOT NULL OR s.mode <> 'graph' THEN NULL
        WHEN p.started AND p."revisionId" = d."revisionId" AND NOT EXISTS (
          SELECT 1 FROM "Extraction" x WHERE x."spaceId" = s."spaceId" AND x."sourceId" = s.id AND NOT x.committed) THEN p.id
        WHEN EXISTS (
          SELECT 1 FROM "Evidence" e WHERE e."spaceId" = s."spaceId" AND e."revisionId" = d."revisionId" AND e."planId" = s."planId"
        ) THEN s."planId"
        WHEN p."revisionId" = d."revisionId" AND (p.started OR EXISTS (
          SELECT 1 FROM "Evidence" e WHERE e."spaceId" = s."spaceId" AND e."sourceId" = s.id AND e."planId" = p.id)) THEN p.id END AS after
      FROM "Source" s
      JOIN "Document" d ON d."spaceId" = s."spaceId" AND d."sourceId" = s.id
      JOIN "Plan" p ON p."spaceId" = s."spaceId" AND p."sourceId" = s.id
      WHERE s."spaceId" = ${spaceId} AND s.stage = 'classify'
    )
    UPDATE "Source" s SET "planId" = after FROM choice
      WHERE s."spaceId" = ${spaceId} AND s.id = choice.id AND before IS DISTINCT FROM after RETURNING s.id`;
  for (const sourceIds of inGroupsOf(
    SOURCES_PER_EVENT,
    changed.map(({ id }) => id),
  )) {
    const evidence = await tx.evidence.findMany({
      where: { spaceId, sourceId: { in: sourceIds } },
      select: { claimId: true },
    });
    await emit(tx, spaceId, "claims/committed", {
      claimIds: unique(evidence.map(({ claimId }) => claimId)),
      sourceIds,
    });
  }
}

/** Drops the evidence of plans that have been replaced, once every later stage has seen it go. */
export async function dropRetiredEvidence(tx: Tx, spaceId: string): Promise<void> {
  for (const table of ["Evidence", "Mention"])
    await tx.$executeRaw`
    DELETE FROM ${Prisma.raw(`"${table}"`)} e USING "Source" s JOIN "Plan" p ON p."spaceId" = s."spaceId" AND p."sourceId" = s.id
    WHERE s."spaceId" = ${spaceId} AND s.stage = 'index' AND e."spaceId" = s."spaceId" AND e."sourceId" = s.id
      AND e."planId" <> p.id AND e."planId" IS DISTINCT FROM s."planId"`;
}
