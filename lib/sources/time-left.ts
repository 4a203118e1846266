import { countOf } from "@/lib/base/format";

export type Sample = { readonly at: number; readonly fraction: number };

/** Long enough to even out the batches, and short enough to follow a change of pace. */
const WINDOW_MS = 120_000;
const LEAST_MS = 4000;

/** Null until the pace is known. The samples are in order. */
export function describeTimeLeft(samples: readonly Sample[]): string | null {
  const last = samples.at(-1);
  const first = last && samples.findLast(({ at }, index) => index === 0 || at <= last.at - WINDOW_MS);
  if (!last || !first || last.at - first.at < LEAST_MS || last.fraction <= first.fraction) return null;
  const minutes = ((1 - last.fraction) * (last.at - first.at)) / (last.fraction - first.fraction) / 60_000;
  if (minutes < 1) return "under a minute left";
  return `about ${minutes < 90 ? countOf(Math.round(minutes), "minute") : countOf(Math.round(minutes / 60), "hour")} left`;
}
