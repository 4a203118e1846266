import { unique } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";
import { otherNames } from "@/lib/truth/identity/read-entities";

const MAX_PEOPLE = 40;

/** "Ana Okoro (Ana, aokoro)" for each of these people, so that a model knows one person under several names. */
export async function listRoster(spaceId: string, personIds: readonly string[]): Promise<string | undefined> {
  if (personIds.length === 0) return undefined;
  const rows = await db().$queryRaw<{ name: string; aliases: string[] }[]>`
    SELECT head.name, array_agg(alias) AS aliases FROM "Entity" head
    JOIN "Entity" n ON n."spaceId" = head."spaceId" AND n."headId" = head.id AND n.sources > 0, unnest(n.aliases) alias
    WHERE head."spaceId" = ${spaceId} AND head.id = ANY(${unique(personIds)}::text[])
    GROUP BY head.id, head.name ORDER BY head.name COLLATE "C" LIMIT ${MAX_PEOPLE}`;
  const named = rows.map(({ name, aliases }) => {
    const others = otherNames(name, aliases).slice(0, 5);
    return others.length > 0 ? `${name} (${others.join(", ")})` : name;
  });
  return named.join("; ") || undefined;
}
