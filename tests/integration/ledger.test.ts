import { beforeEach, expect, test } from "vitest";
import { createDispatcher } from "@/inngest/embedded/dispatcher";
import { AppError } from "@/lib/base/errors";
import { db, inSpace } from "@/lib/platform/db";
import { emit, listEvents } from "@/lib/platform/outbox";
import { claimWork } from "@/lib/platform/work/claim-work";
import { issueWork } from "@/lib/platform/work/issue-work";
import { commit, LeaseLost } from "@/lib/platform/work/leases";
import { sweepWork } from "@/lib/platform/work/sweep-work";
import { underLease } from "@/lib/platform/work/under-lease";
import { getSource } from "@/lib/sources/view-sources";
import { newSpace, receive, withDatabase } from "../support/in-process";

withDatabase();
beforeEach(() => db().workItem.deleteMany());

const LONG_AGO = new Date(0);
const change = (id: string, data: object) => db().workItem.update({ where: { id }, data });
const stateOf = (id: string) => db().workItem.findUnique({ where: { id } });
const failing = (code: string) => () => Promise.reject(new AppError(code, `It is ${code}.`));

async function newWork() {
  const grant = await newSpace();
  const [{ id }] = await receive(grant, [["a.md", "Heron runs in Oslo."]]);
  return { grant, sourceId: id, workId: `read:${id}` };
}

async function issued() {
  const sent = [];
  await issueWork(async (issues) => void sent.push(...issues.map(({ workId }) => workId)));
  return sent;
}

test("of many workers given one item, one gets it", async () => {
  const { workId } = await newWork();
  const leases = await Promise.all(Array.from({ length: 8 }, () => claimWork(workId)));
  expect(leases.filter(Boolean)).toHaveLength(1);
});

test.each([
  ["lease ran out", { leasedUntil: LONG_AGO }],
  ["holder died", { holder: "ibid-gone" }],
])("work whose %s is taken over, and the old worker commits nothing", async (_case, mishap) => {
  const { grant, workId } = await newWork();
  const late = await claimWork(workId);
  await sweepWork();
  expect(await claimWork(workId)).toBeNull();
  await change(workId, mishap);
  await expect.poll(() => sweepWork().then(() => claimWork(workId))).toMatchObject({ fence: late.fence + 1 });
  await expect(commit(late, grant.spaceId, (tx) => tx.source.deleteMany())).rejects.toThrow(LeaseLost);
});

test("work is issued once, again if the send fails, and again if the engine forgets it", async () => {
  const { workId } = await newWork();
  await expect(issueWork(() => Promise.reject(new Error("down")))).rejects.toThrow("down");
  expect(await issued()).toEqual([workId]);
  await sweepWork();
  expect(await issued()).toEqual([]);
  await change(workId, { issuedAt: LONG_AGO, updatedAt: LONG_AGO });
  await sweepWork();
  expect(await issued()).toEqual([workId]);
});

test("a pause uses up no attempt; three failures do, and the source says why", async () => {
  const { grant, sourceId, workId } = await newWork();
  const statuses = [];
  for (const code of [...Array(4).fill("model_unavailable"), ...Array(3).fill("model_reply_invalid")]) {
    await underLease(await claimWork(workId), failing(code), false);
    statuses.push((await stateOf(workId)).status);
    await change(workId, { runAfter: LONG_AGO });
  }
  expect(statuses).toEqual(["paused", "paused", "paused", "paused", "pending", "pending", "failed"]);
  expect(await getSource(grant, sourceId)).toMatchObject({
    status: "failed",
    reason: "It is model_reply_invalid.",
    retryable: true,
  });
});

test("a batch waits for the user's other sources, never runs twice at once, and runs again if asked meanwhile", async () => {
  const { grant, workId } = await newWork();
  const batchId = `compile:${grant.actorId}`;
  const ask = () => inSpace(grant.spaceId, (tx) => emit(tx, grant.spaceId, "work/ended", { sourceIds: [] }));
  await ask();
  expect(await issued()).toEqual([workId]);
  await underLease(await claimWork(workId), async () => "next", true);
  expect(await issued()).toEqual([batchId]);
  const lease = await claimWork(batchId);
  await ask();
  expect(await claimWork(batchId)).toBeNull();
  await underLease(lease, async () => "next", true);
  expect(await issued()).toEqual([batchId]);
});

test("outbox events have no gaps under concurrent writers, and go with a rolled-back change", async () => {
  const { spaceId } = await newSpace();
  const write = (index: number) =>
    inSpace(spaceId, async (tx) => {
      await emit(tx, spaceId, "claims/settled", { claimIds: [] });
      if (index % 2) throw new Error("rolled back");
    });
  await Promise.allSettled(Array.from({ length: 20 }, (_, index) => write(index)));
  expect((await listEvents(db(), spaceId, 0, 100)).map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

test("two dispatchers keep to a function's limits together, taking users in turn", async () => {
  const started = [];
  let finish: () => void;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const definition = {
    options: { id: "job", triggers: [{ event: "go" }], concurrency: [{ limit: 2 }, { limit: 3 }], retries: 0 },
    handler: ({ event }) => finished.then(() => {}, void started.push(event.data.userId)),
  };
  const dispatchers = [createDispatcher([definition]), createDispatcher([definition])];
  await Promise.all(dispatchers.map((dispatcher) => dispatcher.dispatch()));
  await dispatchers[0].send([..."aaaaab"].map((userId) => ({ name: "go", data: { userId, workId: "w" } })));
  await Promise.all(dispatchers.map((dispatcher) => dispatcher.dispatch()));
  expect(started.sort()).toEqual(["a", "a", "b"]);
  finish();
  await Promise.all(dispatchers.map((dispatcher) => dispatcher.drain()));
  expect(await db().dispatchRun.count()).toBe(3);
});
