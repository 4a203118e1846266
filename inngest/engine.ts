import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/base/errors";
import { log } from "@/lib/platform/log";
import { poll } from "@/lib/platform/signals";
import { issueWork, reissueWaitingWork, sweepWork } from "@/lib/platform/work/issue-work";
import { WORK_TOPIC } from "@/lib/platform/work/open-work";
import { createDispatcher } from "./embedded/dispatcher";
import { EVENT_OF, type WorkEvent } from "./events";
import { listDefinitions, SCHEDULES } from "./functions";

const POLL_MS = 1000;
const SWEEP_MS = 2000;
/** A burst of signals becomes one pass. */
const SETTLE_MS = 30;

export type Engine = {
  readonly send: (events: WorkEvent[]) => Promise<unknown>;
  /** Starts runs in this process, if the engine runs any here. */
  readonly dispatch?: () => Promise<void>;
  /** Waits for those runs. */
  readonly drain?: () => Promise<void>;
};

export type RunningEngine = {
  /** Takes no more work, and resolves when the runs in this process have ended. */
  readonly stop: () => Promise<void>;
};

/** Feeds an engine from the ledger until stopped, and sweeps up what it or a dead worker lost. */
export async function startEngine(name: "inngest" | "embedded"): Promise<RunningEngine> {
  const engine = name === "embedded" ? createDispatcher(listDefinitions(), SCHEDULES) : await connectToInngest();
  await reissueWaitingWork();
  const stopping = new AbortController();
  let sweptAt = 0;
  let trouble = "";
  const send: Parameters<typeof issueWork>[0] = async (issues) => {
    await engine.send(issues.map(({ kind, ...data }) => ({ name: EVENT_OF[kind], data })));
  };
  const loop = poll(WORK_TOPIC, POLL_MS, stopping.signal, async () => {
    try {
      if (Date.now() - sweptAt > SWEEP_MS) {
        sweptAt = Date.now();
        await sweepWork();
      }
      while (await issueWork(send));
      await engine.dispatch?.();
      trouble = "";
    } catch (err) {
      // Said once, not once a second, for as long as an outage lasts.
      if (trouble !== messageOf(err))
        log().error({ err }, "work is held up: the database or the engine cannot be reached");
      trouble = messageOf(err);
    }
    await sleep(SETTLE_MS);
  });
  return {
    async stop() {
      stopping.abort();
      await loop;
      await engine.drain?.();
    },
  };
}

async function connectToInngest(): Promise<Engine> {
  const { inngest } = await import("./client");
  return { send: (events) => inngest().send(events) };
}
