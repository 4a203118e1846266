import type { OutboxEvent } from "@/lib/base/events";
import type { Tx } from "../db";
import type { WorkKind } from "../generated/enums";
import { signal } from "../signals";

/** The signal that the ledger has changed. */
export const WORK_TOPIC = "work";

/** Enters in the ledger the work that an event calls for. */
export async function openWork(tx: Tx, spaceId: string, { name, data }: OutboxEvent): Promise<void> {
  if (name === "sources/received") {
    await openItems(tx, spaceId, "read", data.sourceIds, data.sourceIds);
  } else if (name === "extractions/planned") {
    const sourceIds = data.extractionIds.map(() => data.sourceId);
    await openItems(tx, spaceId, "extract", data.extractionIds, sourceIds);
  } else if (name === "slots/disputed") {
    await openItems(
      tx,
      spaceId,
      "resolve",
      data.slots.map((slot) => `${spaceId} ${slot}`),
      [],
    );
  } else if (name === "passages/indexed") {
    await openItems(tx, spaceId, "embed", [spaceId], []);
  } else if (name === "sweep/due") {
    await openItems(tx, spaceId, "sweep", [spaceId], []);
  } else if (
    name === "work/ended" ||
    name === "sources/withdrawn" ||
    name === "sources/corrected" ||
    name === "claims/reopened" ||
    name === "articles/edited"
  ) {
    await openBatch(tx, spaceId);
  }
}

/** An item that has ended starts afresh, and one that is running will run again. */
async function openItems(tx: Tx, spaceId: string, kind: WorkKind, targets: string[], sources: string[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "WorkItem" AS w (id, kind, "userId", "spaceId", "sourceId", "targetId")
    SELECT ${kind} || ':' || target, ${kind}::"WorkKind", s."ownerId", s.id, source, target
    FROM "Space" s, unnest(${targets}::text[], ${sources}::text[]) AS item (target, source)
    WHERE s.id = ${spaceId}
    ON CONFLICT (id) DO UPDATE SET
      again = w.status = 'running', status = CASE w.status WHEN 'running' THEN w.status ELSE 'pending' END,
      reason = NULL, failures = 0, "runAfter" = now(), "issuedAt" = NULL
    WHERE w.status IN ('running', 'done', 'failed') RETURNING ${signal(WORK_TOPIC)}`;
}

/** A user has one compile item for good, so two batches of one user cannot hold leases at once. */
export async function openBatch(tx: Tx, spaceId: string): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "WorkItem" AS w (id, kind, "userId", "targetId")
    SELECT 'compile:' || "ownerId", 'compile', "ownerId", "ownerId" FROM "Space" WHERE id = ${spaceId}
    ON CONFLICT (id) DO UPDATE SET
      again = w.status = 'running',
      status = CASE w.status WHEN 'running' THEN w.status ELSE 'pending' END,
      failures = CASE w.status WHEN 'running' THEN w.failures ELSE 0 END,
      "runAfter" = now(), "issuedAt" = NULL
    WHERE w.status IN ('running', 'done', 'failed') RETURNING ${signal(WORK_TOPIC)}`;
}
