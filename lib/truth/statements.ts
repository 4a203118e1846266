import { compareText } from "@/lib/base/collections";
import type { Progress } from "@/lib/claims/wording";
import type { Outcome, Rival, Spell, Testimony } from "./ruling";

/** One occasion on which a claim was made. `at` places it in time: the later of when it was said and when it took effect. */
export type Statement = Testimony & { readonly claim: Rival; readonly at: string | null };

/** What closed a statement. */
export type Ending = { readonly by: string; readonly on: string | null };

/** Oldest first, the undated before all. Evidence that has no date counts only for a claim that has no other. */
export function listStatements(claims: readonly Rival[], asOf?: string): Statement[] {
  const statements = claims.flatMap((claim) => {
    const all = claim.evidence.map((testimony): Statement => {
      const { repeated, effective } = testimony.wording;
      const date = repeated ? repeated.date : testimony.date;
      return { ...testimony, claim, date, at: date && effective && effective > date ? effective : date };
    });
    const dated = all.filter(({ at }) => at !== null);
    return dated.length > 0 ? dated.filter(({ at }) => !asOf || (at ?? "") <= asOf) : all;
  });
  return statements.sort(
    (a, b) =>
      compareText(a.at ?? "", b.at ?? "") ||
      compareText(a.wording.order ?? "", b.wording.order ?? "") ||
      compareText(a.claim.id, b.claim.id) ||
      compareText(a.wording.text, b.wording.text) ||
      a.start - b.start,
  );
}

/** How an action stands, as one statement of it has it. */
export const progressOf = ({ wording }: Statement): Progress => wording.value as Progress;

export function isLater(a: Statement, b: Statement): boolean {
  return a.at === b.at ? compareMessages(a, b) > 0 : a.at !== null && b.at !== null && a.at > b.at;
}

/** Zero unless they are different messages of one source. The clocks of two sources may be in different zones. */
export function compareMessages(a: Testimony, b: Testimony): number {
  const [left, right] = [a.wording.order, b.wording.order];
  if (a.sourceId !== b.sourceId || left === undefined || right === undefined) return 0;
  return compareText(a.date ?? "", b.date ?? "") || compareText(left, right);
}

/** Whether both have relative dates, and those mean different days. */
export function meanOtherDays({ wording: a }: Testimony, { wording: b }: Testimony): boolean {
  return a.anchor !== undefined && b.anchor !== undefined && a.anchor !== b.anchor;
}

/** A change that was reported late began when it says, though not before what it replaced was last heard. */
function startOf({ at, wording: { effective } }: Statement, notBefore: string | null = null): string | null {
  return at && effective && effective >= (notBefore ?? "") ? effective : at;
}

export function endedBy(later: Statement, earlier: Statement): Ending {
  return { by: later.claim.id, on: startOf(later, earlier.at) };
}

/** A claim's spells, from its statements in order and what ended each. */
export function traceSpells(
  statements: readonly Statement[],
  findEnding: (statement: Statement) => Ending | undefined,
): Outcome {
  const spells: Spell[] = [];
  let ending: Ending | undefined;
  for (const statement of statements) {
    const open = spells.at(-1);
    const continues = open && (open.to === null || open.to >= (statement.at ?? ""));
    const next = findEnding(statement);
    const isStillHeld = continues && !ending && open.to === null && next !== undefined && statement.at === open.from;
    ending = isStillHeld ? undefined : next;
    if (continues) spells.pop();
    spells.push({ from: continues ? open.from : startOf(statement, open?.to), to: ending?.on ?? null });
  }
  const { from = null, to = null } = spells.at(-1) ?? {};
  return {
    status: ending ? "superseded" : "standing",
    validFrom: from,
    validTo: to,
    spells,
    ...(ending && { supersededBy: ending.by }),
  };
}
