import { AsyncLocalStorage } from "node:async_hooks";
import type { Lease } from "./leases";
import { MAX_ATTEMPTS } from "./limits";

/** The step in hand, as the model calls made under it see it. */
export type Job = {
  readonly lease: Lease;
  readonly calls: Set<Promise<unknown>>;
  /** Set when the step has failed or the process is stopping. Calls in flight still end, and their replies are kept. */
  isEnding: boolean;
  /** A reply was stored, so the next attempt starts further on. */
  hasAdvanced: boolean;
};

/** The job was told to end, through no fault of its own. */
export class Interrupted extends Error {}

export const currentJob = new AsyncLocalStorage<Job>();

/** Attempts that failed in a row without getting any further, before the one in hand. */
export function failuresOf({ lease, hasAdvanced }: Job): number {
  return hasAdvanced ? 0 : lease.failures;
}

export function isLastAttempt(): boolean {
  const job = currentJob.getStore();
  return job !== undefined && failuresOf(job) + 1 >= MAX_ATTEMPTS;
}

/** Makes a model call that the job waits for before it gives up its lease, so that the next attempt finds the reply. */
export async function payOnce<T>(ask: () => Promise<T>): Promise<T> {
  const job = currentJob.getStore();
  if (job?.isEnding) throw new Interrupted();
  const call = ask();
  job?.calls.add(call);
  const reply = await call.finally(() => job?.calls.delete(call));
  if (job) job.hasAdvanced = true;
  return reply;
}
