import { groupBy } from "@/lib/base/collections";
import { abridge } from "@/lib/base/format";
import type { Judgement, JudgementKind } from "../judgement";
import type { Rival } from "../ruling";
import { listStatements, meanOtherDays } from "../statements";
import type { ReconcileReply } from "./reconcile-prompt";

const ENDINGS: readonly JudgementKind[] = ["same", "replaces", "completes", "drops"];
const MUTUAL: readonly JudgementKind[] = ["same", "coexist", "disagree"];
/** A reply may end more than this share of the claims only where they are few. */
const SWEEPING = { share: 0.7, claims: 12 };

/**
 * Whether a reply can be believed at all. `control` is the number of a made-up claim that nothing is about. A judge
 * who finds something of it, or ends nearly everything, has not read the claims.
 */
export function isCredible({ judgements, misread }: ReconcileReply, shown: number, control: number): boolean {
  const found = judgements.filter(({ is }) => is !== "coexist");
  const ended = new Set(found.filter(({ is }) => ENDINGS.includes(is)).map(({ b }) => b));
  const isSweeping = ended.size >= SWEEPING.claims && ended.size > shown * SWEEPING.share;
  return !isSweeping && !misread.includes(control) && !found.some(({ a, b }) => a === control || b === control);
}

/** The model answers by number, so it can judge no claims but those that it was shown, and one of each pair must be new. */
export function readJudgements(
  { judgements, misread }: ReconcileReply,
  claimOf: (number: number) => Rival | undefined,
  isNew: (id: string) => boolean,
): Judgement[] {
  const byPair = groupBy(judgements, ({ a, b }) => `${Math.min(a, b)} ${Math.max(a, b)}`);
  return [...byPair.values()].flatMap(([{ a, b, is, why }, ...more]): Judgement[] => {
    const [claim, other] = [claimOf(a), claimOf(b)];
    if (!claim || !other || claim === other || !(isNew(claim.id) || isNew(other.id))) return [];
    // A judge who says two things of one pair does not know.
    const isAtOdds = more.some((again) => again.is !== is || (again.a !== a && !MUTUAL.includes(is)));
    // It may have been the wrong wording that was judged.
    const isMisread = is !== "coexist" && (misread.includes(a) || misread.includes(b));
    const fitted = fit(claim, isAtOdds || isMisread ? "unsure" : is, other);
    return fitted ? [{ ...fitted, by: "model", reason: abridge(why, 300) || null }] : [];
  });
}

const progressOf = ({ evidence }: Rival): string | undefined => evidence[0]?.wording.value;
const lastOf = (claim: Rival): string => listStatements([claim]).at(-1)?.at ?? "";

/** Only actions are completed or dropped, and only like things are the same. A change is stored with the later claim first. */
function fit(claim: Rival, kind: JudgementKind, other: Rival): Pick<Judgement, "claimId" | "kind" | "otherId"> | null {
  const [isTask, isOtherTask] = [claim.kind === "action", other.kind === "action"];
  if (kind === "same" && isTask !== isOtherTask) return null;
  if (kind === "same" && isTask && progressOf(claim) !== progressOf(other)) {
    const [closing, open] = progressOf(claim) === "open" ? [other, claim] : [claim, other];
    return fit(closing, progressOf(closing) === "done" ? "completes" : "drops", open);
  }
  // Words that count from different days are not the same, however they read.
  if (kind === "same" && claim.evidence.some((one) => other.evidence.every((piece) => meanOtherDays(one, piece))))
    return null;
  if (["completes", "drops", "reopens"].includes(kind) && !isOtherTask)
    return kind === "completes" && other.kind === "decision" ? null : fit(claim, "replaces", other);
  if (kind === "reopens" && isTask) return fit(claim, "replaces", other);
  const isReversed = kind === "replaces" && lastOf(claim) !== "" && lastOf(claim) < lastOf(other);
  return isReversed ? { claimId: other.id, kind, otherId: claim.id } : { claimId: claim.id, kind, otherId: other.id };
}
