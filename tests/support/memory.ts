import { readdirSync, readFileSync } from "node:fs";

/** Of a process and all under it. Proportional set size, so that what Postgres's processes share counts once. Linux only. */
function megabytesOf(pid: string | number): number {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + megabytesOf(child), own);
  } catch {
    return 0; // It ended while being read.
  }
}

/** Returns a function that stops watching and gives the peak in megabytes. */
export function watchMemory(pid: number) {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, megabytesOf(pid))), 500);
  return () => {
    clearInterval(timer);
    return Math.round(peak);
  };
}
