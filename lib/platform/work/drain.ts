import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { oncePerProcess } from "../once";
import { settings } from "../settings";
import { endAttempt } from "./end-attempt";
import type { Job } from "./job";

const HAND_BACK_MS = 1000;

/** The jobs that this process is running, and a signal that it has been told to stop. */
export const inHand: () => { jobs: Set<Job>; stopping: AbortController } = oncePerProcess("in-hand", () => {
  const stopping = new AbortController();
  // Every progress stream listens.
  setMaxListeners(0, stopping.signal);
  return { jobs: new Set(), stopping };
});

export function isStopping(): boolean {
  return inHand().stopping.signal.aborted;
}

/**
 * For shutdown. Claims nothing more and starts no model call, gives `ending` and the steps in hand a while to end, and
 * hands back what is left, so that another worker takes it up at once.
 */
export async function drain(ending: () => Promise<unknown>): Promise<void> {
  const { jobs, stopping } = inHand();
  stopping.abort();
  for (const job of jobs) job.isEnding = true;
  const deadline = Date.now() + settings().IBID_SHUTDOWN_SECONDS * 1000;
  await Promise.race([ending(), sleep(deadline - Date.now())]);
  while (jobs.size > 0 && Date.now() < deadline) await sleep(25);
  const handedBack = [...jobs].map(({ lease }) => endAttempt(lease, { status: "pending" }));
  await Promise.race([Promise.allSettled(handedBack), sleep(HAND_BACK_MS)]);
}
