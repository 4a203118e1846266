import type { Prisma, Tx } from "@/lib/platform/db";
import type { Stage } from "@/lib/platform/generated/enums";
import { emit } from "@/lib/platform/outbox";

/** Moves a space's sources one stage on. A source with work of its own still open stays behind. */
export async function advanceSources(tx: Tx, spaceId: string, from: Stage, to: Stage): Promise<void> {
  const moved = await tx.$queryRaw<{ id: string }[]>`
    WITH moved AS (
      UPDATE "Source" s SET stage = ${to}::"Stage"
      WHERE "spaceId" = ${spaceId} AND stage = ${from}::"Stage" AND NOT EXISTS (
        SELECT 1 FROM "WorkItem" w
        WHERE w."spaceId" = s."spaceId" AND w."sourceId" = s.id AND w.status NOT IN ('done', 'failed'))
      RETURNING id, "planId"
    ), logged AS (
      INSERT INTO "SourceStep" ("spaceId", "sourceId", stage)
      SELECT ${spaceId}, id, ${from} FROM moved WHERE "planId" IS NOT NULL AND ${from} <> 'extract'
    ), quiet AS (UPDATE "Space" SET doing = NULL WHERE id = ${spaceId} AND doing IS NOT NULL
    ), released AS (
      DELETE FROM "Reservation" WHERE ${to === "done"} AND "spaceId" = ${spaceId} AND "sourceId" IN (SELECT id FROM moved))
    SELECT id FROM moved`;
  if (moved.length > 0) await emit(tx, spaceId, "sources/progressed", { sourceIds: moved.map(({ id }) => id) });
}

/** Records what a later stage found out about a source. */
export async function annotateSource(
  tx: Tx,
  spaceId: string,
  id: string,
  data: Prisma.SourceUpdateManyMutationInput,
): Promise<void> {
  await tx.source.updateMany({ where: { spaceId, id }, data });
}
