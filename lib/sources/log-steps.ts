import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";

export const LIFECYCLE = [
  "receipt",
  "triage",
  "fetch",
  "metadata",
  "mode",
  "render",
  "nodes",
  "plan",
  "extract",
  "classify",
  "write",
  "index",
] as const;
export type LifecycleStage = (typeof LIFECYCLE)[number];

export type PassedStep = readonly [sourceId: string, stage: LifecycleStage, detail?: string];

/** Records stages that were really done, in the transaction that did them. */
export function logSteps(tx: Tx, spaceId: string, steps: readonly PassedStep[]): Promise<void> {
  return insertRows(
    tx,
    "SourceStep",
    steps.map(([sourceId, stage, detail = null]) => ({ spaceId, sourceId, stage, detail })),
  );
}
