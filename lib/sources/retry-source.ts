import type { Grant } from "@/lib/access/authorize";
import { inSpace } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { cancelWork, reopenWork } from "@/lib/platform/work/space-work";
import { askFirst } from "./ask-first";
import { getSourceRow, listFamily } from "./family";
import { readSupported } from "./read-supported";
import { rereadSources } from "./reread-sources";
import { type SourceView, viewSources } from "./view-sources";

/** Tries again the failed, cancelled or paused work of one source, or of all. What was read is not read twice. */
export function retrySource(grant: Grant<"source:write">, id?: string, confirm?: boolean): Promise<void> {
  const { spaceId } = grant;
  return inSpace(spaceId, async (tx) => {
    if (id) await getSourceRow(tx, spaceId, id);
    const where = id ? { id: { in: await listFamily(tx, spaceId, [id]) } } : { withdrawnAt: null };
    await askFirst(tx, grant, await readSupported(tx, spaceId, where), confirm);
    const all = await viewSources(tx, spaceId, { where });
    // The batch may have failed with no source in it, or with only one that is being removed.
    await reopenWork(tx, spaceId, []);
    await emit(tx, spaceId, "batch/interrupted", {});
    const sources = all.filter(({ retryable, status }) => retryable && status !== "withdrawn");
    if (sources.length === 0) return;
    // What stopped part-way goes through its plan again, which asks and reserves for the rest.
    const isUnread = ({ status, stages: [read] }: SourceView): boolean =>
      status !== "paused" && (read?.status !== "done" || read.done !== read.total);
    const unread = sources.filter(isUnread).map((source) => source.id);
    const sourceIds = sources.filter((source) => !isUnread(source)).map((source) => source.id);
    await rereadSources(tx, spaceId, unread);
    await askFirst(tx, grant, unread, confirm);
    await tx.source.updateMany({ where: { spaceId, id: { in: sourceIds } }, data: { stage: "extract" } });
    await reopenWork(tx, spaceId, sourceIds);
    await emit(tx, spaceId, "work/ended", { sourceIds });
  });
}

/** Stops the reading of one source and what it holds, or of all. What has been read stays, and each says so. */
export function cancelSource({ spaceId }: Grant<"source:write">, id?: string): Promise<void> {
  return inSpace(spaceId, async (tx) => {
    if (id) await getSourceRow(tx, spaceId, id);
    const open = id ? [] : await tx.source.findMany({ where: { spaceId, stage: "extract" }, select: { id: true } });
    const sourceIds = id ? await listFamily(tx, spaceId, [id]) : open.map((source) => source.id);
    await cancelWork(tx, spaceId, sourceIds);
    await emit(tx, spaceId, "work/ended", { sourceIds });
  });
}
