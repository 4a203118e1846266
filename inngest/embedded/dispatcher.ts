import { setTimeout as sleep } from "node:timers/promises";

import { log } from "@/lib/platform/log";

import type { Definition, Schedule, StepTools } from "../definition";
import type { Engine } from "../engine";
import { claimRuns, enqueueRuns, finishRun, type Run, tendLeases } from "./queue";

const TEND_MS = 300;

/** Runs Inngest definitions from a queue in Postgres. It knows events, crons, two limits, steps and retries, and no more. */
export function createDispatcher(definitions: readonly Definition[], schedules: readonly Schedule[] = []): Engine {
  const running = new Map<bigint, Promise<void>>();
  let tendedAt = 0;
  const ticks = new Map<Schedule, { period: number; ended: Promise<void> }>();
  const tick = (schedule: Schedule): void => {
    const { id, triggers, retries } = schedule.options;
    const period = Math.floor(Date.now() / (Number.parseInt(triggers[0].cron.slice(2), 10) * 60_000));
    const last = ticks.get(schedule);
    if (last?.period === period) return;
    const ended = Promise.resolve(last?.ended)
      .then(() => schedule.handler({ step: retrying(retries, id) }))
      .catch((err: unknown) => log().error({ err, id }, "a scheduled run failed"));
    ticks.set(schedule, { period, ended });
  };
  return {
    send: (events) => enqueueRuns(definitions, events),
    async dispatch() {
      if (Date.now() - tendedAt > TEND_MS) {
        tendedAt = Date.now();
        await tendLeases([...running.keys()]);
      }
      const runs = await claimRuns(definitions);
      schedules.forEach(tick);
      for (const definition of definitions) {
        for (const run of runs.filter(({ functionId }) => functionId === definition.options.id)) {
          running.set(
            run.id,
            execute(definition, run).finally(() => running.delete(run.id)),
          );
        }
      }
    },
    async drain() {
      await Promise.all([...running.values(), ...[...ticks.values()].map(({ ended }) => ended)]);
    },
  };
}

function retrying(retries: number, workId: string): StepTools {
  return {
    async run(id, work) {
      for (let retry = 0; ; retry++) {
        try {
          return await work();
        } catch (err) {
          if (retry === retries) throw err;
          log().warn({ err, workId, step: id }, "a step will be retried");
          await sleep(1000 * 2 ** retry, undefined, { ref: false });
        }
      }
    },
  };
}

/** A run that throws stays in the queue, and is claimed again. */
async function execute({ options, handler }: Definition, run: Run): Promise<void> {
  try {
    await handler({
      event: { data: { workId: run.workId, userId: run.userId } },
      step: retrying(options.retries, run.workId),
    });
    await finishRun(run);
  } catch (err) {
    log().error({ err, workId: run.workId }, "a run failed");
  }
}
