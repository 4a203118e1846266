import { holderName } from "../connection";
import { db, inSpace, Prisma, type Tx } from "../db";
import type { WorkKind } from "../generated/enums";
import { settings } from "../settings";
import { signal } from "../signals";
import { WORK_TOPIC } from "./open-work";

/** The right to do one work item. Plain data, so it passes from step to step. */
export type Lease = {
  readonly workId: string;
  readonly fence: number;
  readonly kind: WorkKind;
  readonly userId: string;
  readonly spaceId: string | null;
  readonly sourceId: string | null;
  readonly targetId: string;
};

/** Another worker has the item now, or it was cancelled. */
export class LeaseLost extends Error {}

export function leaseEnd(): Prisma.Sql {
  return Prisma.sql`now() + make_interval(secs => ${settings().IBID_LEASE_SECONDS})`;
}

/** True of a row whose lease has run out or whose holder has died. */
export const ABANDONED: Prisma.Sql = Prisma.sql`
  ("leasedUntil" < now() OR NOT EXISTS (SELECT 1 FROM pg_stat_activity WHERE application_name = holder))`;

/** Null when the item is finished, taken or not yet due, which makes a repeated event harmless. */
export async function claimWork(workId: string): Promise<Lease | null> {
  const [lease] = await db().$queryRaw<Lease[]>`
    WITH claimed AS (
      UPDATE "WorkItem" SET status = 'running', fence = fence + 1, again = false, holder = ${holderName()},
        "leasedUntil" = ${leaseEnd()}, "updatedAt" = now()
      WHERE id = ${workId} AND status IN ('pending', 'paused') AND "runAfter" <= now() + interval '1 ms'
      RETURNING id AS "workId", fence, kind::text, "userId", "spaceId", "sourceId", "targetId"
    ), attempt AS (INSERT INTO "WorkAttempt" ("workId", fence) SELECT "workId", fence FROM claimed)
    SELECT * FROM claimed`;
  return lease ?? null;
}

/**
 * Extends the lease, or throws if it is lost or the space is no longer its user's. In a transaction, nobody can take
 * the item until that ends.
 */
export async function holdLease(tx: Tx, lease: Lease, spaceId = lease.spaceId): Promise<void> {
  const held = await tx.$executeRaw`
    UPDATE "WorkItem" w SET holder = ${holderName()}, "leasedUntil" = ${leaseEnd()}, "updatedAt" = now()
    WHERE id = ${lease.workId} AND fence = ${lease.fence} AND status = 'running'
      AND (${spaceId}::text IS NULL OR w."userId" = (SELECT "ownerId" FROM "Space" WHERE id = ${spaceId}))`;
  if (held === 0) throw new LeaseLost(`The lease on ${lease.workId} was lost.`);
}

/** How a job writes: as the space's only writer, and only while its lease holds. */
export function commit<T>(lease: Lease, spaceId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
  return inSpace(spaceId, async (tx) => {
    await holdLease(tx, lease, spaceId);
    return work(tx);
  });
}

export type Ending = {
  readonly status: "done" | "pending" | "paused" | "failed";
  readonly reason?: string;
  readonly step?: string;
  readonly waitSeconds?: number;
  readonly counts?: boolean;
};

/** Ends the attempt. An item that was asked for again meanwhile goes back to pending. */
export async function releaseLease(tx: Tx, lease: Lease, ending: Ending): Promise<void> {
  const { status, reason = null, step = null, waitSeconds = 0, counts = false } = ending;
  await tx.$executeRaw`
    WITH released AS (
      UPDATE "WorkItem" SET
        status = (CASE WHEN again AND ${status} IN ('done', 'failed') THEN 'pending' ELSE ${status} END)::"WorkStatus",
        failures = CASE WHEN ${status} = 'done' THEN 0 ELSE failures + ${Number(counts)} END,
        reason = ${reason}, "runAfter" = now() + make_interval(secs => ${waitSeconds}),
        "issuedAt" = NULL, holder = NULL, "leasedUntil" = NULL, "updatedAt" = now()
      WHERE id = ${lease.workId} AND fence = ${lease.fence} AND status = 'running'
    )
    UPDATE "WorkAttempt" SET "endedAt" = now(), outcome = ${status}, step = ${step}, reason = ${reason}
    WHERE "workId" = ${lease.workId} AND fence = ${lease.fence} AND "endedAt" IS NULL RETURNING ${signal(WORK_TOPIC)}`;
}

/** The space of a read or extract item. */
export function spaceOf(lease: Lease): string {
  if (!lease.spaceId) throw new Error(`${lease.workId} belongs to no single space.`);
  return lease.spaceId;
}
