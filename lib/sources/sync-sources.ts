import type { Grant } from "@/lib/access/authorize";
import { inGroupsOf } from "@/lib/base/collections";
import { messageOf } from "@/lib/base/errors";
import { inSpace } from "@/lib/platform/db";
import { withPicturesLast } from "./formats";
import { type FoundFile, readUpload } from "./read-files";
import { receiveSources } from "./receive-sources";
import { rereadSources } from "./reread-sources";
import { retrySource } from "./retry-source";
import { listingsFirst } from "./slack/paths";
import type { Upload } from "./upload";
import { listLiveSources } from "./view-sources";
import { withdrawSource } from "./withdraw-source";

const FILES_AT_ONCE = 20;

export type Synced = { added: number; removed: number; unreadable: { name: string; reason: string }[] };

/** Makes a space's sources those of these files: adds what is new, withdraws what changed or went, retries what failed. */
export async function syncSources(grant: Grant<"source:write">, files: readonly FoundFile[]): Promise<Synced> {
  const synced: Synced = { added: 0, removed: 0, unreadable: [] };
  const names = new Set(files.map(({ name }) => name));
  const kept = new Set<string>();
  for (const group of inGroupsOf(FILES_AT_ONCE, listingsFirst(withPicturesLast(files)))) {
    const uploads: Upload[] = [];
    for (const file of group) {
      await readUpload(file).then(
        (upload) => uploads.push(upload),
        (error: unknown) => synced.unreadable.push({ name: file.name, reason: messageOf(error) }),
      );
    }
    for (const [at, { id, name, duplicate }] of (await receiveSources(grant, uploads)).entries()) {
      if (!kept.has(id) && !names.has(name)) await followMove(grant, id, uploads[at]?.name);
      kept.add(id);
      if (!duplicate) synced.added++;
    }
  }
  for (const { id, name, parentId } of await listLiveSources(grant)) {
    // A file that cannot be read just now has not gone.
    if (parentId || kept.has(id) || synced.unreadable.some((file) => file.name === name)) continue;
    await withdrawSource(grant, id);
    synced.removed++;
  }
  await retrySource(grant);
  return synced;
}

/** A file that has moved is still the same source. A note finds its pictures from where it is, so it takes its new path. */
function followMove({ spaceId }: Grant<"source:write">, id: string, name?: string): Promise<void> {
  return inSpace(spaceId, async (tx) => {
    if (await tx.pictureLink.count({ where: { spaceId, sourceId: id } }))
      await rereadSources(tx, spaceId, [id], { name });
  });
}
