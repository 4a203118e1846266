import type { Tx } from "@/lib/platform/db";
import { findCurrency } from "@/lib/platform/model/prices";
import { settings } from "@/lib/platform/settings";

export type Spend = { readonly tokens: number; readonly cost: number };

/** One daily limit. `taken` is what has been spent today (UTC), with what is reserved and not yet spent. */
export type Budget = {
  readonly scope: "space" | "user";
  readonly unit: keyof Spend;
  readonly limit: number;
  readonly taken: number;
};

/** The limits that apply to a space: its own, and its owner's over all their spaces. */
export async function listBudgets(tx: Tx, spaceId: string): Promise<Budget[]> {
  const { ownerId, dailyTokens, dailyCost } = await tx.space.findUniqueOrThrow({ where: { id: spaceId } });
  const set = settings();
  const least = (...limits: (number | null | undefined)[]): number =>
    Math.min(...limits.map((limit) => limit ?? Infinity));
  const limits = (
    [
      { scope: "space", unit: "tokens", limit: least(dailyTokens, set.IBID_SPACE_DAILY_TOKENS) },
      { scope: "space", unit: "cost", limit: least(dailyCost, set.IBID_SPACE_DAILY_COST) },
      { scope: "user", unit: "tokens", limit: least(set.IBID_USER_DAILY_TOKENS) },
      { scope: "user", unit: "cost", limit: least(set.IBID_USER_DAILY_COST) },
    ] as const
  ).filter(({ unit, limit }) => limit < Infinity && (unit === "tokens" || findCurrency()));
  if (limits.length === 0) return [];

  // Held to the end of the transaction, so that two of an owner's spaces cannot take the same room.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`budget:${ownerId}`}, 0))`;
  const rows = await tx.$queryRaw<(Spend & { spaceId: string })[]>`
    SELECT "spaceId", sum(tokens)::float8 AS tokens, sum(cost) AS cost FROM (
      SELECT c."spaceId", c."inputTokens" + c."outputTokens" AS tokens, c.cost
      FROM "Space" s JOIN "ModelCall" c ON c."spaceId" = s.id
      WHERE s."ownerId" = ${ownerId} AND c."createdAt" >= date_trunc('day', now()::timestamp)
      UNION ALL
      SELECT r."spaceId", greatest(0, r.tokens - used.tokens), greatest(0, r.cost - used.cost)
      FROM "Space" s JOIN "Reservation" r ON r."spaceId" = s.id, LATERAL (
        SELECT coalesce(sum("inputTokens" + "outputTokens"), 0) AS tokens, coalesce(sum(cost), 0) AS cost FROM "ModelCall"
        WHERE "spaceId" = r."spaceId" AND "sourceId" = r."sourceId" AND "createdAt" >= r.since) used
      WHERE s."ownerId" = ${ownerId}) taken
    GROUP BY 1`;
  return limits.map((limit) => {
    const counted = rows.filter((row) => limit.scope === "user" || row.spaceId === spaceId);
    return { ...limit, taken: counted.reduce((sum, row) => sum + row[limit.unit], 0) };
  });
}

export function findExceeded(budgets: readonly Budget[], spend: Spend): Budget | undefined {
  return budgets.find(({ unit, limit, taken }) => spend[unit] > 0 && taken + spend[unit] > limit);
}
