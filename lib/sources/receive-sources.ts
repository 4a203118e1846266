import type { Grant } from "@/lib/access/authorize";
import { isPresent, uniqueBy } from "@/lib/base/collections";
import { newId, sha256 } from "@/lib/base/ids";
import { inSpace, type Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import { askFirst } from "./ask-first";
import { changeMode } from "./change-mode";
import { listFamily } from "./family";
import { fingerprintOf } from "./fingerprint";
import { readSupported } from "./read-supported";
import { storeReplacement } from "./replace-source";
import { storeSources } from "./store-sources";
import { findObstacle } from "./triage";
import { isHigherMode, type Upload } from "./upload";
import { type SourceView, viewSources } from "./view-sources";
import { checkAgain } from "./web/check-again";

/**
 * `duplicate` says that the space already had this file, and `changed` that it had other content under this path and
 * `samePath` was not "add". The source is then the earlier one.
 */
export type Receipt = SourceView & { readonly duplicate: boolean; readonly changed: boolean };

type Arrival = Upload & { readonly id: string; readonly contentHash: string | null; readonly fingerprint: string };

/** Stores the uploads and queues their reading, all or none. Returns one receipt for each, in order. */
export async function receiveSources(grant: Grant<"source:write">, uploads: readonly Upload[]): Promise<Receipt[]> {
  const { spaceId, actorId } = grant;
  const arrivals = uploads.map((upload): Arrival => {
    const contentHash = upload.bytes && sha256(upload.bytes);
    return { ...upload, id: newId(), contentHash, fingerprint: fingerprintOf(upload, contentHash) };
  });
  return inSpace(spaceId, async (tx) => {
    const hashes = arrivals.map(({ contentHash }) => contentHash).filter(isPresent);
    const revived = await readSupported(tx, spaceId, { contentHash: { in: hashes }, parentId: null });
    const known = await tx.source.findMany({
      where: { spaceId, withdrawnAt: null, fingerprint: { in: arrivals.map((a) => a.fingerprint) } },
      select: { id: true, fingerprint: true, mode: true },
      orderBy: { id: "desc" },
    });
    const idOf = new Map([...arrivals.toReversed(), ...known].map(({ fingerprint, id }) => [fingerprint, id]));
    const unknown = arrivals.filter(({ fingerprint, id }) => idOf.get(fingerprint) === id);
    const earlier = await findEarlierVersions(tx, spaceId, unknown);
    const fresh = unknown.filter((arrival) => !earlier.has(arrival));
    await storeSources(tx, spaceId, actorId, fresh);
    const started = [...revived, ...fresh.map(({ id }) => id)];
    if (known.length > 0) {
      const inside = await listFamily(
        tx,
        spaceId,
        known.map(({ id }) => id),
      );
      started.push(...(await readSupported(tx, spaceId, { id: { in: inside } })));
    }
    for (const [arrival, source] of earlier) {
      idOf.set(arrival.fingerprint, source.id);
      if (arrival.samePath !== "replace") continue;
      await storeReplacement(tx, grant, source, arrival);
      started.push(source.id);
    }
    await askFirst(tx, grant, started);
    for (const { id, fingerprint, mode } of known) {
      const again = arrivals.find((arrival) => arrival.fingerprint === fingerprint);
      const raised = again?.mode && isHigherMode(again.mode, mode) ? again.mode : null;
      if (raised) await changeMode(tx, spaceId, id, raised);
      if (again?.url) await checkAgain(tx, spaceId, [id]);
      if (raised || again?.url) await askFirst(tx, grant, await listFamily(tx, spaceId, [id]), again?.confirm);
    }

    const views = await viewSources(tx, spaceId, { where: { id: { in: [...idOf.values()] } } });
    const viewOf = new Map(views.map((view) => [view.id, view]));
    return arrivals.flatMap((arrival) => {
      const [view, changed] = [viewOf.get(idOf.get(arrival.fingerprint) ?? arrival.id), earlier.has(arrival)];
      return view ? [{ ...view, duplicate: view.id !== arrival.id && !changed, changed }] : [];
    });
  });
}

/** The latest source under each file's path, where its content differs. No source is matched twice. */
async function findEarlierVersions(
  tx: Tx,
  spaceId: string,
  arrivals: readonly Arrival[],
): Promise<Map<Arrival, Source>> {
  const files = arrivals.filter((one) => one.bytes && (one.samePath ?? "add") !== "add" && !findObstacle(one));
  if (files.length === 0) return new Map();
  const sources = await tx.source.findMany({
    where: {
      spaceId,
      name: { in: files.map(({ name }) => name) },
      withdrawnAt: null,
      parentId: null,
      correctsId: null,
      web: null,
      mode: { not: "skip" },
    },
    orderBy: { id: "asc" },
  });
  const latest = new Map(sources.map((source) => [source.name, source]));
  return new Map(
    uniqueBy(files, ({ name }) => name).flatMap((file) => {
      const source = latest.get(file.name);
      return source && source.contentHash !== file.contentHash ? [[file, source] as const] : [];
    }),
  );
}
