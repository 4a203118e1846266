import { AppError } from "@/lib/base/errors";
import type { Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";

/** The sources and everything that came inside them. */
export async function listFamily(tx: Tx, spaceId: string, ids: readonly string[]): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE family (id) AS (
      SELECT unnest(${ids}::text[])
      UNION SELECT s.id FROM family JOIN "Source" s
        ON s."spaceId" = ${spaceId} AND s."parentId" = family.id)
    SELECT id FROM family`;
  return rows.map(({ id }) => id);
}

/** The archives and mails that hold these sources, however indirectly. */
export async function listHolders(tx: Tx, spaceId: string, ids: readonly string[]): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE holders (id) AS (
      SELECT "parentId" FROM "Source" WHERE "spaceId" = ${spaceId} AND id = ANY(${ids}::text[])
      UNION SELECT s."parentId" FROM holders JOIN "Source" s ON s."spaceId" = ${spaceId} AND s.id = holders.id)
    SELECT id FROM holders WHERE id IS NOT NULL`;
  return rows.map(({ id }) => id);
}

export async function getSourceRow(tx: Tx, spaceId: string, id: string): Promise<Source> {
  const source = await tx.source.findUnique({ where: { spaceId_id: { spaceId, id } } });
  if (!source) throw new AppError("not_found", "There is no such source.");
  return source;
}

export async function getChangeable(tx: Tx, spaceId: string, id: string): Promise<Source> {
  const source = await getSourceRow(tx, spaceId, id);
  if (source.erasedAt) throw new AppError("conflict", "This source was erased.");
  if (source.withdrawnAt) throw new AppError("conflict", "This source is withdrawn. Restore it first.");
  return source;
}
