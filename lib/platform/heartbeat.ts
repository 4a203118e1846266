import { settings } from "./settings";

/** How soon a job notices that it was cancelled, and hangs up on the model. */
const MAX_BEAT_MS = 2000;

export function beatMs(): number {
  return Math.min((settings().IBID_LEASE_SECONDS * 1000) / 3, MAX_BEAT_MS);
}

/** Calls `beat` for as long as `work` runs. Beats never overlap, so one that waits for a lock takes one connection. */
export async function withHeartbeat<T>(beat: () => Promise<unknown>, work: () => Promise<T>): Promise<T> {
  let isBeating = false;
  const rest = (): void => {
    isBeating = false;
  };
  const timer = setInterval(() => {
    if (isBeating) return;
    isBeating = true;
    beat().then(rest, rest);
  }, beatMs());
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
