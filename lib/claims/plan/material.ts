import type { ChunkMeasure } from "@/lib/documents/build-nodes";
import { db, Prisma, type Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import type { SourceContext } from "../candidate";
import { REPLACED_AUTHOR } from "../credit-author";

/** A rendered source, as a plan sees it. */
export type Material = SourceContext &
  Pick<Source, "mode" | "strategy" | "hold" | "asksIfLarge" | "refusal" | "planId" | "correctsId" | "asWritten"> & {
    readonly revisionId: string;
    readonly measure: ChunkMeasure[];
    readonly hasText: boolean;
    readonly hasPlan: boolean;
    /** It is a picture that the model has yet to read, so its text so far is only for search. */
    readonly awaitsModel: boolean;
  };

export async function findMaterial(spaceId: string, sourceId: string): Promise<Material | null> {
  const [material] = await db().$queryRaw<Material[]>`
    SELECT s.name, s.title, s.date, s.author, ${REPLACED_AUTHOR} AS "replacedAuthor",
      s.mode::text, s.strategy::text, s.hold, s."asksIfLarge", s.refusal, s."planId", s."correctsId", s."asWritten",
      r.id AS "revisionId", r.people, r."dataRows", r.measure, octet_length(r.text) > 0 AS "hasText",
      s.format = 'picture' AND s."renderedHash" IS NULL AS "awaitsModel",
      EXISTS (SELECT 1 FROM "Plan" p WHERE p."spaceId" = s."spaceId" AND p."sourceId" = s.id) AS "hasPlan"
    FROM "Source" s
    JOIN "Document" d ON d."spaceId" = s."spaceId" AND d."sourceId" = s.id
    JOIN "Revision" r ON r."spaceId" = d."spaceId" AND r.id = d."revisionId"
    WHERE s."spaceId" = ${spaceId} AND s.id = ${sourceId}`;
  return material ?? null;
}

/**
 * Holds of a proposal that this source may use: its own, or that of a source with the same bytes. A model's claims
 * owe words to their source's title and people, so the same chunk in another source is read afresh.
 */
export function isOwnReading(spaceId: string, sourceId: string): Prisma.Sql {
  return Prisma.sql`"sourceId" IN (SELECT ${sourceId} UNION SELECT id FROM "Source" WHERE "spaceId" = ${spaceId}
    AND "contentHash" = (SELECT "contentHash" FROM "Source" WHERE "spaceId" = ${spaceId} AND id = ${sourceId}))`;
}

/** Those of the keys whose parts have been read before: for one source, or without one for any. */
export async function listProposedKeys(
  tx: Tx,
  spaceId: string,
  keys: readonly string[],
  sourceId?: string,
): Promise<Set<string>> {
  const rows = await tx.$queryRaw<{ key: string }[]>`
    SELECT key FROM "Proposal" WHERE "spaceId" = ${spaceId} AND key = ANY(${keys}::text[])
      AND ${sourceId ? isOwnReading(spaceId, sourceId) : true}`;
  return new Set(rows.map(({ key }) => key));
}
