import { beatMs } from "@/lib/platform/heartbeat";
import { claimWork } from "@/lib/platform/work/claim-work";
import { endAttempt } from "@/lib/platform/work/end-attempt";
import type { Lease } from "@/lib/platform/work/leases";
import { type Step, underLease } from "@/lib/platform/work/under-lease";
import type { StepTools } from "./definition";
import type { EventData } from "./events";

/** Inngest ends a run at 1,000 steps. */
const MAX_STEPS = 900;
/** Recording a step costs Inngest tens of milliseconds, so quick ones are recorded together until this much has passed. */
const RECORD_MS = 1000;

/** Where a job stands: the step that is next. Null when nothing is left to do. */
type Place = { readonly lease: Lease; readonly next: number } | null;

/**
 * The shape of every job: take the lease, then run each step under it. Steps keep their state in
 * Postgres, so a job that is started again repeats nothing that was committed.
 */
export async function runWork(step: StepTools, { workId }: EventData, steps: Record<string, Step>): Promise<void> {
  const entries = Object.entries(steps);
  const advance = async ({ lease, next }: NonNullable<Place>, isClaimedNow: boolean): Promise<Place> => {
    const deadline = Date.now() + Math.min(RECORD_MS, beatMs());
    for (let isFresh = isClaimedNow, entry = entries[next]; entry; isFresh = true, entry = entries[next]) {
      if (Date.now() > deadline) return { lease, next };
      const result = await underLease(lease, entry[1], {
        name: entry[0],
        isLast: next === entries.length - 1,
        isFresh,
      });
      if (result === "stop") break;
      if (result === "next") next++;
    }
    return null;
  };
  let place = await step.run("claim", async () => {
    const lease = await claimWork(workId);
    return lease && advance({ lease, next: 0 }, true);
  });
  for (let taken = 1; place; taken++) {
    const from = place;
    if (taken > MAX_STEPS) return step.run("hand back", () => endAttempt(from.lease, { status: "pending" }));
    place = await step.run(`${taken}: ${entries[from.next]?.[0]}`, () => advance(from, false));
  }
}
