import { audit } from "@/lib/access/audit";
import type { Grant } from "@/lib/access/authorize";
import { inSpace, Prisma, type Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { forgetBatchReasons, forgetSourceWork } from "@/lib/platform/work/history";
import { getSourceRow } from "./family";
import { listErasable } from "./list-erasable";
import { withdrawSources } from "./withdraw-source";

const BLANK = {
  name: "Erased source",
  title: null,
  date: null,
  author: null,
  contentHash: null,
  renderedHash: null,
  copyOfId: null,
  hold: null,
};

/**
 * Withdraws a source with what it holds and its duplicates, and deletes their files at once. The next
 * batch rewrites the pages, and then removes every word that is left. `alongside` lets later stages do their part in the same transaction.
 */
export function eraseSource(
  { spaceId, actorId }: Grant<"source:write">,
  id: string,
  alongside?: (tx: Tx, sourceIds: string[]) => Promise<void>,
): Promise<void> {
  return inSpace(spaceId, async (tx) => {
    if ((await getSourceRow(tx, spaceId, id)).erasedAt) return;
    const sourceIds = await listErasable(tx, spaceId, id);
    await alongside?.(tx, sourceIds);
    await withdrawSources(tx, spaceId, sourceIds);
    const own = { spaceId, sourceId: { in: sourceIds } };
    await tx.original.deleteMany({ where: own });
    await tx.picture.deleteMany({ where: own });
    await tx.pictureLink.deleteMany({ where: own });
    await tx.webPage.deleteMany({ where: own });
    await forgetSourceWork(tx, spaceId, sourceIds);
    await tx.source.updateMany({
      where: { spaceId, id: { in: sourceIds } },
      data: {
        ...BLANK,
        correction: Prisma.DbNull,
        earlier: Prisma.DbNull,
        given: [],
        found: [],
        inherited: [],
        unread: [],
        warnings: [],
        rejected: 0,
        reason: null,
        erasedAt: new Date(),
        stage: "extract",
      },
    });
    await audit(tx, { spaceId, actorId }, "source.erased", id);
    await emit(tx, spaceId, "sources/withdrawn", { sourceIds });
  });
}

/** The last of an erasure. Replies that drew on several sources all go, since any may hold these words. */
export async function eraseTraces(tx: Tx, spaceId: string, sourceIds: string[]): Promise<void> {
  await tx.sourceStep.deleteMany({ where: { spaceId, sourceId: { in: sourceIds } } });
  await tx.modelReply.deleteMany({ where: { spaceId, OR: [{ sourceId: null }, { sourceId: { in: sourceIds } }] } });
  await forgetBatchReasons(tx, spaceId);
}
