import { db } from "../db";
import type { WorkKind } from "../generated/enums";
import { settings } from "../settings";
import { ABANDONED } from "./leases";

/** Well under Inngest's 5,000 events a send. */
const PAGE = 500;
/** How long a batch waits for the user's other sources, so that pages are not rewritten once for each. */
const BATCH_PATIENCE_SECONDS = 30;

export type Issue = { readonly workId: string; readonly kind: WorkKind; readonly userId: string };

/** Hands due work to an engine, and returns whether more may be waiting. Delivery is at least once. */
export async function issueWork(send: (issues: Issue[]) => Promise<void>): Promise<boolean> {
  const issues = await db().$queryRaw<Issue[]>`
    WITH issued AS (
      UPDATE "WorkItem" SET "issuedAt" = now() WHERE id IN (
        SELECT id FROM "WorkItem" w
        WHERE status IN ('pending', 'paused') AND "issuedAt" IS NULL AND "runAfter" <= now()
          AND (kind <> 'compile' OR "runAfter" < now() - make_interval(secs => ${BATCH_PATIENCE_SECONDS}) OR NOT EXISTS (
            SELECT 1 FROM "WorkItem" o
            WHERE o.status IN ('pending', 'running') AND o."userId" = w."userId" AND o.kind NOT IN ('compile', 'embed')))
        ORDER BY "runAfter", id LIMIT ${PAGE} FOR UPDATE SKIP LOCKED)
      RETURNING id AS "workId", kind::text, "userId")
    SELECT * FROM issued ORDER BY "workId"`;
  if (issues.length === 0) return false;
  try {
    await send(issues);
  } catch (error) {
    await db().workItem.updateMany({ where: { id: { in: issues.map((i) => i.workId) } }, data: { issuedAt: null } });
    throw error;
  }
  return issues.length === PAGE;
}

/** Makes work due again when its worker died or its engine forgot it. */
export async function sweepWork(): Promise<void> {
  await db().$executeRaw`
    WITH freed AS (
      UPDATE "WorkItem" SET status = 'pending', "issuedAt" = NULL, holder = NULL, "leasedUntil" = NULL
      WHERE status = 'running' AND ${ABANDONED} RETURNING id, fence)
    UPDATE "WorkAttempt" a SET "endedAt" = now(), outcome = 'abandoned'
    FROM freed WHERE a."workId" = freed.id AND a.fence = freed.fence`;
  // A long queue that moves is not a lost one, so only work whose whole queue stands still is issued again.
  const quietSince = new Date(Date.now() - settings().IBID_LEASE_SECONDS * 1000);
  await db().$executeRaw`
    UPDATE "WorkItem" w SET "issuedAt" = NULL
    WHERE status IN ('pending', 'paused') AND "issuedAt" < ${quietSince} AND NOT EXISTS (
      SELECT 1 FROM "WorkItem" o WHERE o."userId" = w."userId" AND o.kind = w.kind AND o."updatedAt" > ${quietSince})`;
}

/** For start-up: the engine may be a new one, and whatever paused the work may have been put right. */
export async function reissueWaitingWork(): Promise<void> {
  await db().$executeRaw`
    UPDATE "WorkItem" SET "issuedAt" = NULL, "runAfter" = least("runAfter", now()) WHERE status IN ('pending', 'paused')`;
}
