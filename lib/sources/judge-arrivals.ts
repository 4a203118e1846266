import { groupBy, isPresent } from "@/lib/base/collections";
import type { Tx } from "@/lib/platform/db";
import type { Mode } from "@/lib/platform/generated/enums";
import { type Content, isCopy } from "./copies";
import { chooseFinding, type Finding } from "./findings";
import { loadTriage } from "./load-triage";
import { findSlackSkips } from "./slack/keep-private";
import { findObstacle, type Refusal, type Verdict } from "./triage";
import { isHigherMode, type Upload } from "./upload";

export type Unjudged = Upload & {
  readonly id: string;
  readonly contentHash: string | null;
  readonly refused?: Refusal;
  /** Set on a source that Ibid makes from a person's words, which triage has no say in. */
  readonly known?: object;
};
export type Judgement = { mode: Mode; refusal: string | null; reason: string | null; copyOfId: string | null };

/** Triage for each arrival in turn, knowing what the space already has and what came just before. */
export async function judgeArrivals<T extends Unjudged>(
  tx: Tx,
  spaceId: string,
  arrivals: readonly T[],
): Promise<[T, Judgement][]> {
  const triage = await loadTriage();
  const hashes = arrivals.map(({ contentHash }) => contentHash).filter(isPresent);
  const rows = await tx.source.findMany({
    where: { spaceId, contentHash: { in: hashes }, withdrawnAt: null, refusal: null },
    select: { id: true, name: true, mode: true, contentHash: true, given: true },
    orderBy: { id: "asc" },
  });
  const read: Map<string | null, (Content & { id: string; mode: Mode })[]> = groupBy(
    rows.map(({ given, ...row }) => ({ ...row, givenDate: chooseFinding(given as Finding[], "date")?.value })),
    ({ contentHash }) => contentHash,
  );
  const skips = await findSlackSkips(tx, spaceId, arrivals);
  const judged: [T, Judgement][] = [];
  for (const arrival of arrivals) {
    const { id, name, format, bytes, url, isPasted, date: givenDate, mode: asked = "graph", contentHash } = arrival;
    const obstacle = arrival.refused ?? findObstacle(arrival);
    if (obstacle) {
      judged.push([arrival, { mode: asked, ...obstacle, copyOfId: null }]);
      continue;
    }
    const equals = (contentHash && read.get(contentHash)) || [];
    const first = equals.find(
      (other) => !isHigherMode(asked, other.mode) && isCopy(other, { name, givenDate }, bytes?.length ?? 0),
    );
    const skip: Verdict | undefined = skips.has(id) ? { mode: "skip", reason: skips.get(id) } : undefined;
    const verdict: Verdict = arrival.known
      ? { mode: asked }
      : (skip ?? (await triage({ name, format, bytes, url, isPasted, mode: asked, copyOf: first?.name })));
    const { mode, reason = null } = verdict;
    if (mode === "skip") {
      judged.push([
        arrival,
        { mode, refusal: "skipped", reason: reason ?? "Triage skipped it.", copyOfId: first?.id ?? null },
      ]);
    } else {
      judged.push([arrival, { mode, refusal: null, reason, copyOfId: null }]);
      read.set(contentHash, [...equals, { id, name, mode, givenDate }]);
    }
  }
  return judged;
}
