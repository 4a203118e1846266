import type { Paragraph } from "@/lib/documents/paragraph";
import { type Chunk, listChunks } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { offThread } from "@/lib/platform/threads";
import { commit, type Lease, LeaseLost, spaceOf } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import type { Candidate, Extractor, SourceContext } from "./candidate";
import { anchorCorrection, type Correction, readCorrection } from "./corrections";
import type extract from "./extractive/extract.thread";
import { extractBySummary } from "./model/extract-by-summary";
import { extractWithModel } from "./model/extract-with-model";
import type { PlannedPart } from "./plan/plan-extraction";
import type { Method } from "./plan/recipe";
import type validate from "./validate.thread";

export type Extraction = Omit<Method, "recipe"> & {
  readonly spaceId: string;
  readonly id: string;
  readonly sourceId: string;
  readonly planId: string;
  readonly revisionId: string;
  readonly source: SourceContext;
  readonly correction: Correction | null;
  readonly parts: PlannedPart[];
  readonly committed: boolean;
};

export async function getExtraction(lease: Lease): Promise<Extraction> {
  const [extraction] = await db().$queryRaw<Extraction[]>`
    SELECT x."spaceId", x.id, x."sourceId", x.parts, x.committed,
      p.id AS "planId", p."revisionId", p.compiler, p.strategy::text, s.correction,
      json_build_object('name', s.name, 'title', s.title, 'date', s.date, 'people', r.people) AS source
    FROM "Extraction" x
    JOIN "Plan" p ON p."spaceId" = x."spaceId" AND p."sourceId" = x."sourceId"
    JOIN "Source" s ON s."spaceId" = x."spaceId" AND s.id = x."sourceId" AND s."erasedAt" IS NULL
    JOIN "Revision" r ON r."spaceId" = p."spaceId" AND r.id = p."revisionId"
    WHERE x."spaceId" = ${spaceOf(lease)} AND x.id = ${lease.targetId}`;
  if (!extraction) throw new LeaseLost(`The plan of ${lease.workId} is gone.`);
  return extraction;
}

/** Each part's chunks. */
export async function loadParts(
  { spaceId, revisionId }: Extraction,
  parts: readonly PlannedPart[],
): Promise<Chunk[][]> {
  const chunks = await listChunks(
    spaceId,
    revisionId,
    parts.flatMap(({ positions }) => positions),
  );
  return parts.map(({ positions }) => chunks.filter(({ position }) => positions.includes(position)));
}

const paragraphsOf = (chunks: readonly Chunk[]): Paragraph[] => chunks.flatMap(({ paragraphs }) => paragraphs);

async function findProposals({ spaceId, parts }: Extraction): Promise<Map<string, Candidate[]>> {
  const rows = await db().$queryRaw<{ key: string; candidates: Candidate[] }[]>`
    SELECT DISTINCT ON (key) key, candidates FROM "Proposal"
    WHERE "spaceId" = ${spaceId} AND key = ANY(${parts.map(({ key }) => key)}::text[])`;
  return new Map(rows.map(({ key, candidates }) => [key, candidates]));
}

async function propose(
  { compiler, strategy }: Extraction,
  source: Parameters<Extractor>[0],
  parts: Chunk[][],
): Promise<Candidate[][]> {
  if (compiler === "extractive")
    return offThread<typeof extract>("extract", { source, chunks: parts.map(paragraphsOf) });
  if (strategy === "chunked") return extractWithModel(source, parts.map(paragraphsOf));
  const proposed: Candidate[][] = [];
  for (const chunks of parts)
    proposed.push(
      await extractBySummary(
        source,
        chunks.map(({ paragraphs }) => paragraphs),
      ),
    );
  return proposed;
}

/** Has the planned compiler read the parts that it has not seen before, and stores what it proposes. */
export async function stageCandidates(lease: Lease): Promise<StepResult> {
  const extraction = await getExtraction(lease);
  const { spaceId, sourceId, source, parts } = extraction;
  if (extraction.committed) return "stop";
  const proposals = await findProposals(extraction);
  const fresh = parts.filter(({ key }) => !proposals.has(key));
  const proposed =
    fresh.length > 0
      ? await propose(extraction, { ...source, spaceId, sourceId }, await loadParts(extraction, fresh))
      : [];
  for (const [position, { key }] of fresh.entries()) proposals.set(key, proposed[position] ?? []);
  // Each source keeps its own copy, so that erasing one takes nothing from another.
  const rows = [...proposals].map(([key, candidates]) => ({ spaceId, key, sourceId, candidates }));
  await commit(lease, spaceId, (tx) => insertRows(tx, "Proposal", rows));
  return "next";
}

/** Holds each staged candidate against its evidence, whichever compiler proposed it. */
export async function validateCandidates(
  extraction: Extraction,
  parts: Chunk[][],
): Promise<ReturnType<typeof validate>> {
  const { source, correction } = extraction;
  const proposals = await findProposals(extraction);
  const chunks = parts.map(paragraphsOf);
  const proposed = extraction.parts.map(({ key }) => proposals.get(key) ?? []);
  const staged = correction
    ? proposed.map((candidates, at) => readCorrection(correction, chunks[at] ?? [], candidates))
    : proposed;
  const { accepted, rejected } = await offThread<typeof validate>("validate", { source, chunks, staged });
  return { accepted: correction ? anchorCorrection(correction, accepted) : accepted, rejected };
}
