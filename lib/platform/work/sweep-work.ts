import { db } from "../db";
import { log } from "../log";
import { settings } from "../settings";
import { abandoned } from "./leases";

/** An engine that runs nothing of a kind for this long, though it was handed some, has lost it. */
const IDLE_ENGINE_SECONDS = 15;
/** A busy engine gets a lease, and at least this long. Sending again any sooner would bury one that is merely slow. */
const BUSY_ENGINE_SECONDS = 60;

/**
 * Makes work due again when its worker died or its engine forgot it, and returns whether an engine had. It waits for no
 * row, since a frozen worker may hold one.
 */
export async function sweepWork(): Promise<boolean> {
  const freed = await db().$queryRaw<object[]>`
    WITH freed AS (
      UPDATE "WorkItem" SET status = 'pending', abandons = abandons + 1, "issuedAt" = NULL, holder = NULL, "leasedUntil" = NULL
      WHERE id IN (SELECT id FROM "WorkItem" WHERE status = 'running' AND ${abandoned()} FOR UPDATE SKIP LOCKED)
      RETURNING id, fence, "spaceId", "sourceId"
    ), probe AS (UPDATE "Breaker" SET holder = NULL WHERE holder IS NOT NULL AND ${abandoned()})
    UPDATE "WorkAttempt" a SET "endedAt" = clock_timestamp(), outcome = 'abandoned'
    FROM freed WHERE a."workId" = freed.id AND a.fence = freed.fence RETURNING "workId", "spaceId", "sourceId"`;
  for (const ids of freed) log().warn(ids, "work was taken back from a worker that died or fell silent");
  const forgotten = await db().$executeRaw`
    UPDATE "WorkItem" SET "issuedAt" = NULL WHERE id IN (
      SELECT id FROM "WorkItem" w WHERE status IN ('pending', 'paused') AND "issuedAt" IS NOT NULL AND (
        "issuedAt" < now() - make_interval(secs => ${Math.max(settings().IBID_LEASE_SECONDS, BUSY_ENGINE_SECONDS)})
        OR "issuedAt" < now() - make_interval(secs => ${IDLE_ENGINE_SECONDS})
          AND kind NOT IN (SELECT kind FROM "WorkItem" WHERE status = 'running'))
      FOR UPDATE SKIP LOCKED)`;
  return forgotten > 0;
}
