import { inGroupsOf } from "@/lib/base/collections";
import { PAGE_WEIGHT } from "@/lib/claims/candidate";
import { db, type Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { configuredCompiler, settings } from "@/lib/platform/settings";
import { commit, type Lease } from "@/lib/platform/work/leases";
import { reportDoing } from "@/lib/sources/report-doing";
import { openArticles } from "../open-articles";
import { type Home, ownPage } from "./classifier";
import { classifyWithModel } from "./classify-with-model";
import { findKeptHomes } from "./find-kept-homes";
import { groupSeries } from "./group-series";
import { earnsPage, groupSubjects } from "./group-subjects";
import { listWeighed, type Weighed } from "./weigh-subjects";

const SUBJECTS_PER_PROMPT = 100;
/** A subject on a broader page is asked about again once it has this many claims, and this many times what it had. */
const GROWN = { claims: 12, times: 3 };

/** Gives a home to each subject that has earned one, and takes it from those that no longer do. */
export async function houseSubjects(lease: Lease, spaceId: string): Promise<void> {
  const subjects = await listWeighed(db(), spaceId);
  const people = await listPeople(spaceId);
  const housed = new Map(
    (await db().subjectHome.findMany({ where: { spaceId } })).map((home) => [home.subjectId, home]),
  );
  const byName = configuredCompiler() === "extractive";
  const heads = byName
    ? groupSubjects(subjects, people)
    : new Map(subjects.filter((subject) => earnsPage([subject], people)).map((subject) => [subject.id, subject]));
  for (const [id, series] of groupSeries(subjects)) heads.set(id, series);

  const moving = [...heads].filter(([id, head]) =>
    byName || head.type === "record" ? housed.get(id)?.articleId !== head.id : isUnplaced(head, housed.get(id)),
  );
  const asked = moving.flatMap(([, head]) => (byName || head.type === "record" ? [] : [head]));
  const settled = moving
    .filter(([, head]) => byName || head.type === "record")
    .map(([subjectId, head]) => ({ ...ownPage(head), subjectId }));
  const faded = [...housed.keys()].filter((id) => !heads.has(id));
  const kept = await findKeptHomes(
    spaceId,
    asked.filter(({ id }) => !housed.get(id)?.weight),
  );
  await commit(lease, spaceId, (tx) => move(tx, spaceId, [...settled, ...kept], faded));
  const rest = asked
    .filter(({ id }) => !kept.some(({ subjectId }) => subjectId === id))
    .sort((a, b) => b.weight - a.weight);
  if (rest.length > 0) await reportDoing(lease, spaceId, "Sorting statements into articles");
  const claimsInAll = subjects.reduce((sum, { weight }) => sum + weight, 0) / PAGE_WEIGHT;
  for (const wave of inWaves(inGroupsOf(SUBJECTS_PER_PROMPT, rest))) {
    const homes = await Promise.all(wave.map((group) => classifyWithModel(spaceId, group, claimsInAll)));
    await commit(lease, spaceId, (tx) => move(tx, spaceId, homes.flat(), []));
  }
}

/** The model's choice is not asked for again, unless the subject has outgrown it. A rule's is, once a model has read the subject. */
function isUnplaced({ id, weight, identified }: Weighed, home?: { articleId: string; weight: number }): boolean {
  if (!home) return true;
  if (home.weight === 0) return identified === true;
  return home.articleId !== id && weight >= GROWN.claims * PAGE_WEIGHT && weight >= GROWN.times * home.weight;
}

/** Groups that are asked together cannot see each other's pages and topics. So the first, with the fullest subjects, goes alone. */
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
    homes.map(({ subjectId, article, weight = 0 }) => ({ spaceId, subjectId, articleId: article.id, weight })),
  );
  // A page that a rule made takes the topic that the model gives it.
  const hinted = homes.map(({ article }) => article).filter(({ topicHint }) => topicHint);
  if (hinted.length > 0)
    await tx.$executeRaw`
    UPDATE "Article" a SET "topicHint" = m."topicHint", type = m.type FROM jsonb_populate_recordset(NULL::"Article", ${JSON.stringify(hinted)}::jsonb) m
    WHERE a."spaceId" = ${spaceId} AND a.id = m.id AND a."topicHint" IS NULL`;
  await tx.$executeRaw`
    UPDATE "Placement" SET stale = true WHERE "spaceId" = ${spaceId} AND "claimId" IN (
      SELECT "claimId" FROM "Evidence" WHERE "spaceId" = ${spaceId} AND "subjectIds" && ${subjectIds}::text[])`;
}
