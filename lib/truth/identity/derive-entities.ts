import { compareText, groupBy, unique } from "@/lib/base/collections";
import { hashId } from "@/lib/base/ids";
import { Prisma, type Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { listBlocks } from "./compare-names";

const REPLACE = Prisma.sql`("spaceId", id) DO UPDATE SET name = excluded.name, type = excluded.type, aliases = excluded.aliases,
  keywords = excluded.keywords, sources = excluded.sources, blocks = excluded.blocks`;

type Spelling = { id: string; name: string; type: string; aliases: string[]; keywords: string[]; sourceIds: string[] };

/** Brings the entities that these sources mention into line with all the mentions that count. Returns their ids. */
export async function deriveEntities(tx: Tx, spaceId: string, sourceIds: readonly string[]): Promise<string[]> {
  const mentioned = await tx.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT "entityId" AS id FROM "Mention" WHERE "spaceId" = ${spaceId} AND "sourceId" = ANY(${sourceIds}::text[])`;
  const ids = mentioned.map(({ id }) => id);
  if (ids.length === 0) return ids;
  const spellings = await tx.$queryRaw<Spelling[]>`
    SELECT m."entityId" AS id, m.name, m.type, m.aliases, m.keywords, array_agg(m."sourceId") AS "sourceIds" FROM "Mention" m
    JOIN "Source" s ON s."spaceId" = m."spaceId" AND s.id = m."sourceId" AND s."planId" = m."planId"
    WHERE m."spaceId" = ${spaceId} AND m."entityId" = ANY(${ids}::text[]) GROUP BY 1, 2, 3, 4, 5`;
  const rows = [...groupBy(spellings, ({ id }) => id)].map(([id, all]) => {
    // The longest spelling names it, else the commonest, and any particular type beats "concept".
    const [{ name, keywords }] = all.sort(
      (a, b) =>
        b.name.length - a.name.length ||
        b.sourceIds.length - a.sourceIds.length ||
        compareText(a.name, b.name) ||
        b.keywords.length - a.keywords.length,
    );
    const entity = {
      id,
      name,
      type:
        all
          .map(({ type }) => type)
          .sort()
          .at(-1) ?? "concept",
      sources: new Set(all.flatMap((one) => one.sourceIds)).size,
    };
    const blocks = listBlocks(entity).map((block) => hashId(spaceId, block));
    return {
      spaceId,
      ...entity,
      keywords,
      aliases: unique(all.flatMap(({ aliases }) => aliases)).sort(),
      blocks,
      headId: id,
    };
  });
  await insertRows(tx, "Entity", rows, REPLACE);
  const live = new Set(rows.map(({ id }) => id));
  const gone = ids.filter((id) => !live.has(id));
  if (gone.length > 0) await tx.entity.updateMany({ where: { spaceId, id: { in: gone } }, data: { sources: 0 } });
  return ids;
}
