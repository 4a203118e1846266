import type { Prisma, Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import { chooseFinding, type Finding } from "./findings";
import { fingerprintOf } from "./fingerprint";
import { findFormat, NOT_SUPPORTED } from "./formats";
import { judgeArrivals } from "./judge-arrivals";
import { logSteps } from "./log-steps";
import { rereadSources } from "./reread-sources";

/** It was kept and turned away for its type, which this release reads. */
export function isSupportedNow({ name, format, reason, contentHash, withdrawnAt }: Source): boolean {
  return !format && !withdrawnAt && Boolean(contentHash && reason?.includes(NOT_SUPPORTED) && findFormat(name));
}

/** Takes such sources through triage again, and queues their reading. Returns their ids. */
export async function readSupported(tx: Tx, spaceId: string, where: Prisma.SourceWhereInput): Promise<string[]> {
  const refused = await tx.source.findMany({ where: { ...where, spaceId, format: null }, orderBy: { id: "asc" } });
  const ids: string[] = [];
  for (const { id, name, mode, contentHash, parentId, given } of refused.filter(isSupportedNow)) {
    const original = await tx.original.findFirst({ where: { spaceId, sourceId: id } });
    if (!original) continue;
    const date = chooseFinding(given as Finding[], "date")?.value;
    const upload = { id, name, mode, date, contentHash, format: findFormat(name), bytes: original.bytes };
    for (const [, judgement] of await judgeArrivals(tx, spaceId, [upload])) {
      const fingerprint = parentId ? undefined : fingerprintOf(upload, contentHash);
      await logSteps(tx, spaceId, [[id, "triage", judgement.reason ?? "Accepted, since its type is read now"]]);
      await rereadSources(tx, spaceId, [id], { ...judgement, format: upload.format, fingerprint });
    }
    ids.push(id);
  }
  return ids;
}
