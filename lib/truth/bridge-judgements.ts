import { groupBy } from "@/lib/base/collections";
import { type Judgement, type JudgementKind, listPrevailing, pairKey } from "./judgement";

const REASON = "It follows from what was found of a statement that has since been removed.";

/** What holds of A and C, when `first` holds of B and A and `second` of C and B. */
function compose(first: JudgementKind, second: JudgementKind): JudgementKind | null {
  if (first === "same") return second;
  if (second === "same") return first;
  return first === "replaces" && ["replaces", "completes", "drops"].includes(second) ? "replaces" : null;
}

/** The judgements that carry on past claims which have gone. If A gave way to B and B to C, removing B leaves C current. */
export function bridgeJudgements(judgements: readonly Judgement[], isLive: (id: string) => boolean): Judgement[] {
  const steps = listPrevailing(judgements).flatMap(({ claimId, otherId, kind }) => {
    if (kind === "coexist" || kind === "unsure") return [];
    const back = kind === "same" || kind === "disagree" ? [{ from: claimId, to: otherId, kind }] : [];
    return [{ from: otherId, to: claimId, kind }, ...back];
  });
  const stepsFrom = groupBy(steps, ({ from }) => from);
  const judged = new Set(judgements.map(pairKey));
  const bridges: Judgement[] = [];
  for (const otherId of [...stepsFrom.keys()].filter(isLive).sort()) {
    const reached = new Map<string, JudgementKind>([[otherId, "same"]]);
    for (const [claimId, kind] of reached) {
      if (claimId !== otherId && isLive(claimId)) {
        const bridge = { claimId, kind, otherId, by: "model", reason: REASON } as const;
        if (!judged.has(pairKey(bridge))) bridges.push(bridge);
        judged.add(pairKey(bridge));
        continue;
      }
      for (const step of stepsFrom.get(claimId) ?? []) {
        const whole = compose(kind, step.kind);
        if (whole && !reached.has(step.to)) reached.set(step.to, whole);
      }
    }
  }
  return bridges;
}
