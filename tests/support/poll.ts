import { setTimeout as sleep } from "node:timers/promises";

/** Asks until there is an answer, less often when asking is slow, so that waiting takes little from the work awaited. */
export async function poll<T>(ask: () => Promise<T | false>, leastMs: number): Promise<T> {
  for (;;) {
    const started = performance.now();
    const answer = await ask();
    if (answer) return answer;
    await sleep(leastMs + Math.min(4 * (performance.now() - started), 400));
  }
}
