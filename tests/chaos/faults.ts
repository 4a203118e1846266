import { setTimeout as sleep } from "node:timers/promises";
import { enqueueRuns } from "@/inngest/embedded/queue";
import { EVENT_OF } from "@/inngest/events";
import { listDefinitions } from "@/inngest/functions";
import { archiveWork } from "@/lib/platform/work/archive-work";

export const LEASE_SECONDS = 4;

/** When a worker could lose a reply: `worker` is null where all of them could. */
export type Blow = { worker: string | null; from: number; to: number; isFreeze?: boolean };

/**
 * Each fault names the parts of the fleet that it needs, and waits while an earlier fault has one of them. Its
 * `strike` resolves when they are back. A fault of the model only arms it, and counts once a call has met it.
 */
export function listFaults({ postgres, inngest, webs: [web], workers }, model, blows: Blow[], pick) {
  const restart = (part, stop: () => Promise<unknown>, worker?: string | null) => {
    const downMs = pick([0, 300, 1500]);
    const strike = async () => {
      if (worker !== undefined) blows.push({ worker, from: Date.now(), to: Date.now() });
      await stop();
      await sleep(downMs);
      // An Ibid process does not start without its database, and a supervisor would try again.
      for (
        let tries = 1;
        !(await part.start().then(
          () => true,
          (error) => tries === 30 && Promise.reject(error),
        ));
        tries++
      )
        await sleep(300);
    };
    return { needs: [part], strike };
  };
  const spoil = (answer, calls: number) => ({ needs: [], met: () => model.misbehave(answer, calls) });
  return {
    "worker killed": (worker = pick(workers)) => restart(worker, worker.stop, worker.name),
    "web killed": () => restart(web, web.stop),
    "Postgres killed": () => restart(postgres, postgres.kill, null),
    ...(inngest && { "Inngest killed": () => restart(inngest, inngest.kill) }),
    "worker frozen": (worker = pick(workers)) => ({
      needs: [worker],
      async strike() {
        const blow = { worker: worker.name, from: Date.now(), to: Infinity, isFreeze: true };
        blows.push(blow);
        worker.signal("SIGSTOP");
        await sleep(LEASE_SECONDS * 1000 + 2500);
        worker.signal("SIGCONT");
        blow.to = Date.now();
      },
    }),
    "events duplicated": () => ({
      needs: [postgres, inngest ?? postgres],
      async strike() {
        // So that some of the events are for archived items.
        await archiveWork(0);
        const items = await postgres.query(`
          (SELECT id, kind, "userId" FROM "WorkItem" ORDER BY status = 'done', "updatedAt" DESC LIMIT 15)
          UNION ALL (SELECT id, kind, "userId" FROM "ArchivedWork" ORDER BY "updatedAt" DESC LIMIT 5)`);
        const events = [...items, ...items].map(({ id, kind, userId }) => ({
          name: EVENT_OF[kind],
          data: { workId: id, userId },
        }));
        await (inngest ? inngest.send(events) : enqueueRuns(listDefinitions(), events));
      },
    }),
    "model errors": () => spoil({ status: pick([500, 503]) }, pick([1, 3, 7])),
    "model hangs": () => spoil({ hangs: true }, pick([1, 2])),
    "model rate-limits": () => spoil({ status: 429, headers: { "retry-after": "1" } }, pick([1, 4])),
  };
}
