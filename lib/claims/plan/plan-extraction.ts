import { inGroupsOf } from "@/lib/base/collections";
import { countOf, formatEstimate } from "@/lib/base/format";
import { hashId, newId } from "@/lib/base/ids";
import { db, type Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { toAmount } from "@/lib/platform/model/prices";
import { emit } from "@/lib/platform/outbox";
import { forgetSourceWork } from "@/lib/platform/work/history";
import { commit, type Lease } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import { annotateSource } from "@/lib/sources/advance-sources";
import { logSteps } from "@/lib/sources/log-steps";
import { estimateParts, estimatePicture, sumEstimates } from "./estimate";
import { findHold } from "./find-hold";
import { holdPlans } from "./hold-plans";
import { listParts, type Part } from "./list-parts";
import { findMaterial, listProposedKeys, type Material } from "./material";
import { type Method, methodChooser } from "./recipe";

/** Parts that need no model go in groups: an event should carry a few hundred milliseconds of work. */
const CHEAP_PARTS = 40;

const NO_SENTENCES = "It has no sentences to read, only headings, code or images.";

/** Plans the reading of a rendered source and fans it out. The compiler is fixed here: an outage never changes it. */
export async function planExtraction(lease: Lease): Promise<StepResult> {
  const { spaceId, targetId: sourceId } = lease;
  const material = await findMaterial(spaceId, sourceId);
  if (!material || material.refusal || material.mode !== "graph") return "next";
  const { revisionId, name, title, date, strategy, measure } = material;
  const isVerbatim = material.asWritten || Boolean(material.dataRows);
  const before = await db().plan.findUnique({ where: { spaceId_sourceId: { spaceId, sourceId } } });
  const reading = hashId(revisionId, strategy, ...(isVerbatim ? ["as written"] : []));
  const givenAuthor = typeof material.replacedAuthor === "string" ? [material.author] : [];
  const key = `${reading} ${hashId(name, title, date, ...givenAuthor)}`;
  // A new title or date changes what the claims say, but not who reads the words.
  const isKept = before?.started && before.key.startsWith(reading);
  const isExtractive = material.correctsId || isVerbatim || (isKept && before.compiler === "extractive");
  const method =
    isKept && !isExtractive
      ? (before as Method)
      : methodChooser(isExtractive ? "extractive" : undefined)(strategy, measure.length);
  await commit(lease, spaceId, async (tx) => {
    // A budget may have stopped the plan meanwhile.
    const isBegun = before?.key === key && (await tx.plan.count({ where: { spaceId, sourceId, started: true } })) > 0;
    if (isBegun && !material.awaitsModel) await resumePlan(tx, spaceId, sourceId, before as Method, material);
    else await storePlan(tx, spaceId, sourceId, key, method, material);
  });
  return "next";
}

/** The source's parts, and those of them that have never been read. */
async function splitParts(
  tx: Tx,
  spaceId: string,
  sourceId: string,
  method: Method,
  material: Material,
): Promise<{ parts: Part[]; fresh: Part[]; known: Part[] }> {
  const parts = listParts(method, material.measure, material);
  const keys = await listProposedKeys(
    tx,
    spaceId,
    parts.map(({ key }) => key),
    sourceId,
  );
  return { parts, fresh: parts.filter(({ key }) => !keys.has(key)), known: parts.filter(({ key }) => keys.has(key)) };
}

/** Goes on with a plan that was interrupted. What is left of it is asked about and reserved as a new plan would be. */
async function resumePlan(
  tx: Tx,
  spaceId: string,
  sourceId: string,
  method: Method,
  material: Material,
): Promise<void> {
  const unfinished = await tx.extraction.findMany({
    where: { spaceId, sourceId, committed: false },
    select: { id: true },
  });
  const fresh = unfinished.length > 0 ? (await splitParts(tx, spaceId, sourceId, method, material)).fresh : [];
  const estimate = estimateParts(method, fresh);
  const held = await findHold(tx, spaceId, sourceId, material, fresh, sumEstimates([estimate]));
  if (held) return holdPlans(tx, spaceId, [{ sourceId, ...estimate, ...held }]);
  await annotateSource(tx, spaceId, sourceId, { hold: null });
  await emit(tx, spaceId, "extractions/planned", { sourceId, extractionIds: unfinished.map(({ id }) => id) });
}

async function storePlan(
  tx: Tx,
  spaceId: string,
  sourceId: string,
  key: string,
  method: Method,
  material: Material,
): Promise<void> {
  const { compiler, strategy, recipe } = method;
  const { parts, fresh, known } = await splitParts(tx, spaceId, sourceId, method, material);
  const estimate = material.awaitsModel ? estimatePicture() : estimateParts(method, fresh);
  const spend = sumEstimates([estimate]);
  const held = await findHold(tx, spaceId, sourceId, material, fresh, spend);

  const id = newId();
  if (material.hasPlan) {
    await forgetSourceWork(tx, spaceId, [sourceId], ["extract"]);
    await tx.plan.deleteMany({ where: { spaceId, sourceId } });
  }
  await insertRows(tx, "Plan", [
    {
      spaceId,
      sourceId,
      id,
      key,
      revisionId: material.revisionId,
      compiler,
      strategy,
      recipe,
      ...estimate,
      started: !held,
    },
  ]);
  const cheap = compiler === "model" ? known : parts;
  const items = [...(compiler === "model" ? fresh.map((part) => [part]) : []), ...inGroupsOf(CHEAP_PARTS, cheap)];
  const rows = items.map((group) => ({ spaceId, id: newId(), sourceId, parts: group.map(toPlanned) }));
  await insertRows(tx, "Extraction", rows);
  const sizes = `${countOf(parts.length, "part")}, ${fresh.length} of them new · ${strategy} · ${formatEstimate(toAmount(spend.tokens, spend.cost))}`;
  await logSteps(tx, spaceId, [[sourceId, "plan", held ? `${sizes} · held` : sizes]]);
  if (held) return annotateSource(tx, spaceId, sourceId, held);
  const reason = parts.length > 0 ? null : material.hasText ? NO_SENTENCES : undefined;
  // A first plan counts as its claims come in. A later one takes over when it is complete.
  await annotateSource(tx, spaceId, sourceId, {
    compiler,
    reason,
    hold: null,
    rejected: 0,
    planId: material.planId ?? id,
  });
  await emit(tx, spaceId, "extractions/planned", { sourceId, extractionIds: rows.map((row) => row.id) });
}

export type PlannedPart = { readonly key: string; readonly positions: number[] };

function toPlanned({ key, chunks }: Part): PlannedPart {
  return { key, positions: chunks.map(({ position }) => position) };
}
