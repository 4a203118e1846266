import type { Outcome, Rival, Ruling } from "./ruling";
import { listStatements } from "./statements";

/**
 * How a dispute is closed. With `same` the others fold into the winner; with `wins` they were never right;
 * with `supersede` they held until the winner did.
 */
export type Verdict = { readonly reason: string } & (
  | { readonly kind: "coexist" | "neither" }
  | { readonly kind: "same" | "wins" | "supersede"; readonly winnerId: string }
);

export const POLICIES = ["authority", "recency", "evidence", "both"] as const;
export type Policy = (typeof POLICIES)[number];
export const DEFAULT_POLICY: Policy = "authority";

export function listDisputed({ outcomes }: Ruling): string[] {
  return [...outcomes].flatMap(([id, { status }]) => (status === "disputed" ? [id] : [])).sort();
}

/** Touches disputed claims only. A verdict whose winner is not one of them changes nothing. */
export function applyVerdict(ruling: Ruling, verdict: Verdict): Ruling {
  const disputed = listDisputed(ruling);
  const winnerId = "winnerId" in verdict ? verdict.winnerId : undefined;
  if (disputed.length === 0 || (winnerId !== undefined && !disputed.includes(winnerId))) return ruling;
  const since = ruling.outcomes.get(winnerId ?? "")?.validFrom ?? null;

  const rule = (id: string, outcome: Outcome): Outcome => {
    if (verdict.kind === "coexist" || id === winnerId) return { ...outcome, status: "standing" };
    if (verdict.kind === "same") return { ...outcome, status: "standing", sameAs: winnerId };
    const { validFrom, spells = [] } = outcome;
    const hasHeld = verdict.kind === "supersede";
    const validTo = hasHeld && since && since > (validFrom ?? "") ? since : validFrom;
    const last = hasHeld ? [{ from: validFrom, to: validTo }] : [];
    return {
      ...outcome,
      status: "superseded",
      validTo,
      spells: [...spells.slice(0, -1), ...last],
      ...(winnerId && { supersededBy: winnerId }),
    };
  };
  const outcomes = new Map(
    [...ruling.outcomes].map(([id, outcome]) => [id, disputed.includes(id) ? rule(id, outcome) : outcome]),
  );
  return { reason: verdict.reason, outcomes };
}

const MEASURES: Record<Exclude<Policy, "both">, { reason: string; of: (rival: Rival, since: string) => number }> = {
  authority: {
    reason: "Its source has the higher authority.",
    // A source that backed an earlier spell says nothing about this one.
    of: ({ evidence }, since) =>
      Math.max(...evidence.filter(({ date }) => !date || date >= since).map(({ authority = 0 }) => authority), -1),
  },
  recency: {
    reason: "Its source has the latest date.",
    of: (rival) => Number(listStatements([rival]).at(-1)?.at?.replaceAll("-", "") ?? 0),
  },
  evidence: {
    reason: "More sources give it.",
    of: ({ evidence }) =>
      new Set(evidence.filter(({ wording }) => !wording.repeated).map(({ sourceId }) => sourceId)).size,
  },
};

/** What a predicate's policy makes of a dispute. Null when there is none, or when the policy finds a tie. */
export function findPolicyVerdict(ruling: Ruling, rivals: readonly Rival[], policy: Policy): Verdict | null {
  const disputed = listDisputed(ruling);
  if (disputed.length === 0) return null;
  if (policy === "both") return { kind: "coexist", reason: "The predicate's policy is to keep both." };
  const { reason, of } = MEASURES[policy];
  const [best, second] = rivals
    .filter(({ id }) => disputed.includes(id))
    .map((rival) => ({ id: rival.id, score: of(rival, ruling.outcomes.get(rival.id)?.spells?.at(-2)?.to ?? "") }))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score === second?.score) return null;
  return { kind: policy === "recency" ? "supersede" : "wins", winnerId: best.id, reason };
}
