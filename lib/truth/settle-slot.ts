import { groupBy, unique } from "@/lib/base/collections";
import { compareValues } from "@/lib/claims/values/compare-values";
import { diverge, ends } from "./find-ending";
import { followRecord } from "./follow-records";
import { overrules } from "./match-decisions";
import type { Outcome, Rival, Ruling } from "./ruling";
import { settleAction } from "./settle-action";
import { endedBy, listStatements, type Statement, traceSpells } from "./statements";
import { applyVerdict, findPolicyVerdict, type Policy } from "./verdicts";

export type { Outcome } from "./ruling";

export type Terms = {
  readonly holdsOne: boolean;
  /** Without one, what the dates cannot decide is left disputed. */
  readonly policy?: Policy;
  /** Claims that reach these from other slots or from none. They get no outcome here. */
  readonly reachers?: readonly Rival[];
  /** Settles by what held on that day. A claim that was not yet made gets no outcome. */
  readonly asOf?: string;
};

const REASONS: Record<Exclude<Ruling["kind"], "ruled">, string> = {
  disputed: "The sources' dates do not say which value is newer.",
  updated: "A later source says otherwise.",
  coexist: "These can all hold at once.",
  agreed: "Every source says the same.",
};

/** Settles the claims of one slot, or one claim that has none. The order of claims and of evidence does not matter. */
export function settleSlot(rivals: readonly Rival[], { holdsOne, policy, reachers = [], asOf }: Terms): Ruling {
  const inSlot = new Set(rivals.map(({ id }) => id));
  const claims = [...rivals, ...reachers.filter(({ id }) => !inSlot.has(id))];
  const all = listStatements(claims, asOf);
  const records = all.some(({ wording }) => wording.record) ? listStatements(claims) : [];
  const own = groupBy(
    all.filter(({ claim }) => inSlot.has(claim.id)),
    ({ claim }) => claim.id,
  );

  const outcomes = new Map<string, Outcome>();
  for (const [id, statements] of own) {
    if (statements[0].claim.kind === "action") {
      outcomes.set(id, settleAction(statements, all));
      continue;
    }
    const outcome = traceSpells(statements, (statement) => {
      const later = all.find((other) => ends(other, statement, { inSlot: inSlot.has(other.claim.id), holdsOne }));
      return followRecord(statement, records, asOf).ending ?? (later && endedBy(later, statement));
    });
    const last = statements.at(-1) as Statement;
    const amending = all.filter((other) => overrules(other, last, "amends", inSlot.has(other.claim.id)));
    const amendedBy = unique([
      ...followRecord(last, records, asOf).amendedBy,
      ...amending.map(({ claim }) => claim.id),
    ]);
    outcomes.set(id, amendedBy.length > 0 ? { ...outcome, amendedBy } : outcome);
  }
  const current = [...own.values()]
    .flatMap((statements) => statements.slice(-1))
    .filter(({ claim, wording }) => wording.valueKey && outcomes.get(claim.id)?.status === "standing");
  for (const statement of current) {
    const outcome = outcomes.get(statement.claim.id) as Outcome;
    outcomes.set(statement.claim.id, { ...outcome, ...weighAgainst(statement, current, holdsOne) });
  }

  const ruling = describe(outcomes);
  const verdict = policy && findPolicyVerdict(ruling, rivals, policy);
  return verdict ? applyVerdict(ruling, verdict) : ruling;
}

/** Whether a value that nothing ended is in dispute, or only another spelling of one that says more. */
function weighAgainst(one: Statement, current: readonly Statement[], holdsOne: boolean): Partial<Outcome> {
  // One author who gives two values under two headings means two things.
  const isApart = (other: Statement): boolean =>
    other.sourceId === one.sourceId && other.wording.section !== one.wording.section;
  if (holdsOne && current.some((other) => diverge(one, other) && !isApart(other))) return { status: "disputed" };
  const key = one.wording.valueKey ?? "";
  const fullness = ({ wording, at }: Statement): number =>
    (wording.valueKey ?? "").replaceAll("~", "").length * 2 + Number(at !== null);
  const fuller = current.filter(
    (other) => fullness(other) > fullness(one) && compareValues(key, other.wording.valueKey) === "same",
  );
  const [best] = fuller.sort((a, b) => fullness(b) - fullness(a));
  return best && holdsOne ? { sameAs: best.claim.id } : {};
}

function describe(outcomes: ReadonlyMap<string, Outcome>): Ruling {
  const distinct = [...outcomes.values()].filter(({ sameAs }) => !sameAs);
  const has = (status: Outcome["status"]): boolean => distinct.some((outcome) => outcome.status === status);
  const kind = has("disputed")
    ? "disputed"
    : has("superseded")
      ? "updated"
      : distinct.length > 1
        ? "coexist"
        : "agreed";
  return { kind, reason: REASONS[kind], outcomes };
}
