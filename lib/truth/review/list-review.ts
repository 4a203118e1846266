import type { Grant } from "@/lib/access/authorize";
import { db, type Prisma } from "@/lib/platform/db";
import { type ClaimView, viewClaims } from "../claim-view";
import { listSamples } from "../identity/list-labels";
import { loadSettled } from "../load-settled";
import { type JudgementView, listQuestions, viewJudgements } from "./list-judgements";

const MAX_ITEMS = 50;
const QUOTES = 3;

export type DisputeView = {
  readonly id: string;
  readonly by: string | null;
  readonly reason: string;
  readonly claims: ClaimView[];
};
export type Namesake = {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly sources: number;
  readonly quotes: string[];
};
export type MatchView = {
  readonly id: string;
  readonly state: string;
  readonly by: string;
  readonly reason: string;
  readonly from: Namesake;
  readonly into: Namesake;
};
export type Review = {
  readonly disputes: DisputeView[];
  readonly duplicates: MatchView[];
  readonly questions: JudgementView[];
};

const BOTH_LIVE = { from: { sources: { gt: 0 } }, into: { sources: { gt: 0 } } } as const;

/** What waits for a person, the most pressing first; or with `decided`, what has been ruled and merged. */
export async function listReview({ spaceId }: Grant<"read">, decided = false): Promise<Review> {
  const rulings = await db().ruling.findMany({
    where: { spaceId, by: decided ? { not: null } : null },
    orderBy: [{ rank: "desc" }, { disputeId: "asc" }],
    take: MAX_ITEMS,
  });
  const claims = await viewClaims(
    spaceId,
    await loadSettled(
      db(),
      spaceId,
      rulings.flatMap(({ claimIds }) => claimIds),
    ),
  );
  const disputes = rulings.map(({ disputeId: id, by, reason, claimIds }) => ({
    id,
    by,
    reason,
    claims: claims.filter((claim) => claimIds.includes(claim.id)),
  }));
  return {
    disputes: disputes.filter((dispute) => dispute.claims.length > (decided ? 0 : 1)),
    questions: decided ? [] : await viewJudgements(spaceId, await listQuestions(spaceId, MAX_ITEMS)),
    duplicates: await listMatches(
      spaceId,
      decided ? { state: { not: "open" } } : { id: { in: await listOpenMatchIds(spaceId) } },
    ),
  };
}

/** A pair that other matches have already made one needs no answer. */
async function listOpenMatchIds(spaceId: string): Promise<string[]> {
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT m.id FROM "Match" m
    JOIN "Entity" a ON a."spaceId" = m."spaceId" AND a.id = m."fromId" AND a.sources > 0
    JOIN "Entity" b ON b."spaceId" = m."spaceId" AND b.id = m."intoId" AND b.sources > 0
    WHERE m.state = 'open' AND m."spaceId" = ${spaceId} AND a."headId" <> b."headId"
    ORDER BY a.sources + b.sources DESC, m.id LIMIT ${MAX_ITEMS}`;
  return rows.map(({ id }) => id);
}

export async function listMatches(spaceId: string, where: Prisma.MatchWhereInput): Promise<MatchView[]> {
  const rows = await db().match.findMany({
    where: { spaceId, ...BOTH_LIVE, ...where },
    include: { from: true, into: true },
    orderBy: [{ by: "asc" }, { at: "desc" }, { id: "asc" }],
    take: MAX_ITEMS,
  });
  const open = rows.filter(({ state }) => state === "open");
  const quotes = await listSamples(
    spaceId,
    open.flatMap(({ from, into }) => [from.headId, into.headId]),
    QUOTES,
  );
  const view = ({ id, headId, name, type, sources }: (typeof rows)[number]["from"]): Namesake => ({
    id,
    name,
    type,
    sources,
    quotes: quotes.filter((quote) => quote.id === headId).map(({ text }) => text),
  });
  const weight = ({ state, from, into }: MatchView): number => (state === "open" ? from.sources + into.sources : 0);
  return rows
    .map(({ id, state, by, reason, from, into }) => ({ id, state, by, reason, from: view(from), into: view(into) }))
    .sort((a, b) => weight(b) - weight(a));
}

export async function countReview({ spaceId }: Grant<"read">): Promise<number> {
  const asked = [...(await listOpenMatchIds(spaceId)), ...(await listQuestions(spaceId, MAX_ITEMS))];
  return (await db().ruling.count({ where: { spaceId, by: null } })) + asked.length;
}
