// Issuing and claiming one work item with an empty archive, and with a million items and attempts in it.
import { db } from "@/lib/platform/db";
import { archiveWork } from "@/lib/platform/work/archive-work";
import { claimWork } from "@/lib/platform/work/claim-work";
import { endAttempt } from "@/lib/platform/work/end-attempt";
import { issueWork } from "@/lib/platform/work/issue-work";
import { newSpace, openDatabase, receive } from "../support/scratch-database";
import { percentile } from "../support/timing";

const [ARCHIVED, CLAIMS] = [1_000_000, 500];

async function timeClaims(grant, round: string) {
  await receive(
    grant,
    Array.from({ length: CLAIMS }, (_, at) => [`${round} ${at}.md`, `Heron passed check ${at} of the ${round} round.`]),
  );
  await db().$executeRaw`VACUUM ANALYZE`;
  const [times, queue] = [[], []];
  while (times.length < CLAIMS) {
    const started = performance.now();
    await issueWork(async (issues) => void queue.push(...issues.filter(({ kind }) => kind === "read")));
    const lease = await claimWork(queue.shift().workId);
    times.push(performance.now() - started);
    await endAttempt(lease, { status: "done" });
  }
  while (await archiveWork(0));
  return times;
}

export default async function () {
  const close = await openDatabase();
  try {
    const grant = await newSpace();
    await timeClaims(grant, "warming");
    await db().$executeRaw`TRUNCATE "ArchivedWork", "ArchivedAttempt"`;
    // The empty rounds stand on both sides of the full ones, so that a drift in the machine's speed favours neither.
    const before = await timeClaims(grant, "first");
    await db().$executeRaw`
      WITH items AS (
        INSERT INTO "ArchivedWork" (id, kind, "userId", "spaceId", "sourceId", fence, "updatedAt")
        SELECT 'extract:' || md5(n::text), 'extract', ${grant.actorId}, ${grant.spaceId}, md5((n / 10)::text), 1, now()
        FROM generate_series(1, ${ARCHIVED}::int) n RETURNING id)
      INSERT INTO "ArchivedAttempt" ("workId", fence, "startedAt", "endedAt", outcome) SELECT id, 1, now(), now(), 'done' FROM items`;
    await db().$executeRaw`CHECKPOINT`;
    const during = [...(await timeClaims(grant, "second")), ...(await timeClaims(grant, "third"))];
    const archived = await db().archivedWork.count();
    await db().$executeRaw`TRUNCATE "ArchivedWork", "ArchivedAttempt"`;
    const after = await timeClaims(grant, "fourth");
    const [empty, full] = [[...before, ...after], during].map((times) => percentile(times, 0.5));
    console.log(
      `Median of ${during.length}: ${empty.toFixed(2)} ms with none archived, ${full.toFixed(2)} ms with ${archived}`,
    );
    console.log(`Growth: ${(full / empty).toFixed(2)}×`);
  } finally {
    await close();
  }
}
