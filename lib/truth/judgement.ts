import { groupBy } from "@/lib/base/collections";
import { hashId } from "@/lib/base/ids";

/** Each reads "the claim … the other". `unsure` leaves both standing, and asks a person. */
export const JUDGEMENT_KINDS = [
  "same",
  "coexist",
  "disagree",
  "replaces",
  "amends",
  "completes",
  "drops",
  "reopens",
  "unsure",
] as const;
export type JudgementKind = (typeof JUDGEMENT_KINDS)[number];

/** The most trusted first. */
const JUDGES = ["person", "model", "rule"] as const;

/** What a rule, the model or a person found of two claims. */
export type Judgement = {
  readonly claimId: string;
  readonly kind: JudgementKind;
  readonly otherId: string;
  readonly by: (typeof JUDGES)[number];
  readonly reason: string | null;
  /** A rule found from their words that the claim is the later, though the dates do not say so. */
  readonly byWords?: boolean;
  /** A rule found that the other ended on this day, or on none that is known. Nothing said of it since counts. */
  readonly on?: string | null;
};

type Pair = Pick<Judgement, "claimId" | "otherId">;

export const pairKey = ({ claimId, otherId }: Pair): string =>
  claimId < otherId ? `${claimId} ${otherId}` : `${otherId} ${claimId}`;

export const pairId = (pair: Pair): string => hashId(pairKey(pair));

/** Of each pair of claims, what its most trusted judge found. */
export function listPrevailing<T extends Judgement>(judgements: readonly T[]): T[] {
  return [...groupBy(judgements, pairKey).values()].flatMap((all) => {
    const judge = JUDGES.find((name) => all.some(({ by }) => by === name));
    return all.filter(({ by }) => by === judge);
  });
}
