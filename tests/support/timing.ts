export const secondsSince = (started: number) => (performance.now() - started) / 1000;

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const describeTimes = (times: number[]) =>
  `median ${percentile(times, 0.5).toFixed(0)} ms, p95 ${percentile(times, 0.95).toFixed(0)} ms, worst ${percentile(times, 1).toFixed(0)} ms`;

/** Milliseconds to the last byte of a page, which must hold `words`. */
export async function timePage(url: string, headers: Record<string, string>, words: string) {
  const started = performance.now();
  const response = await fetch(url, { headers, redirect: "manual" });
  if (!(await response.text()).includes(words) || !response.ok)
    throw new Error(`${url} answered ${response.status}, or without “${words}”.`);
  return performance.now() - started;
}
