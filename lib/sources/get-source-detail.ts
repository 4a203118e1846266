import type { Grant } from "@/lib/access/authorize";
import type { Amount } from "@/lib/base/format";
import { db } from "@/lib/platform/db";
import { getUsage, type Usage } from "@/lib/platform/model/get-usage";
import { toAmount } from "@/lib/platform/model/prices";
import { findKind, type SourceKind } from "./find-kind";
import type { Finding } from "./findings";
import { listFindings } from "./metadata";
import { type LifecycleView, listLifecycle } from "./view-lifecycle";
import { getSource, type SourceView } from "./view-sources";

export type SourceDetail = SourceView & {
  readonly lifecycle: LifecycleView[];
  /** Every candidate for its title, date and author, in order of trust. */
  readonly findings: Finding[];
  readonly plan: (Amount & { readonly strategy: string; readonly workItems: number; readonly started: boolean }) | null;
  readonly kind: SourceKind;
  /** Who attends or speaks in it. */
  readonly people: string[];
  readonly usage: Usage;
  readonly hasOriginal: boolean;
  /** When its address was last checked. */
  readonly checkedAt: Date | null;
};

export async function getSourceDetail(grant: Grant<"read">, id: string): Promise<SourceDetail> {
  const { spaceId } = grant;
  const source = await getSource(grant, id);
  const { plan, web, _count, ...row } = await db().source.findUniqueOrThrow({
    where: { spaceId_id: { spaceId, id } },
    include: {
      web: true,
      document: true,
      plan: { include: { _count: true } },
      _count: { select: { originals: true } },
    },
  });
  const revision =
    row.document &&
    (await db().revision.findFirst({ where: { spaceId, id: row.document.revisionId }, select: { people: true } }));
  return {
    ...source,
    lifecycle: await listLifecycle(spaceId, source),
    findings: listFindings(row),
    plan: plan && {
      ...toAmount(plan.inputTokens + plan.outputTokens, plan.cost),
      strategy: plan.strategy,
      workItems: plan._count.extractions,
      started: plan.started,
    },
    kind: findKind({ ...source, people: revision?.people ?? [] }),
    people: revision?.people ?? [],
    usage: await getUsage(spaceId, id),
    hasOriginal: _count.originals > 0,
    checkedAt: web?.checkedAt ?? null,
  };
}
