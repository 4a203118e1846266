import { groupBy } from "@/lib/base/collections";
import { compareValues } from "@/lib/claims/values/compare-values";
import type { Judgement } from "../judgement";
import type { Rival } from "../ruling";
import { isLater, listStatements, meanOtherDays, type Statement } from "../statements";
import { diverge, ends } from "./find-ending";
import { followRecord } from "./follow-records";
import { judgeAction } from "./judge-action";

export type Terms = {
  readonly holdsOne: boolean;
  /** Claims that reach these from other slots or from none. They are not judged here. */
  readonly reachers?: readonly Rival[];
  /** Judges by what had been said by that day. */
  readonly asOf?: string;
  /** Whether the model or a person has judged two claims, which leaves nothing for a rule to say of them. */
  readonly isJudged?: (claimId: string, otherId: string) => boolean;
};

/** Enough to keep a dispute whole when something else ends a few of its sides. */
const MAX_OPPONENTS = 8;

/** What rules find of the claims of one slot, or of one claim that has none. It needs no model. */
export function judgeSlot(rivals: readonly Rival[], { holdsOne, reachers = [], asOf, isJudged }: Terms): Judgement[] {
  const inSlot = new Set(rivals.map(({ id }) => id));
  const claims = [...rivals, ...reachers.filter(({ id }) => !inSlot.has(id))];
  const own = listStatements(rivals, asOf);
  const records = own.some(({ wording }) => wording.record) ? listStatements(claims) : [];
  const isOpen = (a: Statement, b: Statement): boolean => !isJudged?.(a.claim.id, b.claim.id);
  const found: Judgement[] = [];
  const current: Statement[] = [];

  for (const [otherId, statements] of groupBy(own, ({ claim }) => claim.id)) {
    const last = statements.at(-1) as Statement;
    if (last.claim.kind === "action") {
      found.push(
        ...judgeAction(
          last,
          own.filter((other) => isOpen(other, last)),
        ),
      );
      continue;
    }
    const about = { otherId, by: "rule" } as const;
    const record = followRecord(last, records, asOf);
    if (record.ending) {
      const { by: claimId, on } = record.ending;
      found.push({ ...about, claimId, kind: "replaces", on, reason: "A source says that its record is superseded." });
    }
    for (const statement of statements) {
      const later = holdsOne ? own.find((other) => ends(other, statement) && isOpen(other, statement)) : undefined;
      if (later) {
        const byWords = !isLater(later, statement);
        const reason = byWords ? "Its words say that this changed." : "A later source says otherwise.";
        found.push({ ...about, claimId: later.claim.id, kind: "replaces", byWords, reason });
      } else if (statement === last && last.wording.valueKey && !record.ending) current.push(last);
    }
    for (const claimId of record.amendedBy)
      found.push({ ...about, claimId, kind: "amends", on: null, reason: "It names what it changes." });
  }
  return [...found, ...weighValues(current, holdsOne, isOpen)];
}

/** Values that nothing ended are in dispute, or are spellings of one. */
function weighValues(
  current: readonly Statement[],
  holdsOne: boolean,
  isOpen: (a: Statement, b: Statement) => boolean,
): Judgement[] {
  const judge = (one: Statement, kind: Judgement["kind"], other: Statement, reason: string): Judgement => {
    return { claimId: one.claim.id, kind, otherId: other.claim.id, by: "rule", reason, byWords: true };
  };
  const opponents = new Map(current.map((one) => [one, holdsOne ? listOpponents(one, current, isOpen) : []]));
  const disputed = current.filter((one) => opponents.get(one)?.length);
  // A quoted message with no date is older than some reply, so it gives way to a value that a source states itself.
  const [stated, ...more] = disputed.filter(({ claim }) =>
    claim.evidence.some(({ wording }) => wording.repeated?.date !== null),
  );
  return current.flatMap((one): Judgement[] => {
    const against = opponents.get(one) ?? [];
    if (against.length > 0 && stated && more.length === 0)
      return one === stated ? [] : [judge(stated, "replaces", one, "The other is only quoted.")];
    if (against.length > 0)
      return against.map((other) =>
        judge(one, "disagree", other, "The sources' dates do not say which value is newer."),
      );
    const key = one.wording.valueKey;
    const [best] = current
      .filter((other) => !meanOtherDays(one, other))
      .filter(
        (other) =>
          other.wording.valueKey === key ||
          (holdsOne && fullness(other) > fullness(one) && compareValues(key, other.wording.valueKey) === "same"),
      )
      .sort((a, b) => fullness(b) - fullness(a));
    return best && best !== one ? [judge(best, "same", one, "They give one value.")] : [];
  });
}

const fullness = ({ wording, at }: Statement): number =>
  (wording.valueKey ?? "").replaceAll("~", "").length * 2 + Number(at !== null);

function listOpponents(
  one: Statement,
  current: readonly Statement[],
  isOpen: (a: Statement, b: Statement) => boolean,
): Statement[] {
  const opponents: Statement[] = [];
  for (const other of current) {
    if (diverge(one, other) && isOpen(one, other) && opponents.push(other) === MAX_OPPONENTS) break;
  }
  return opponents;
}
