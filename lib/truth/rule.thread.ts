import { groupBy, uniqueBy } from "@/lib/base/collections";
import { type Judgement, pairKey } from "./judgement";
import { reacherFinder } from "./rules/find-reachers";
import { judgeSlot } from "./rules/judge-slot";
import type { Rival } from "./ruling";
import { type Settlement, settle } from "./settle";

/** So many values for one thing are a table of data, not a history. They all stand. */
const MAX_RIVALS = 2000;

type Slotted = Rival & { readonly slot: string | null; readonly predicate: string | null };

export type Docket = {
  /** Whole slots, with every claim that a judgement ties to them. */
  readonly claims: readonly Slotted[];
  /** The model's and people's. */
  readonly judgements?: readonly Judgement[];
  /** Other claims that may bear on them by a rule. They get no outcome. */
  readonly reachers?: readonly Slotted[];
  /** What people have set, by predicate. */
  readonly holdsOne?: ReadonlyMap<string | null, boolean>;
  readonly asOf?: string;
};

/** Adds the rules' judgements to those that were given, and settles the claims by them all. */
export default function rule({ judgements = [], holdsOne, asOf, ...docket }: Docket): Settlement {
  const [claims, reachers] = [docket.claims.map(oncePerSource), (docket.reachers ?? []).map(oncePerSource)];
  const findReachers = reacherFinder([...claims, ...reachers]);
  const judged = new Set(judgements.map(pairKey));
  const isJudged = (claimId: string, otherId: string): boolean =>
    judged.size > 0 && judged.has(pairKey({ claimId, otherId }));
  const byRules = [...groupBy(claims, ({ slot, id }) => slot ?? id).values()]
    .flatMap((rivals) => (rivals.length > MAX_RIVALS ? rivals.map((one): [Slotted] => [one]) : [rivals]))
    .flatMap((rivals) => {
      // Where compilers differ, many values is the safer reading.
      const isSingle =
        holdsOne?.get(rivals[0].predicate) ??
        rivals.every(({ evidence }) => evidence.every(({ wording }) => wording.holdsOne));
      return judgeSlot(rivals, { holdsOne: isSingle, reachers: findReachers(rivals), asOf, isJudged });
    });
  const settlement = settle([...claims, ...reachers], [...judgements, ...byRules], asOf);
  for (const { id } of reachers) settlement.outcomes.delete(id);
  return settlement;
}

/** A source that repeats a claim in the same words, place and message says no more than if it said it once. */
function oncePerSource(claim: Slotted): Slotted {
  const evidence = uniqueBy(
    claim.evidence,
    ({ sourceId, date, wording }) => `${sourceId} ${date} ${wording.order} ${wording.section} ${wording.text}`,
  );
  return { ...claim, evidence };
}
