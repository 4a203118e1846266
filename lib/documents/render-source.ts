import { AppError } from "@/lib/base/errors";
import { countOf, formatDay } from "@/lib/base/format";
import { db, Prisma, type Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import { emit } from "@/lib/platform/outbox";
import { commit, type Lease } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import { annotateSource } from "@/lib/sources/advance-sources";
import { getSourceRow } from "@/lib/sources/family";
import type { Format } from "@/lib/sources/formats";
import { logSteps, type PassedStep } from "@/lib/sources/log-steps";
import { settleMetadata } from "@/lib/sources/metadata";
import { storeEnclosures } from "@/lib/sources/store-enclosures";
import { findSlackNames } from "./find-slack-names";
import { isToBeSetAside, setAside } from "./pictures/illustrations";
import { type ModelReading, readWithModel } from "./pictures/read-with-model";
import { storePictures } from "./pictures/store-pictures";
import { GENERATED, renderFile } from "./render-file";
import type { RenderedFile } from "./rendered";
import { storeRevision } from "./store-revision";

/** Finds a source's metadata and, where its mode calls for it, its text. Nothing is done twice for the same bytes. */
export async function renderSource(lease: Lease): Promise<StepResult> {
  const { spaceId, targetId: sourceId } = lease;
  const { document, web, ...source } = await db().source.findUniqueOrThrow({
    where: { spaceId_id: { spaceId, id: sourceId } },
    include: { document: true, web: true },
  });
  const { name, format, mode, contentHash: hash, renderedHash } = source;
  if (source.refusal || (hash && hash === renderedHash && (document || mode === "metadata"))) return "next";
  const original = await db().original.findFirst({ where: { spaceId, sourceId, hash: hash ?? "" } });
  if (!original && document) return "next";
  if (!original) throw new AppError("unreadable", "Its original went when a file inside it was erased. Add it again.");

  const reading = format === "picture" ? await readPicture(lease, source, original.bytes) : {};
  const result = await renderFile({
    name,
    format: format as Format,
    bytes: original.bytes,
    charset: web?.charset ?? undefined,
    names: await findSlackNames(source, original.bytes),
    pictureWords: reading.words,
  });
  // A file that is found, on reading the same bytes again, to be junk mail or the like takes its old claims with it.
  const isDisowned = "refusal" in result && result.refusal === "skipped" && !source.earlier && !web;
  if ("refusal" in result && document && !isDisowned) {
    await commit(lease, spaceId, (tx) =>
      annotateSource(tx, spaceId, sourceId, { ...(source.earlier as object), earlier: Prisma.DbNull }),
    );
    throw new AppError(
      "unreadable",
      `The new version could not be used, so the earlier one still counts. ${result.reason}`,
    );
  }
  await commit(lease, spaceId, async (tx) => {
    if ("refusal" in result) {
      await annotateSource(tx, spaceId, sourceId, result);
      // It repeats other sources' words, which erasing them could not then reach.
      if (result === GENERATED) await tx.original.deleteMany({ where: { spaceId, sourceId } });
      return logSteps(tx, spaceId, [[sourceId, "render", result.reason]]);
    }
    const warnings = reading.warning ? [reading.warning, ...result.warnings] : result.warnings;
    await storeRendering(tx, spaceId, sourceId, { ...result, warnings }, document !== null);
    // So it is rendered again when its hold is lifted.
    if (reading.isHeld) await annotateSource(tx, spaceId, sourceId, { renderedHash: null });
    await tx.original.deleteMany({ where: { spaceId, sourceId, hash: { not: original.hash } } });
  });
  return "next";
}

async function readPicture(lease: Lease, source: Source, bytes: Uint8Array): Promise<ModelReading> {
  const { spaceId, id } = source;
  if (!(await isToBeSetAside(source))) return readWithModel(source, bytes);
  await commit(lease, spaceId, async (tx) => annotateSource(tx, spaceId, id, await setAside(tx, spaceId, [id])));
  return readWithModel({ ...source, mode: "retrieval" }, bytes);
}

async function storeRendering(
  tx: Tx,
  spaceId: string,
  id: string,
  rendered: RenderedFile,
  hasText: boolean,
): Promise<void> {
  const source = await getSourceRow(tx, spaceId, id);
  const { findings: found, unread, warnings, enclosures } = rendered;
  const metadata = settleMetadata({ ...source, found });
  const holds =
    enclosures.length > 0 && !rendered.text.trim()
      ? `It holds ${countOf(enclosures.length, "file")}, listed separately.`
      : null;
  await annotateSource(tx, spaceId, id, {
    found,
    ...metadata,
    unread,
    warnings,
    // A picture that a note shows says so.
    reason: source.format === "picture" && source.mode === "retrieval" ? source.reason : holds,
    earlier: Prisma.DbNull,
    renderedHash: source.contentHash,
  });
  const chosen = [metadata.title, formatDay(metadata.date), metadata.author].filter(Boolean).join(" · ");
  const steps: PassedStep[] =
    source.renderedHash === source.contentHash
      ? []
      : [
          [
            id,
            "metadata",
            `${chosen} (${countOf(found.length, "candidate")}, ${found.filter(({ fault }) => fault).length} rejected)`,
          ],
          [id, "mode", `“${source.mode}”`],
        ];
  if (source.mode !== "metadata" || hasText) {
    steps.push(...(await storeRevision(tx, source, rendered)));
    await storePictures(tx, spaceId, id, rendered, !hasText);
  }
  await logSteps(tx, spaceId, steps);
  await storeEnclosures(tx, source, enclosures);
  await emit(tx, spaceId, "sources/progressed", { sourceIds: [id] });
}
