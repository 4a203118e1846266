import { unique } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";
import { viewClaims } from "@/lib/truth/claim-view";
import { loadSettled, type SettledClaim } from "@/lib/truth/load-settled";

export type PageClaims = {
  readonly claims: SettledClaim[];
  /** The other article that a claim lives on, where this page only borrows it. */
  readonly homeOf: (claimId: string) => string | undefined;
  readonly disputeOf: (claimId: string) => string | undefined;
};

/**
 * A page's own claims, and those from other pages that it cannot be read rightly without: the other sides of their
 * disputes and, where a model judged, what replaced, closed, amended or took in any of them.
 */
export async function loadPageClaims(
  spaceId: string,
  ownIds: readonly string[],
  hidden: readonly string[],
  asOf?: string,
): Promise<PageClaims> {
  const near = await db().$queryRaw<{ id: string; homeId: string | null; disputeId: string | null }[]>`
    WITH RECURSIVE chain (id) AS (
      SELECT unnest(${ownIds}::text[])
      UNION SELECT next FROM chain JOIN "Standing" t ON t."spaceId" = ${spaceId} AND t."claimId" = chain.id
      JOIN "Comparison" USING ("spaceId", "claimId"), unnest(ARRAY[t."supersededBy", t."amendedBy", t."sameAs"]) next WHERE next IS NOT NULL
    ), sides AS (
      SELECT unnest("claimIds") AS id, "disputeId" FROM "Ruling"
      WHERE "spaceId" = ${spaceId} AND by IS NULL AND "claimIds" && ARRAY(SELECT id FROM chain))
    SELECT id, "disputeId", (SELECT "articleId" FROM "Placement" WHERE "spaceId" = ${spaceId} AND "claimId" = id) AS "homeId"
    FROM (SELECT id FROM chain EXCEPT SELECT unnest(${ownIds}::text[])) borrowed FULL JOIN sides USING (id)`;
  const [own, found] = [new Set(ownIds), new Map(near.map((row) => [row.id, row]))];
  const ids = unique([...ownIds, ...found.keys()]).filter((id) => !hidden.includes(id));
  const claims = await withOwnersNames(spaceId, await loadSettled(db(), spaceId, ids, asOf));
  return {
    claims,
    homeOf: (id) => (own.has(id) ? undefined : (found.get(id)?.homeId ?? undefined)),
    disputeOf: (id) => found.get(id)?.disputeId ?? claims.find((claim) => claim.id === id)?.slot ?? undefined,
  };
}

/** A model's task is shown under its owner's full name, whatever handle the source used. */
async function withOwnersNames(spaceId: string, claims: SettledClaim[]): Promise<SettledClaim[]> {
  const tasks = claims.filter(({ wording }) => wording.byModel && wording.owner);
  const owners = new Map(
    (tasks.length > 0 ? await viewClaims(spaceId, tasks) : []).map(({ id, owner }) => [id, owner]),
  );
  return claims.map((claim) => {
    const owner = owners.get(claim.id);
    // A sentence that has the handle names its owner already.
    return owner && !claim.wording.text.includes(claim.wording.owner ?? "")
      ? { ...claim, wording: { ...claim.wording, owner } }
      : claim;
  });
}
