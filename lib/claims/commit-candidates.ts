import { unique, uniqueBy } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { quoteFrom } from "@/lib/documents/read-documents";
import { dayOf, orderOf } from "@/lib/documents/said";
import { Prisma, type Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { emit } from "@/lib/platform/outbox";
import { commit, type Lease } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import { annotateSource } from "@/lib/sources/advance-sources";
import { logSteps } from "@/lib/sources/log-steps";
import type { CitedSpan } from "./accepted";
import { entityId, idOfSubject } from "./entity-id";
import { toHandleRows } from "./handles";
import { adoptDate } from "./model/adopt-date";
import { getExtraction, loadParts, validateCandidates } from "./stage-candidates";

/** Each part of a long source may know other names for one thing. The result is the same whichever is read first. */
const ADD_NAMES = Prisma.sql`("spaceId", "entityId", "planId", name, type) DO UPDATE SET
  aliases = ARRAY(SELECT DISTINCT unnest("Mention".aliases || excluded.aliases) ORDER BY 1),
  keywords = greatest("Mention".keywords, excluded.keywords)
  WHERE NOT "Mention".aliases @> excluded.aliases OR "Mention".keywords < excluded.keywords`;

/** Turns the staged candidates that pass validation into claims. A claim that is already known only gains evidence. */
export async function commitCandidates(lease: Lease): Promise<StepResult> {
  const extraction = await getExtraction(lease);
  const { spaceId, id, sourceId, planId, revisionId, source, committed } = extraction;
  if (committed) return "next";
  const parts = await loadParts(extraction, extraction.parts);
  const { accepted, rejected } = await validateCandidates(extraction, parts);
  const { claims, entities } = accepted;
  const chunks = uniqueBy(parts.flat(), ({ position }) => position);
  const evidence = claims.flatMap(({ id: claimId, spans, part, wording, predicate, subjects, people }) =>
    spans
      .map((span) => narrow(span, span.quote ?? quoteFrom(chunks, span), part))
      .map(({ start, end, quote, excerpt, around, speaker, said }) => ({
        ...{ spaceId, claimId, planId, revisionId, sourceId, start, end },
        date: wording.repeated ? wording.repeated.date : dayOf(said, source.date),
        quote,
        wording: {
          ...wording,
          excerpt,
          around,
          order: orderOf(said),
          speaker: speaker === spans[0]?.speaker ? wording.speaker : speaker,
          holdsOne: predicate?.holdsOne,
        },
        subjectIds: subjects.map(idOfSubject),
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
      // One statement may update a row only once.
      uniqueBy(entities, ({ id, name, type }) => `${id} ${type} ${name}`).map(({ id: entityId, ...naming }) => ({
        spaceId,
        entityId,
        planId,
        sourceId,
        ...naming,
      })),
      ADD_NAMES,
    );
    await insertRows(tx, "Claim", rows);
    await insertRows(tx, "Handle", handles);
    await insertRows(tx, "Evidence", evidence);
    await tx.$executeRaw`
      UPDATE "Extraction" SET committed = true, rejected = ${JSON.stringify(rejected)}::jsonb
      WHERE "spaceId" = ${spaceId} AND id = ${id}`;
    const isComplete = await reportOutcome(tx, spaceId, sourceId, planId);
    if (isComplete && !source.date && extraction.compiler === "model") await adoptDate(tx, spaceId, sourceId);
    await emit(tx, spaceId, "claims/committed", {
      claimIds: unique(claims.map((claim) => claim.id)),
      sourceIds: [sourceId],
    });
  });
  return "next";
}

/** Two prices in one sentence each cite their own words, if the source has those exactly and once. */
function narrow(span: CitedSpan, quote: string, part = ""): CitedSpan & { quote: string; around?: [string, string] } {
  const [before = "", after, again] = part && part !== quote ? quote.split(part) : [];
  if (after === undefined || again !== undefined) return { ...span, quote };
  const start = span.start + before.length;
  return { ...span, start, end: start + part.length, quote: part, excerpt: part, around: [before, after] };
}

/** Once a source's last extraction is in, says if it gave nothing or if candidates were turned down. Returns whether it is in. */
async function reportOutcome(tx: Tx, spaceId: string, sourceId: string, planId: string): Promise<boolean> {
  const [{ complete, rejected, found }] = await tx.$queryRaw<[{ complete: boolean; rejected: number; found: number }]>`
    SELECT bool_and(committed) AS complete, sum(jsonb_array_length(rejected))::int AS rejected, CASE WHEN bool_and(committed) THEN (
      SELECT count(DISTINCT "claimId")::int FROM "Evidence"
      WHERE "spaceId" = ${spaceId} AND "sourceId" = ${sourceId} AND "planId" = ${planId}) END AS found
    FROM "Extraction" WHERE "spaceId" = ${spaceId} AND "sourceId" = ${sourceId}`;
  if (!complete) return false;
  await logSteps(tx, spaceId, [[sourceId, "extract", `${countOf(found, "claim")} committed, ${rejected} rejected`]]);
  if (found && !rejected) return true;
  const lack = rejected ? "every claim made of it was rejected" : "nothing in it could be put on a page";
  const reason = found ? null : `It was read, but ${lack}.`;
  await annotateSource(tx, spaceId, sourceId, { reason, rejected });
  return true;
}
