import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 10;

/** `map`, for work that grows with a user's file: everyone else's requests, jobs and heartbeats go on meanwhile. */
export async function mapPolitely<T, R>(items: readonly T[], change: (item: T) => R | Promise<R>): Promise<R[]> {
  const results: R[] = [];
  let restedAt = performance.now();
  for (const item of items) {
    results.push(await change(item));
    if (performance.now() - restedAt < SLICE_MS) continue;
    await nextTurn();
    restedAt = performance.now();
  }
  return results;
}
