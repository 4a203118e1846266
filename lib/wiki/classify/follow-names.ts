import type { Tx } from "@/lib/platform/db";

/** A page that is named after its subject follows a fuller spelling. Its address stays. */
export async function followNames(tx: Tx, spaceId: string, subjectIds: readonly string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Article" a SET title = n.name, keywords = n.keywords, due = 'write',
      type = CASE n.type WHEN 'record' THEN 'reference' ELSE n.type END
    FROM "Entity" n WHERE n."spaceId" = ${spaceId} AND n.id = ANY(${subjectIds}::text[])
      AND a."spaceId" = n."spaceId" AND a.id = n.id AND a."topicHint" IS NULL AND NOT a.renamed
      AND (a.title <> n.name OR (a.type <> n.type AND n.type <> 'record'))`;
}
