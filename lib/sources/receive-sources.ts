import path from "node:path";
import type { Grant } from "@/lib/access/authorize";
import { hashId, newId, sha256 } from "@/lib/base/ids";
import { inSpace } from "@/lib/platform/db";
import { changeMode } from "./change-mode";
import { findDateInName } from "./dates";
import { storeSources } from "./store-sources";
import { findJunkReason } from "./triage";
import { isHigherMode, type Upload } from "./upload";
import { type SourceView, viewSources } from "./view-sources";
import { checkAgain } from "./web/check-again";

/** `duplicate` says that the space already had this file; the source is then the earlier one. */
export type Receipt = SourceView & { readonly duplicate: boolean };

/** The same bytes under the same file name are one source, unless a date or a dated folder tells them apart. */
export function fingerprintOf({ name, url, date }: Upload, contentHash: string | null): string {
  if (url) return hashId(url);
  // What is in the trash, or was never taken in, cannot stand for a file elsewhere.
  const ownName = contentHash && !findJunkReason(name) ? path.posix.basename(name) : name;
  return hashId(ownName, contentHash, date ?? findDateInName(name));
}

/** Stores the uploads and queues their reading, all or none. Returns one receipt for each, in order. */
export async function receiveSources(grant: Grant<"source:write">, uploads: readonly Upload[]): Promise<Receipt[]> {
  const { spaceId, actorId } = grant;
  const arrivals = uploads.map((upload) => {
    const contentHash = upload.bytes && sha256(upload.bytes);
    return { ...upload, id: newId(), contentHash, fingerprint: fingerprintOf(upload, contentHash) };
  });
  return inSpace(spaceId, async (tx) => {
    const known = await tx.source.findMany({
      where: { spaceId, withdrawnAt: null, fingerprint: { in: arrivals.map((a) => a.fingerprint) } },
      select: { id: true, fingerprint: true, mode: true },
      orderBy: { id: "desc" },
    });
    const idOf = new Map([...arrivals.toReversed(), ...known].map(({ fingerprint, id }) => [fingerprint, id]));
    await storeSources(
      tx,
      spaceId,
      actorId,
      arrivals.filter(({ fingerprint, id }) => idOf.get(fingerprint) === id),
    );
    for (const { id, fingerprint, mode } of known) {
      const again = arrivals.find((arrival) => arrival.fingerprint === fingerprint);
      if (again?.mode && isHigherMode(again.mode, mode)) await changeMode(tx, spaceId, id, again.mode);
      if (again?.url) await checkAgain(tx, spaceId, [id]);
    }

    const views = await viewSources(tx, spaceId, { where: { id: { in: [...idOf.values()] } } });
    const viewOf = new Map(views.map((view) => [view.id, view]));
    return arrivals.flatMap(({ fingerprint, id }) => {
      const view = viewOf.get(idOf.get(fingerprint) ?? id);
      return view ? [{ ...view, duplicate: view.id !== id }] : [];
    });
  });
}
