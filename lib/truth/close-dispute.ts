import type { Claim } from "@/lib/claims/load-claims";
import type { Ruling } from "./ruling";
import { applyVerdict, findPolicyVerdict, listDisputed, type Policy, type Verdict } from "./verdicts";

export type Judge = "person" | "model" | "policy";
export type Remembered = {
  readonly by: string;
  readonly kind: string;
  readonly winnerId: string | null;
  readonly reason: string;
  readonly sourceIds: string[];
};

/** `by` is null while the dispute is open. `isUnheard` says that the model could still be asked. */
export type Closing = { readonly ruling: Ruling; readonly by: Judge | null; readonly isUnheard: boolean };

/**
 * A person's word comes first, then the authority that people gave the sources, then the model's ruling, then
 * the predicate's policy. A person's ruling lapses when a source that they did not see backs a claim that lost.
 */
export function closeDispute(
  ruling: Ruling,
  rivals: readonly Claim[],
  remembered: readonly Remembered[],
  policy: Policy,
): Closing {
  const disputed = listDisputed(ruling);
  const toVerdict = ({ kind, winnerId, reason }: Remembered): Verdict =>
    ({ kind, winnerId: winnerId ?? undefined, reason }) as Verdict;
  const [person, model] = ["person", "model"].map((by) => remembered.find((verdict) => verdict.by === by));
  const losers =
    person?.kind === "coexist" ? [] : rivals.filter(({ id }) => disputed.includes(id) && id !== person?.winnerId);
  const stillHolds =
    person && losers.every(({ evidence }) => evidence.every(({ sourceId }) => person.sourceIds.includes(sourceId)));
  const byPolicy = findPolicyVerdict(ruling, rivals, policy);
  const close = (by: Judge, verdict: Verdict, isUnheard = false): Closing => ({
    ruling: applyVerdict(ruling, verdict),
    by,
    isUnheard,
  });

  if (stillHolds) return close("person", toVerdict(person));
  if (byPolicy && policy === "authority") return close("policy", byPolicy);
  // What a person has ruled on goes back to a person.
  if (person)
    return {
      ruling: { ...ruling, reason: `${person.reason} A source added since then disagrees.` },
      by: null,
      isUnheard: false,
    };
  if (model && model.kind !== "person") return close("model", toVerdict(model));
  if (byPolicy) return close("policy", byPolicy, !model);
  return { ruling: { ...ruling, reason: model?.reason ?? ruling.reason }, by: null, isUnheard: !model };
}
