import { inGroupsOf } from "@/lib/base/collections";
import { db, type Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { configuredCompiler, settings } from "@/lib/platform/settings";
import { commit, type Lease } from "@/lib/platform/work/leases";
import { openArticles } from "../open-articles";
import { type Home, ownPage } from "./classifier";
import { classifyWithModel } from "./classify-with-model";
import { groupSeries } from "./group-series";
import { earnsPage, groupSubjects } from "./group-subjects";
import { listWeighed } from "./weigh-subjects";

const SUBJECTS_PER_PROMPT = 20;

/** Gives a home to each subject that has earned one, and takes it from those that no longer do. */
export async function houseSubjects(lease: Lease, spaceId: string): Promise<void> {
  const subjects = await listWeighed(db(), spaceId);
  const people = await listPeople(spaceId);
  const rows = await db().subjectHome.findMany({ where: { spaceId }, select: { subjectId: true, articleId: true } });
  const housed = new Map(rows.map(({ subjectId, articleId }) => [subjectId, articleId]));
  const byName = configuredCompiler() === "extractive";
  const heads = byName
    ? groupSubjects(subjects, people)
    : new Map(subjects.filter((subject) => earnsPage([subject], people)).map((subject) => [subject.id, subject]));
  for (const [id, series] of groupSeries(subjects)) heads.set(id, series);

  // The model's choices are not asked for again.
  const moving = [...heads].filter(([id, head]) =>
    byName || head.type === "record" ? housed.get(id) !== head.id : !housed.has(id),
  );
  const asked = moving.flatMap(([, head]) => (byName || head.type === "record" ? [] : [head]));
  const settled = moving
    .filter(([, head]) => byName || head.type === "record")
    .map(([subjectId, head]) => ({ ...ownPage(head), subjectId }));
  const faded = [...housed.keys()].filter((id) => !heads.has(id));
  await commit(lease, spaceId, (tx) => move(tx, spaceId, settled, faded));
  for (const wave of inWaves(inGroupsOf(SUBJECTS_PER_PROMPT, asked))) {
    const homes = await Promise.all(wave.map((group) => classifyWithModel(spaceId, group)));
    await commit(lease, spaceId, (tx) => move(tx, spaceId, homes.flat(), []));
  }
}

/**
 * Groups that are asked together cannot see each other's pages and topics. So the first goes alone, and subjects come
 * in order of name, which keeps like ones in one group.
 */
function inWaves<Group>(groups: readonly Group[]): Group[][] {
  return [...inGroupsOf(1, groups.slice(0, 1)), ...inGroupsOf(settings().IBID_EXTRACT_WORKERS, groups.slice(1))];
}

/** In full and by first name, in lower case. */
async function listPeople(spaceId: string): Promise<Set<string>> {
  const people = await db().entity.findMany({
    where: { spaceId, type: "person", sources: { gt: 0 } },
    select: { name: true },
  });
  return new Set(people.flatMap(({ name }) => [name.toLowerCase(), name.toLowerCase().split(" ")[0] ?? ""]));
}

/** When a subject gains or loses its page, earlier claims about it may have to move. */
async function move(tx: Tx, spaceId: string, homes: readonly Home[], faded: readonly string[]): Promise<void> {
  const subjectIds = [...faded, ...homes.map(({ subjectId }) => subjectId)];
  if (subjectIds.length === 0) return;
  await openArticles(
    tx,
    spaceId,
    homes.map(({ article }) => article),
  );
  await tx.$executeRaw`DELETE FROM "SubjectHome" WHERE "spaceId" = ${spaceId} AND "subjectId" = ANY(${subjectIds}::text[])`;
  await insertRows(
    tx,
    "SubjectHome",
    homes.map(({ subjectId, article }) => ({ spaceId, subjectId, articleId: article.id })),
  );
  await tx.$executeRaw`
    UPDATE "Placement" SET stale = true WHERE "spaceId" = ${spaceId} AND "claimId" IN (
      SELECT "claimId" FROM "Evidence" WHERE "spaceId" = ${spaceId} AND "subjectIds" && ${subjectIds}::text[])`;
}
