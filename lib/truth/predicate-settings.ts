import { z } from "zod";
import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { line, parseInput } from "@/lib/base/parse-input";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { findPredicate } from "@/lib/claims/predicates";
import { db, inSpace, type Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { DEFAULT_POLICY, POLICIES, type Policy } from "./verdicts";

/** Null goes back to the default. */
export const PredicateChange = z.strictObject({
  name: line(100),
  holdsOne: z.boolean().nullish(),
  policy: z.enum(POLICIES).nullish(),
  sameAs: line(100).nullish(),
});
type Change = Omit<z.infer<typeof PredicateChange>, "name">;

export type PredicateView = {
  readonly name: string;
  readonly holdsOne: boolean;
  readonly policy: Policy;
  readonly sameAs: string | null;
  readonly claims: number;
};

/** The predicates that claims were extracted with, commonest first, and whether the compilers took them to hold one value. */
export function listInUse(tx: Tx, spaceId: string): Promise<{ name: string; claims: number; holdsOne: boolean }[]> {
  return tx.$queryRaw`
    SELECT coalesce(c.own->>'predicate', c.predicate) AS name, count(DISTINCT c.id)::int AS claims,
      bool_and(e.wording->'holdsOne' = 'true') AS "holdsOne"
    FROM "Claim" c JOIN ${LIVE_EVIDENCE} e ON e."spaceId" = c."spaceId" AND e."claimId" = c.id
    WHERE c."spaceId" = ${spaceId} AND c.predicate IS NOT NULL AND c.kind <> 'action' GROUP BY 1 ORDER BY 2 DESC, 1`;
}

export async function listPredicates({ spaceId }: Grant<"read">): Promise<PredicateView[]> {
  const set = new Map((await db().predicate.findMany({ where: { spaceId } })).map((row) => [row.name, row]));
  return (await listInUse(db(), spaceId)).map(({ name, claims, holdsOne }) => {
    const sameAs = set.get(name)?.sameAs ?? null;
    const head = set.get(sameAs ?? name);
    return {
      name,
      claims,
      sameAs,
      holdsOne: head?.holdsOne ?? holdsOne,
      policy: (head?.policy as Policy | null) ?? DEFAULT_POLICY,
    };
  });
}

export async function setPredicate({ spaceId }: Grant<"truth:write">, input: unknown): Promise<void> {
  const { name, ...change } = parseInput(PredicateChange, input);
  await inSpace(spaceId, async (tx) => {
    for (const wanted of [name, change.sameAs ?? name]) {
      if (!findPredicate(wanted) && (await tx.predicate.count({ where: { spaceId, name: wanted } })) === 0)
        throw new AppError("not_found", `There is no predicate “${wanted}”.`);
    }
    const target = change.sameAs && (await tx.predicate.findFirst({ where: { spaceId, name: change.sameAs } }));
    if (change.sameAs === name || (target && target.sameAs === name))
      throw new AppError("conflict", `“${change.sameAs}” is already “${name}”.`);
    await changePredicate(tx, spaceId, name, change);
  });
}

/** Has every claim with this predicate settled again. Names point straight at their head, never along a chain. */
export async function changePredicate(tx: Tx, spaceId: string, name: string, change: Change): Promise<void> {
  const find = (wanted: string): Promise<{ sameAs: string | null } | null> =>
    tx.predicate.findUnique({ where: { spaceId_name: { spaceId, name: wanted } } });
  const head = change.sameAs && ((await find(change.sameAs))?.sameAs ?? change.sameAs);
  const data = { ...change, sameAs: head === name ? null : head, swept: true };
  const claims = await tx.claim.findMany({
    where: { spaceId, predicate: (await find(name))?.sameAs ?? name },
    select: { id: true },
  });
  await tx.predicate.upsert({
    where: { spaceId_name: { spaceId, name } },
    create: { spaceId, name, ...data },
    update: data,
  });
  if (data.sameAs) await tx.predicate.updateMany({ where: { spaceId, sameAs: name }, data: { sameAs: data.sameAs } });
  await emit(tx, spaceId, "claims/reopened", { claimIds: claims.map(({ id }) => id), entityIds: [] });
}
