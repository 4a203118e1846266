import { compareText, groupBy, isPresent, unique } from "@/lib/base/collections";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import type { Claim } from "@/lib/claims/load-claims";
import { db } from "@/lib/platform/db";

/** The ids of the claims that are nearest in words to a text, the nearest first. Search, a later stage, provides it. */
export type FindNeighbours = (spaceId: string, text: string, count: number) => Promise<string[]>;

const NEIGHBOURS = 20;
/** Of one subject, or one person's actions. */
const MAX_LISTED = 60;

/**
 * The claims to show beside a group of new ones, within a budget that does not depend on the size of the space: rivals
 * in their slots, then by a pooled score their neighbours, the claims of their subjects, and their people's open actions.
 */
export async function gatherContext(
  spaceId: string,
  group: readonly Claim[],
  most: number,
  findNeighbours: FindNeighbours,
): Promise<string[]> {
  const budget = Math.min(most, NEIGHBOURS * Math.max(group.length, 3));
  const own = new Set(group.map(({ id }) => id));
  const scores = new Map<string, number>();
  const count = (ids: readonly string[], weigh: (rank: number) => number): void => {
    for (const [rank, id] of ids.filter((one) => !own.has(one)).entries())
      scores.set(id, (scores.get(id) ?? 0) + weigh(rank));
  };
  for (const {
    evidence: [{ wording }],
  } of group) {
    const words = [wording.text, ...(wording.keywords ?? [])].join(" ");
    count(await findNeighbours(spaceId, words, NEIGHBOURS + Math.min(group.length, 10)), (rank) => 1 / (rank + 1));
  }
  const slots = new Set(group.map(({ slot }) => slot).filter(isPresent));
  for (const listed of groupBy(await listRelated(spaceId, group), ({ list }) => list).values()) {
    count(
      listed.map(({ id }) => id),
      (rank) => 0.6 / (1 + rank / 10),
    );
    count(
      listed.filter(({ slot }) => slots.has(slot ?? "")).map(({ id }) => id),
      (rank) => 100 / (rank + 1) ** 3,
    );
  }
  // A small space fits whole, and an update may share no word with what it changes.
  if (scores.size < budget) count(await listAny(spaceId, budget + group.length), () => 0);
  return [...scores]
    .sort(([a, left], [b, right]) => right - left || compareText(a, b))
    .slice(0, budget)
    .map(([id]) => id);
}

/** A list for each subject and each person, with what still stands first and the latest of that at the top. */
function listRelated(
  spaceId: string,
  group: readonly Claim[],
): Promise<{ list: string; id: string; slot: string | null }[]> {
  const subjectIds = unique(group.map(({ subjectId }) => subjectId));
  const personIds = unique(group.flatMap(({ evidence }) => evidence[0].personIds));
  const slots = group.map(({ slot }) => slot).filter(isPresent);
  return db().$queryRaw`
    SELECT list, found.id, found.slot FROM unnest(${unique([...subjectIds, ...personIds]).sort()}::text[]) list, LATERAL (
      SELECT c.id, c.slot FROM ${LIVE_EVIDENCE} e
      JOIN "Claim" c ON c."spaceId" = e."spaceId" AND c.id = e."claimId"
      LEFT JOIN "Standing" t ON t."spaceId" = c."spaceId" AND t."claimId" = c.id
      WHERE e."spaceId" = ${spaceId} AND t."sameAs" IS NULL AND (e."subjectIds" @> ARRAY[list]
        OR e."personIds" @> ARRAY[list] AND c.kind = 'action' AND coalesce(t.progress, e.wording->>'value') = 'open')
      GROUP BY c.id, c.slot, t.status
      ORDER BY coalesce(c.slot = ANY(${slots}::text[]), false) DESC, t.status IS NOT DISTINCT FROM 'superseded', max(e.date) DESC NULLS LAST, c.id
      LIMIT ${MAX_LISTED}) found`;
}

async function listAny(spaceId: string, limit: number): Promise<string[]> {
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT DISTINCT e."claimId" AS id FROM ${LIVE_EVIDENCE} e WHERE e."spaceId" = ${spaceId} ORDER BY 1 LIMIT ${limit}`;
  return rows.map(({ id }) => id);
}
