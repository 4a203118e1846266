import { AppError, isAppError, messageOf } from "@/lib/base/errors";
import { db, inSpace } from "../db";
import { log } from "../log";
import { emit } from "../outbox";
import { settings } from "../settings";
import { cancellation } from "./cancellation";
import { commit, type Ending, holdLease, type Lease, LeaseLost, releaseLease } from "./leases";

const MAX_ATTEMPTS = 3;
const PAUSE_SECONDS = 15;
/** How soon a job notices that it was cancelled, and hangs up on the model. */
const MAX_BEAT_MS = 3000;

/** "again" asks for the same step once more; "stop" ends the job early, as done. */
export type StepResult = "next" | "again" | "stop";
export type Step = (lease: Lease) => Promise<StepResult>;

/**
 * Runs one step of a job with a heartbeat. A failure goes into the ledger, which decides between
 * retrying, pausing and failing, so both engines treat failures alike.
 */
export async function underLease(lease: Lease, step: Step, isLast: boolean, name?: string): Promise<StepResult> {
  const lost = new AbortController();
  const beat = (): void => {
    holdLease(db(), lease).catch((err: unknown) =>
      err instanceof LeaseLost ? lost.abort(err) : log().debug({ err, workId: lease.workId }, "missed a heartbeat"),
    );
  };
  const heartbeat = setInterval(beat, Math.min((settings().IBID_LEASE_SECONDS * 1000) / 3, MAX_BEAT_MS));
  try {
    // Under Inngest another process may take each step, and a step may wait long for its turn.
    await holdLease(db(), lease);
    const result = await cancellation.run(lost.signal, step, lease);
    if (result === "again" || (result === "next" && !isLast)) return result;
    await endAttempt(lease, { status: "done" });
  } catch (error) {
    if (!(error instanceof LeaseLost)) await endAttempt(lease, { ...(await judgeFailure(lease, error)), step: name });
    // A batch that has lost one of its spaces starts again with the others.
    else if (!lease.spaceId) await endAttempt(lease, { status: "pending" });
  } finally {
    clearInterval(heartbeat);
  }
  return "stop";
}

async function judgeFailure(lease: Lease, err: unknown): Promise<Ending> {
  const { workId, sourceId, fence } = lease;
  const held = await db().workItem.findFirst({ where: { id: workId, fence, status: "running" } });
  // Whatever a job trips over after losing its lease is nobody's concern.
  if (!held) return { status: "pending" };
  log()[isAppError(err) ? "info" : "error"]({ err, workId, sourceId }, "a work item was interrupted");
  const { work, message: reason } = isAppError(err)
    ? err
    : new AppError("internal", `Something went wrong inside Ibid: ${messageOf(err).trim().split("\n").at(-1)}`);
  if (work === "pause") return { status: "paused", reason, waitSeconds: PAUSE_SECONDS };
  const { failures } = held;
  if (work === "fail" || failures + 1 >= MAX_ATTEMPTS) return { status: "failed", reason, counts: true };
  return { status: "pending", reason, waitSeconds: 2 ** failures, counts: true };
}

/** Releases the lease and tells the sources concerned, whose status is read from the ledger. */
export async function endAttempt(lease: Lease, ending: Ending): Promise<void> {
  const { spaceId, sourceId } = lease;
  if (!spaceId) return endBatch(lease, ending);
  await commit(lease, spaceId, async (tx) => {
    await releaseLease(tx, lease, ending);
    const sourceIds = sourceId ? [sourceId] : [];
    if (ending.status === "done" || ending.status === "failed") await emit(tx, spaceId, "work/ended", { sourceIds });
    else await emit(tx, spaceId, "sources/progressed", { sourceIds });
  }).catch((error: unknown) => {
    if (!(error instanceof LeaseLost)) throw error;
  });
}

async function endBatch(lease: Lease, ending: Ending): Promise<void> {
  await db().$transaction((tx) => releaseLease(tx, lease, ending));
  if (ending.reason) return announceBatch(lease.userId);
  await db().$executeRaw`SELECT pg_notify('ibid', id) FROM "Space" WHERE "ownerId" = ${lease.userId}`;
}

/** Tells each of a user's spaces that the state of its batch has changed. */
export async function announceBatch(ownerId: string): Promise<void> {
  for (const { id } of await db().space.findMany({ where: { ownerId }, select: { id: true } }))
    await inSpace(id, (tx) => emit(tx, id, "batch/interrupted", {}));
}
