import { groupBy, uniqueBy } from "@/lib/base/collections";
import { hashId } from "@/lib/base/ids";
import type { Claim } from "@/lib/claims/load-claims";
import { reacherFinder } from "./find-reachers";
import type { Outcome, Ruling } from "./ruling";
import { settleSlot } from "./settle-slot";
import { applyVerdict, listDisputed } from "./verdicts";

/** So many values for one thing are a table of data, not a history. They all stand. */
const MAX_RIVALS = 2000;

export type Docket = {
  /** Whole slots. */
  readonly claims: readonly Claim[];
  /** Other claims that may bear on them. */
  readonly reachers: readonly Claim[];
  /** Keys that are not to be followed. */
  readonly tooCommon: ReadonlySet<string>;
  /** What people have set, by predicate. */
  readonly holdsOne: ReadonlyMap<string | null, boolean>;
  readonly asOf?: string;
};

/** `disputeId` is the same whenever the same claims are in dispute, and null when none are. */
export type SlotRuling = { readonly slot: string | null; readonly ruling: Ruling; readonly disputeId: string | null };

/** Settles each slot as far as dates and words can. */
export default function rule({ reachers, tooCommon, holdsOne, asOf, ...docket }: Docket): SlotRuling[] {
  const claims = docket.claims.map(oncePerSource);
  const findReachers = reacherFinder([...claims, ...reachers.map(oncePerSource)], tooCommon);
  const slots = [...groupBy(claims, ({ slot, id }) => slot ?? id).values()];
  return slots
    .flatMap((rivals) => (rivals.length > MAX_RIVALS ? rivals.map((one): [Claim] => [one]) : [rivals]))
    .map((rivals) => {
      const { slot, predicate } = rivals[0];
      // Where compilers differ, many values is the safer reading.
      const isSingle =
        holdsOne.get(predicate) ?? rivals.every(({ evidence }) => evidence.every(({ wording }) => wording.holdsOne));
      const settled = settleSlot(rivals, { holdsOne: isSingle, reachers: findReachers(rivals), asOf });
      const ruling = foldEquals(rivals, withoutHearsay(rivals, settled));
      const disputed = listDisputed(ruling).filter((id) => !ruling.outcomes.get(id)?.sameAs);
      return { slot, ruling, disputeId: disputed.length > 0 ? hashId(disputed) : null };
    });
}

/** A source that repeats a claim in the same words and place says no more than if it said it once. */
function oncePerSource(claim: Claim): Claim {
  const evidence = uniqueBy(
    claim.evidence,
    ({ sourceId, wording }) => `${sourceId} ${wording.section} ${wording.text}`,
  );
  return { ...claim, evidence: evidence as Claim["evidence"] };
}

/** A quoted message with no date is older than some reply, so it gives way to a value that a source states itself. */
function withoutHearsay(rivals: readonly Claim[], ruling: Ruling): Ruling {
  const disputed = listDisputed(ruling);
  const [own, ...more] = rivals.filter(
    ({ id, evidence }) => disputed.includes(id) && evidence.some(({ wording }) => wording.repeated?.date !== null),
  );
  return own && more.length === 0
    ? applyVerdict(ruling, { kind: "supersede", winnerId: own.id, reason: "The others are only quoted." })
    : ruling;
}

/** A merge can bring two claims of one value into one slot. */
function foldEquals(rivals: readonly Claim[], ruling: Ruling): Ruling {
  const outcomes = new Map<string, Outcome>(ruling.outcomes);
  const current = rivals.filter(
    ({ id, evidence }) =>
      evidence[0].wording.valueKey && outcomes.get(id)?.status === "standing" && !outcomes.get(id)?.sameAs,
  );
  for (const [first, ...others] of groupBy(current, ({ evidence }) => evidence[0].wording.valueKey).values()) {
    for (const { id } of others) outcomes.set(id, { ...(outcomes.get(id) as Outcome), sameAs: first.id });
  }
  return { ...ruling, outcomes };
}
