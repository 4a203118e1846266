import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { AppError, codeOf } from "@/lib/base/errors";
import { oncePerProcess } from "./once";
import { packagePath } from "./settings";

const HEAP_MB = 2048;
const TIME_LIMIT_SECONDS = 300;

/** A task that has run this long lets the next one start beside it, so one slow file holds up no other. */
const SLOW_MS = 3000;
const SPARE_THREADS = 2;

const threads = oncePerProcess("threads", () => {
  const usual = Math.min(4, Math.max(1, availableParallelism() - 1));
  const maxThreads = usual + SPARE_THREADS;
  const pool = new Piscina({
    minThreads: 0,
    maxThreads,
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  // Tasks wait here rather than in the pool, so that waiting does not count toward their time limit.
  const [inAll, whileQuick] = [pLimit(maxThreads), pLimit(usual)];
  const inTurn = <T>(task: () => Promise<T>): Promise<T> =>
    inAll(
      () =>
        new Promise((resolve, reject) =>
          whileQuick(() => Promise.race([task().then(resolve, reject), sleep(SLOW_MS, undefined, { ref: false })])),
        ),
    );
  return { pool, inTurn };
});

/** Runs the default export of `<name>.thread.ts` on another thread, so that it holds up no page or heartbeat. */
export function offThread<Task extends (input: never) => unknown>(
  name: string,
  input: Parameters<Task>[0],
): Promise<Awaited<ReturnType<Task>>> {
  const { pool, inTurn } = threads();
  return inTurn(async () => {
    const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
    try {
      return await pool.run(input, { filename: packagePath("dist", `${name}.thread.js`), signal });
    } catch (cause) {
      const excess =
        (signal.aborted && `takes more than ${TIME_LIMIT_SECONDS} s to read. Split it up`) ||
        (codeOf(cause) === "ERR_WORKER_OUT_OF_MEMORY" &&
          `needs more than ${HEAP_MB} MB of memory to read. Split it up`) ||
        (String(cause).includes("Maximum call stack") && "nests its lists, quotes or elements too deeply to be read");
      throw excess ? new AppError("too_large", `The file ${excess}.`, { cause }) : cause;
    }
  });
}
