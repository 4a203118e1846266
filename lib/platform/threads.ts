import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { AppError, codeOf } from "@/lib/base/errors";
import { oncePerProcess } from "./once";
import { packagePath } from "./settings";
import { type Asker, takeTurns } from "./take-turns";
import { currentJob } from "./work/job";

const HEAP_MB = 2048;
const TIME_LIMIT_SECONDS = 300;

const SLOW_MS = 3000;
/** Two for slow tasks, and two for other spaces. A thread is started only when it is needed. */
const SPARE_THREADS = 4;

const threads = oncePerProcess("threads", () => {
  const usual = Math.min(4, Math.max(1, availableParallelism() - 1));
  const most = usual + SPARE_THREADS;
  const pool = new Piscina({
    minThreads: 0,
    maxThreads: most,
    idleTimeout: 60_000,
    // Threads run the built program. A TypeScript loader, inherited from an eval, would load its modules twice.
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  // Tasks wait here rather than in the pool, so that waiting does not count toward their time limit.
  return { pool, inTurn: takeTurns({ usual, slowMs: SLOW_MS, most }) };
});

/** Runs the default export of `<name>.thread.ts` on another thread, so that it holds up no page or heartbeat. */
export function offThread<Task extends (input: never) => unknown>(
  name: string,
  input: Parameters<Task>[0],
  asker: Asker = currentJob.getStore()?.lease ?? {},
): Promise<Awaited<ReturnType<Task>>> {
  const { pool, inTurn } = threads();
  return inTurn(asker, async () => {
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
