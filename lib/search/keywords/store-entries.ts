import { groupBy, inGroupsOf } from "@/lib/base/collections";
import { Prisma, type Tx } from "@/lib/platform/db";
import { noteGrowth } from "@/lib/platform/statistics";

export type EntryType = "passage" | "claim" | "article";
/** One kind of entry in one space. Each has its own statistics. */
export type Shelf = { readonly spaceId: string; readonly type: EntryType };

export type Entry = {
  /** A passage's source, a claim or an article. */
  readonly ownerId: string;
  readonly start?: number;
  readonly end?: number;
  readonly title: string;
  readonly text: string;
  readonly sourceIds: readonly string[];
  /** A passage's own day, in a source of many days. */
  readonly day?: string | null;
  /** Of what it was made from, to tell whether it must be made again. */
  readonly stamp?: string;
  /** With repeats. These give the entry its length. */
  readonly words: readonly string[];
  /** Names, sources and the like. Each starts with a sign that no word has. */
  readonly marks: readonly string[];
};

/** Every entry has the first. The count kept under the second is of all their words. */
export const [ANY, LENGTH] = ["#any", "#length"];

/** Terms are stored as numbers that differ from shelf to shelf, so a look-up meets no other space's entries. */
export function hasherOf({ spaceId, type }: Shelf): (term: string) => number {
  const mix = (seed: number, text: string): number => {
    let hash = seed;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    return hash;
  };
  const seed = mix(1, `${spaceId} ${type} `);
  return (term) => mix(seed, term);
}

/** Keeps the count of entries that have each term in step with `changed`, an insert or a delete of entries. */
async function counting(tx: Tx, shelf: Shelf, sign: number, changed: Prisma.Sql): Promise<void> {
  const unused = await tx.$queryRaw<{ term: number }[]>`
    WITH changed AS (${changed} RETURNING terms, length), counted AS (
    INSERT INTO "SearchTerm" AS t ("spaceId", term, entries)
    SELECT ${shelf.spaceId}, term, ${sign} * sum(amount) FROM (
      SELECT unnest(terms) AS term, 1 AS amount FROM changed UNION ALL SELECT ${hasherOf(shelf)(LENGTH)}, length FROM changed) uses
    GROUP BY term ON CONFLICT ("spaceId", term) DO UPDATE SET entries = t.entries + excluded.entries RETURNING term, entries)
    SELECT term FROM counted WHERE entries = 0`;
  // A term that no entry has any more must leave no trace, not even as a number.
  if (unused.length > 0)
    await tx.$executeRaw`
    DELETE FROM "SearchTerm" WHERE "spaceId" = ${shelf.spaceId} AND term = ANY(${unused.map(({ term }) => term)}::int[])`;
}

/** Makes these the only entries of their owners, and takes away those of the other `ownerIds`. */
export async function replaceEntries(
  tx: Tx,
  shelf: Shelf,
  ownerIds: readonly string[],
  entries: readonly Entry[],
): Promise<void> {
  if (ownerIds.length === 0) return;
  const { spaceId, type } = shelf;
  const hash = hasherOf(shelf);
  const gone = Prisma.sql`
    DELETE FROM "SearchEntry" WHERE "spaceId" = ${spaceId} AND type = ${type} AND "ownerId" = ANY(${ownerIds}::text[])`;
  await counting(tx, shelf, -1, gone);
  for (const group of inGroupsOf(500, entries)) {
    const rows = group.map(({ words, marks, start = 0, end = 0, stamp = "", ...entry }) => {
      const uses = groupBy([ANY, ...entry.sourceIds.map((id) => `#${id}`), ...marks, ...words], hash);
      const counts = [...uses.values()].map(({ length }) => Math.min(length, 1000));
      return { ...entry, start, end, stamp, length: words.length, terms: [...uses.keys()], counts };
    });
    const added = Prisma.sql`
      INSERT INTO "SearchEntry" ("spaceId", type, "ownerId", start, "end", title, text, "sourceIds", day, stamp, length, terms, counts)
      SELECT ${spaceId}, ${type}, "ownerId", start, "end", title, text, "sourceIds", day, stamp, length, terms, counts
      FROM json_populate_recordset(NULL::"SearchEntry", ${JSON.stringify(rows)}::json)`;
    await counting(tx, shelf, 1, added);
    for (const model of ["SearchEntry", "SearchTerm"] as const) await noteGrowth(tx, model, spaceId, rows.length);
  }
}
