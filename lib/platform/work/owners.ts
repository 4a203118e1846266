import { lockSpace, Prisma, type Tx } from "../db";
import { signal } from "../signals";
import { forgetBatchReasons, forgetWork } from "./history";
import { openBatch, WORK_TOPIC } from "./open-work";

/** Removes all of a space's work. Call it before the space is deleted, in the same transaction. */
export async function dropSpaceWork(tx: Tx, spaceId: string): Promise<void> {
  await lockSpace(tx, spaceId);
  await forgetWork(tx, Prisma.sql`"spaceId" = ${spaceId}`);
  // The owner's batch may be in this space now, so it starts again with those that are left.
  await tx.$executeRaw`
    WITH restarted AS (
      UPDATE "WorkItem" SET status = 'pending', "issuedAt" = NULL, holder = NULL, "leasedUntil" = NULL
      WHERE id = (SELECT 'compile:' || "ownerId" FROM "Space" WHERE id = ${spaceId}) AND status <> 'done' RETURNING id)
    UPDATE "WorkAttempt" SET "endedAt" = now(), outcome = 'cancelled'
    WHERE "workId" IN (SELECT id FROM restarted) AND "endedAt" IS NULL RETURNING ${signal(WORK_TOPIC)}`;
  await forgetBatchReasons(tx, spaceId);
}

/** Removes the user's batch and the work of every space that is still theirs. */
export async function dropUserWork(tx: Tx, userId: string): Promise<void> {
  const spaces = await tx.space.findMany({ where: { ownerId: userId }, select: { id: true }, orderBy: { id: "asc" } });
  for (const { id } of spaces) await lockSpace(tx, id);
  await forgetWork(tx, Prisma.sql`"userId" = ${userId}`);
}

/**
 * Puts a space's work under its new owner. Call it inside `inSpace`, after `ownerId` has changed. The old owner's
 * batch can commit nothing more there, because `commit` checks who owns the space.
 */
export async function moveSpaceWork(tx: Tx, spaceId: string): Promise<void> {
  const { ownerId } = await tx.space.findUniqueOrThrow({ where: { id: spaceId } });
  await tx.$executeRaw`
    WITH moved AS (
      UPDATE "WorkItem" SET "userId" = ${ownerId}, "issuedAt" = CASE status WHEN 'running' THEN "issuedAt" END
      WHERE "spaceId" = ${spaceId} RETURNING id)
    DELETE FROM "DispatchRun" WHERE holder IS NULL AND "workId" IN (SELECT id FROM moved)`;
  await tx.archivedWork.updateMany({ where: { spaceId }, data: { userId: ownerId } });
  await openBatch(tx, spaceId);
}
