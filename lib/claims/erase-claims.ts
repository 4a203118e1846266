import type { Tx } from "@/lib/platform/db";

/** Removes erased sources' text and candidates, and every claim that no evidence is left for. */
export async function eraseClaims(tx: Tx, spaceId: string, sourceIds: string[]): Promise<void> {
  const own = { spaceId, sourceId: { in: sourceIds } };
  await tx.proposal.deleteMany({ where: own });
  await tx.plan.deleteMany({ where: own });
  // Revisions, nodes and evidence go with it.
  await tx.document.deleteMany({ where: own });
  await tx.claim.deleteMany({ where: { spaceId, evidence: { none: {} } } });
  await tx.mention.deleteMany({ where: own });
  await tx.$executeRaw`
    DELETE FROM "Handle" h WHERE "spaceId" = ${spaceId}
      AND NOT EXISTS (SELECT 1 FROM "Claim" c WHERE c."spaceId" = h."spaceId" AND c.id = h."claimId")`;
}
