import { Prisma, type Tx } from "@/lib/platform/db";

export type Located = { readonly id: string; readonly slug: string; readonly title: string };

/** Also ends a ring of moves. */
const MAX_MOVES = 16;

/** The published article at an address, or the one that the address leads to. */
export function findByAddress(tx: Tx, spaceId: string, slug: string): Promise<Located | null> {
  return follow(tx, spaceId, Prisma.sql`slug = ${slug.normalize("NFC")}`);
}

/** This article while it is published, or else the one that took its place. */
export function findSuccessor(tx: Tx, spaceId: string, id: string): Promise<Located | null> {
  return follow(tx, spaceId, Prisma.sql`id = ${id}`);
}

/** A page moves when it is folded or merged into another, or when its subject is found to be another's. */
async function follow(tx: Tx, spaceId: string, start: Prisma.Sql): Promise<Located | null> {
  const [found] = await tx.$queryRaw<Located[]>`
    WITH RECURSIVE trail AS (
      SELECT id, slug, title, published, "movedToId", 0 AS moves FROM "Article" WHERE "spaceId" = ${spaceId} AND ${start}
      UNION ALL
      SELECT a.id, a.slug, a.title, a.published, a."movedToId", t.moves + 1 FROM trail t
      JOIN "Article" a ON a."spaceId" = ${spaceId} AND a.id = coalesce(t."movedToId", (
        SELECT coalesce(h."articleId", n."headId") FROM "Entity" n
        LEFT JOIN "SubjectHome" h ON h."spaceId" = n."spaceId" AND h."subjectId" = n."headId"
        WHERE n."spaceId" = ${spaceId} AND n.id = t.id AND n."headId" <> n.id))
      WHERE NOT t.published AND t.moves < ${MAX_MOVES})
    SELECT id, slug, title FROM trail WHERE published`;
  return found ?? null;
}
