import { beatMs } from "@/lib/platform/heartbeat";
import { claimWork } from "@/lib/platform/work/claim-work";
import { endAttempt } from "@/lib/platform/work/end-attempt";
import type { Lease } from "@/lib/platform/work/leases";
import { type Step, type StepResult, underLease } from "@/lib/platform/work/under-lease";
import type { StepTools } from "./definition";
import type { EventData } from "./events";

/** Inngest allows a run 1,000 steps. A longer job hands its item back and goes on in a new run. */
const MAX_STEPS = 900;

/**
 * Claims the event's ledger item and takes it through `steps`, in order. Each step finds its place in
 * Postgres, so a job that is started again repeats nothing that was committed.
 */
export async function runWork(step: StepTools, { workId }: EventData, steps: Record<string, Step>): Promise<void> {
  // Inngest may call this function again for any step, and then only what the steps returned is known.
  let heldAt = 0;
  const lease: Lease | null = await step.run("claim", () => {
    heldAt = Date.now();
    return claimWork(workId);
  });
  if (!lease) return;
  const take = (name: string, work: Step, isLast: boolean): Promise<StepResult> => {
    const isFresh = Date.now() - heldAt < beatMs();
    if (!isFresh) heldAt = Date.now();
    return underLease(lease, work, { name, isLast, isFresh });
  };
  const entries = Object.entries(steps);
  let taken = 0;
  for (const [position, [name, work]] of entries.entries()) {
    let result: StepResult = "again";
    for (let round = 1; result === "again"; round++) {
      if (++taken > MAX_STEPS) return step.run("hand back", () => endAttempt(lease, { status: "pending" }));
      const id = round === 1 ? name : `${name} ${round}`;
      result = await step.run(id, () => take(name, work, position === entries.length - 1));
    }
    if (result === "stop") return;
  }
}
