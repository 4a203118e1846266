import type { Grant } from "@/lib/access/authorize";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { db, Prisma } from "@/lib/platform/db";
import { viewClaims } from "@/lib/truth/claim-view";
import { loadSettled } from "@/lib/truth/load-settled";
import type { FoundArticle, FoundClaim, FoundPassage, Retrieval, Retrieved } from "./found";
import { type Query, readQuery } from "./rank/query";
import { rankArticles, rankClaims } from "./rank/rank-entries";
import { rankPassages } from "./rank/rank-passages";

/** What bears on a question, each list best first. Any of its words may match, so the caller judges whether it is answered. */
export async function retrieve(
  { spaceId }: Grant<"read">,
  question: string,
  wanted: Retrieval = {},
): Promise<Retrieved> {
  const { asOf } = wanted;
  const limits = { passages: 10, claims: 20, articles: 5, ...wanted.limits };
  const query = readQuery(question, wanted);
  const then = readQuery(question, { ...wanted, to: [wanted.to, asOf].sort()[0] });
  const [passages, claims, articles] = await Promise.all([
    limits.passages > 0 ? findPassages(spaceId, then, limits.passages) : [],
    limits.claims > 0 ? findClaims(spaceId, then, limits.claims, asOf) : [],
    limits.articles > 0 ? findArticles(spaceId, query, limits.articles) : [],
  ]);
  return { passages, claims, articles };
}

async function findPassages(spaceId: string, query: Query, count: number): Promise<FoundPassage[]> {
  const ranked = await rankPassages(spaceId, query, count);
  const wanted = JSON.stringify(ranked.map(({ id, ownerId, start, end }) => ({ id, ownerId, start, end })));
  const excerptsThatAre = (condition: Prisma.Sql): Prisma.Sql => Prisma.sql`ARRAY(
    SELECT e.wording->>'excerpt' FROM ${LIVE_EVIDENCE} e JOIN "Standing" t USING ("spaceId", "claimId")
    LEFT JOIN "Standing" head ON head."spaceId" = t."spaceId" AND head."claimId" = t."sameAs"
    WHERE e."spaceId" = ${spaceId} AND e."sourceId" = p."ownerId" AND e.start >= p.start AND e.start < p."end" AND ${condition})`;
  const rows = await db().$queryRaw<Pick<FoundPassage, "date" | "ended" | "contested">[]>`
    SELECT coalesce((SELECT day FROM "SearchEntry" WHERE "spaceId" = ${spaceId} AND id = p.id),
        (SELECT date FROM "Source" WHERE "spaceId" = ${spaceId} AND id = p."ownerId")) AS date,
      ${excerptsThatAre(Prisma.sql`coalesce(head.status, t.status) = 'superseded'`)} AS ended,
      ${excerptsThatAre(Prisma.sql`coalesce(head.status, t.status) = 'disputed'`)} AS contested
    FROM ROWS FROM (json_to_recordset(${wanted}::json) AS (id int, "ownerId" text, start int, "end" int)) WITH ORDINALITY p (id, "ownerId", start, "end", position)
    ORDER BY position`;
  return ranked.map(({ id: _id, ownerId, ...passage }, at) => ({
    ...passage,
    sourceId: ownerId,
    date: null,
    ended: [],
    contested: [],
    ...rows[at],
  }));
}

async function findClaims(spaceId: string, query: Query, count: number, asOf?: string): Promise<FoundClaim[]> {
  const ranked = await rankClaims(spaceId, query, count);
  if (ranked.length === 0) return [];
  const ids = ranked.map(({ ownerId }) => ownerId);
  const views = await viewClaims(spaceId, await loadSettled(db(), spaceId, ids, asOf), asOf);
  return ranked.flatMap(({ ownerId, score }) =>
    views.filter(({ id }) => id === ownerId).map((claim) => ({ ...claim, score })),
  );
}

async function findArticles(spaceId: string, query: Query, count: number): Promise<FoundArticle[]> {
  const ranked = await rankArticles(spaceId, query, count);
  const articles = await db().article.findMany({
    where: { spaceId, id: { in: ranked.map(({ ownerId }) => ownerId) }, published: true },
    select: { id: true, slug: true, title: true, type: true, summary: true },
  });
  return ranked.flatMap(({ ownerId, text, score }) =>
    articles.filter(({ id }) => id === ownerId).map((article) => ({ ...article, text, score })),
  );
}
