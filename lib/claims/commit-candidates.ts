import { unique, uniqueBy } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { quoteFrom } from "@/lib/documents/read-documents";
import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { emit } from "@/lib/platform/outbox";
import { commit, type Lease } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import { annotateSource } from "@/lib/sources/advance-sources";
import { logSteps } from "@/lib/sources/log-steps";
import { entityId } from "./entity-id";
import { toHandleRows } from "./handles";
import { getExtraction, loadParts, validateCandidates } from "./stage-candidates";

/** Turns the staged candidates that pass validation into claims. A claim that is already known only gains evidence. */
export async function commitCandidates(lease: Lease): Promise<StepResult> {
  const extraction = await getExtraction(lease);
  const { spaceId, id, sourceId, planId, revisionId, source, committed } = extraction;
  if (committed) return "next";
  const parts = await loadParts(extraction, extraction.parts);
  const { accepted, rejected } = await validateCandidates(extraction, parts);
  const { claims, entities } = accepted;
  const chunks = uniqueBy(parts.flat(), ({ position }) => position);
  const evidence = claims.flatMap(({ id: claimId, spans, wording, predicate, subjects, people }) =>
    spans.map(({ start, end, excerpt }) => ({
      ...{ spaceId, claimId, planId, revisionId, sourceId, start, end, date: (wording.repeated ?? source).date },
      quote: quoteFrom(chunks, { start, end }),
      wording: { ...wording, excerpt, holdsOne: predicate?.holdsOne },
      subjectIds: subjects.map(({ name, type }) => entityId(name, type)),
      weights: subjects.map(({ weight }) => weight),
      personIds: people.map((name) => entityId(name, "person")),
    })),
  );
  const rows = claims.map(({ id, kind, subjectId, predicate, slot, wording: { value }, people }) => {
    const objectId =
      kind === "relation" && value ? entityId(value, people.includes(value) ? "person" : "concept") : null;
    return { spaceId, id, kind, subjectId, predicate: predicate?.name ?? null, objectId, slot };
  });
  const handles = claims.flatMap(({ id: claimId, ...reach }) =>
    toHandleRows(reach).map((row) => ({ spaceId, claimId, ...row })),
  );

  await commit(lease, spaceId, async (tx) => {
    await insertRows(
      tx,
      "Mention",
      entities.map(({ id: entityId, ...naming }) => ({ spaceId, entityId, planId, sourceId, ...naming })),
    );
    await insertRows(tx, "Claim", rows);
    await insertRows(tx, "Handle", handles);
    await insertRows(tx, "Evidence", evidence);
    await tx.$executeRaw`
      UPDATE "Extraction" SET committed = true, rejected = ${JSON.stringify(rejected)}::jsonb
      WHERE "spaceId" = ${spaceId} AND id = ${id}`;
    await reportOutcome(tx, spaceId, sourceId, planId);
    await emit(tx, spaceId, "claims/committed", {
      claimIds: unique(claims.map((claim) => claim.id)),
      sourceIds: [sourceId],
    });
  });
  return "next";
}

/** Once a source's last extraction is in, says if it gave nothing or if candidates were turned down. */
async function reportOutcome(tx: Tx, spaceId: string, sourceId: string, planId: string): Promise<void> {
  const [{ complete, rejected, found }] = await tx.$queryRaw<[{ complete: boolean; rejected: number; found: number }]>`
    SELECT bool_and(committed) AS complete, sum(jsonb_array_length(rejected))::int AS rejected, CASE WHEN bool_and(committed) THEN (
      SELECT count(DISTINCT "claimId")::int FROM "Evidence"
      WHERE "spaceId" = ${spaceId} AND "sourceId" = ${sourceId} AND "planId" = ${planId}) END AS found
    FROM "Extraction" WHERE "spaceId" = ${spaceId} AND "sourceId" = ${sourceId}`;
  if (!complete) return;
  await logSteps(tx, spaceId, [[sourceId, "extract", `${countOf(found, "claim")} committed, ${rejected} rejected`]]);
  if (found && !rejected) return;
  const lack = rejected ? "every claim made of it was rejected" : "no statement, decision or action was found in it";
  const reason = found ? null : `It was read, but ${lack}.`;
  await annotateSource(tx, spaceId, sourceId, { reason, rejected });
}
