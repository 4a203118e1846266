import type { Prisma, Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { cancelWork } from "@/lib/platform/work/space-work";

/** Changes sources and takes them through the lifecycle again. Each stage is redone only if what it rests on changed. */
export async function rereadSources(
  tx: Tx,
  spaceId: string,
  sourceIds: string[],
  change: Prisma.SourceUpdateManyMutationInput = {},
): Promise<void> {
  if (sourceIds.length === 0) return;
  await tx.source.updateMany({ where: { spaceId, id: { in: sourceIds } }, data: { ...change, stage: "extract" } });
  await cancelWork(tx, spaceId, sourceIds, ["read"]);
  await emit(tx, spaceId, "sources/received", { sourceIds });
}
