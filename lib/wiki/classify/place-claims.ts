import { unique } from "@/lib/base/collections";
import { loadClaims } from "@/lib/claims/load-claims";
import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { openArticles } from "../open-articles";
import { type Newcomer, ownPage } from "./classifier";
import { followNames } from "./follow-names";
import { redirectEmptied } from "./redirect-emptied";
import { splitArticles } from "./split-articles";

/** Gives each claim the narrowest of its subjects that has a page, and marks every page that this concerns. */
export async function placeClaims(tx: Tx, spaceId: string, claimIds: readonly string[]): Promise<void> {
  const claims = await loadClaims(tx, spaceId, claimIds);
  const subjectIds = unique(claims.flatMap(({ evidence }) => evidence[0].subjectIds));
  const homes = await tx.$queryRaw<{ subjectId: string; articleId: string }[]>`
    SELECT "subjectId", "articleId" FROM "SubjectHome" WHERE "spaceId" = ${spaceId} AND "subjectId" = ANY(${subjectIds}::text[])`;
  const homeOf = new Map(homes.map(({ subjectId, articleId }) => [subjectId, articleId]));
  // A claim without a home came in after the weighing; its own event is still to be read.
  const placements = claims.flatMap(({ id: claimId, evidence }) => {
    const articleId = evidence[0].subjectIds.map((id) => homeOf.get(id)).find(Boolean);
    return articleId ? [{ spaceId, claimId, articleId }] : [];
  });

  const left = await tx.$queryRaw<{ claimId: string; articleId: string }[]>`
    DELETE FROM "Placement" WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${claimIds}::text[]) RETURNING "claimId", "articleId"`;
  await insertRows(tx, "Placement", placements);

  const people = await tx.$queryRaw<Newcomer[]>`
    SELECT id, name, type, keywords FROM "Entity" WHERE "spaceId" = ${spaceId} AND id IN (
      SELECT unnest("personIds") FROM "Evidence" WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${claimIds}::text[]))
    ORDER BY name COLLATE "C"`;
  await openArticles(
    tx,
    spaceId,
    people.map((person) => ownPage(person).article),
  );
  await followNames(
    tx,
    spaceId,
    people.map(({ id }) => id),
  );
  const articleIds = unique(
    [...left, ...placements].map(({ articleId }) => articleId).concat(people.map(({ id }) => id)),
  );
  // A source's own page, which is the last of a passage's subjects, lists where its claims went.
  // A page links to the claims that ended or amended its own, and may have pinned some that now live elsewhere.
  await tx.$executeRaw`
    UPDATE "Article" SET due = 'write' WHERE "spaceId" = ${spaceId} AND id IN (
      SELECT unnest(${articleIds}::text[]) UNION SELECT "subjectIds"[cardinality("subjectIds")] FROM "Evidence"
      WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${claimIds}::text[])
      UNION SELECT coalesce(a."movedToId", a.id) FROM "Edit" e JOIN "Article" a ON a."spaceId" = e."spaceId" AND a.id = e."articleId"
      WHERE e."spaceId" = ${spaceId} AND e."claimIds" && ${claimIds}::text[]
      UNION SELECT p."articleId" FROM "Standing" t JOIN "Placement" p USING ("spaceId", "claimId")
      WHERE t."spaceId" = ${spaceId} AND (t."supersededBy" = ANY(${claimIds}::text[]) OR t."amendedBy" = ANY(${claimIds}::text[])))`;
  await splitArticles(tx, spaceId, articleIds);
  await redirectEmptied(tx, spaceId, left);
}
