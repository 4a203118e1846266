import { unique } from "@/lib/base/collections";
import { db, Prisma } from "@/lib/platform/db";
import { ANY, hasherOf, LENGTH, type Shelf } from "./store-entries";

const [K1, B] = [1.2, 0.75];
/** About this many entries are scored for one query, however many the space has. */
const BUDGET = 1500;

/** What an entry must be, whatever its score. */
export type Limits = { readonly required: readonly string[]; readonly from?: string; readonly to?: string };

export type Match = {
  readonly id: number;
  readonly ownerId: string;
  /** BM25 for each of the terms, in their order. */
  readonly scores: number[];
};

/** A shelf's statistics, read as they are needed. */
export class Counts {
  private readonly known = new Map<string, number>();
  readonly hash: (term: string) => number;

  constructor(readonly shelf: Shelf) {
    this.hash = hasherOf(shelf);
  }

  async load(terms: readonly string[]): Promise<void> {
    const wanted = unique([ANY, LENGTH, ...terms]).filter((term) => !this.known.has(term));
    if (wanted.length === 0) return;
    const rows = await db().$queryRaw<{ term: number; entries: number }[]>`
      SELECT t.term, t.entries FROM unnest(${wanted.map(this.hash)}::int[]) wanted, LATERAL (
        SELECT term, entries FROM "SearchTerm" WHERE "spaceId" = ${this.shelf.spaceId} AND term = wanted LIMIT 1) t`;
    const found = new Map(rows.map(({ term, entries }) => [term, entries]));
    for (const term of wanted) this.known.set(term, found.get(this.hash(term)) ?? 0);
  }

  /** How many entries have a term that was loaded. */
  of(term: string): number {
    return this.known.get(term) ?? 0;
  }

  rarity(term: string): number {
    return Math.log(1 + (this.of(ANY) - this.of(term) + 0.5) / (this.of(term) + 0.5));
  }
}

/** Holds of an entry `e` that has a source which counts, within the dates. A message goes by its own day. */
export function isWithin({ from, to }: Limits): Prisma.Sql {
  const counts = Prisma.sql`
    SELECT 1 FROM "Source" s WHERE s."spaceId" = e."spaceId" AND s.id = ANY(e."sourceIds") AND s."withdrawnAt" IS NULL`;
  if (!from && !to) return Prisma.sql`(e."sourceIds" = '{}' OR EXISTS (${counts}))`;
  const fits = (day: string): Prisma.Sql =>
    Prisma.sql`coalesce(${Prisma.raw(day)} BETWEEN ${from ?? "0000"} AND ${to ?? "9999"}, ${!from})`;
  return Prisma.sql`EXISTS (${counts} AND CASE e.type
    WHEN 'passage' THEN ${fits("coalesce(e.day, s.date)")}
    WHEN 'claim' THEN EXISTS (SELECT 1 FROM "Evidence" v WHERE v."spaceId" = s."spaceId" AND v."claimId" = e."ownerId"
      AND v."sourceId" = s.id AND v."planId" = s."planId" AND ${fits("coalesce(v.date, s.date)")})
    ELSE ${fits("s.date")} OR EXISTS (SELECT 1 FROM "SearchEntry" p WHERE p."spaceId" = s."spaceId" AND p.type = 'passage'
      AND p."ownerId" = s.id AND p.day IS NOT NULL AND ${fits("p.day")}) END)`;
}

/**
 * Scores the entries that have the rarest of `terms`, since those decide a ranking. Where even the rarest is too
 * common to go through, it scores some of those that have the most terms together.
 */
export async function matchTerms(
  counts: Counts,
  terms: readonly string[],
  limits: Limits,
  enough: number,
): Promise<Match[]> {
  await counts.load([...terms, ...limits.required]);
  const present = terms.filter((term) => counts.of(term) > 0).sort((a, b) => counts.of(a) - counts.of(b));
  const fewest = Math.min(...[ANY, ...limits.required].map((term) => counts.of(term)));
  let spent = 0;
  const rare = present.filter((term) => {
    spent += counts.of(term);
    return Math.min(spent, fewest) <= BUDGET;
  });
  const common = present.slice(rare.length);
  const hashes = (some: readonly string[]): number[] => some.map(counts.hash);
  const found = new Map<number, Match>();
  const add = async (which: Prisma.Sql): Promise<void> => {
    for (const match of await score(counts, terms, which, limits)) found.set(match.id, match);
  };
  if (rare.length > 0) await add(hasAny(hashes(rare)));
  for (let together = Math.min(common.length, 3); together > 0 && (found.size < enough || together === 3); together--)
    await add(Prisma.sql`terms @> ${hashes(common.slice(0, together))}::int[]`);
  return [...found.values()];
}

/** Scores the entries that have one of `any`, which must be rare. */
export async function matchAny(
  counts: Counts,
  terms: readonly string[],
  any: readonly string[],
  limits: Limits,
): Promise<Match[]> {
  return any.length > 0 ? score(counts, terms, hasAny(any.map(counts.hash)), limits) : [];
}

export function matchIds(
  counts: Counts,
  terms: readonly string[],
  ids: readonly number[],
  limits: Limits,
): Promise<Match[]> {
  return score(counts, terms, Prisma.sql`id = ANY(${ids}::int[])`, limits);
}

/** The subquery hides the list from the planner, which takes many rare terms for a common one and reads every entry. */
function hasAny(hashes: readonly number[]): Prisma.Sql {
  return Prisma.sql`terms && (SELECT ${hashes}::int[])`;
}

async function score(counts: Counts, terms: readonly string[], which: Prisma.Sql, limits: Limits): Promise<Match[]> {
  const { spaceId, type } = counts.shelf;
  const required =
    limits.required.length > 0 ? Prisma.sql`AND terms @> ${limits.required.map(counts.hash)}::int[]` : Prisma.empty;
  const uses = terms.map((term) => Prisma.sql`counts[array_position(terms, ${counts.hash(term)}::int)]`);
  // The first fence keeps the planner to the index of terms. The second unpacks each long array once.
  const rows = await db().$queryRaw<{ id: number; ownerId: string; length: number; uses: string }[]>`
    WITH e AS MATERIALIZED (
      SELECT id, "spaceId", type, "ownerId", "sourceIds", day, length, terms, counts FROM "SearchEntry" WHERE ${which} ${required})
    SELECT id, "ownerId", length, array_to_string(ARRAY[${Prisma.join([...uses, Prisma.sql`0`])}], ',', '0') AS uses FROM (
      SELECT id, "ownerId", length, terms || '{}' AS terms, counts || '{}' AS counts FROM e
      WHERE "spaceId" = ${spaceId} AND type = ${type} AND ${limits.from || limits.to ? isWithin(limits) : true} LIMIT ${BUDGET}) unpacked`;
  const usual = counts.of(LENGTH) / counts.of(ANY) || 1;
  const rarities = terms.map((term) => counts.rarity(term));
  return rows.map(({ id, ownerId, length, uses }) => {
    const [times, damping] = [uses.split(",").map(Number), K1 * (1 - B + (B * length) / usual)];
    const scores = rarities.map((rarity, at) => (rarity * (times[at] ?? 0) * (K1 + 1)) / ((times[at] ?? 0) + damping));
    return { id, ownerId, scores };
  });
}
