import { capitalise, formatDay } from "@/lib/base/format";
import type { ClaimKind } from "@/lib/claims/candidate";
import { glossDays, noteDays } from "@/lib/claims/gloss-days";
import { Day } from "@/lib/sources/dates";
import type { SettledClaim } from "@/lib/truth/load-settled";
import type { Statement } from "../content";

function asSentence(text: string): string {
  if (/[.!?]”\)$/.test(text)) return text;
  return /[\p{L}\p{N}`%]$|[^.!?:]["”)]$/u.test(text) && /\p{Script=Latin}/u.test(text) && !/:\/\/\S+$/.test(text)
    ? `${text}.`
    : text;
}

export function joinNotes(...notes: (string | null | undefined | false)[]): string | undefined {
  return notes.filter(Boolean).join(" · ") || undefined;
}

/** A claim in its own words. */
export function plainStatement({ id, wording }: SettledClaim): Statement {
  const quote = [`“${wording.text}”`, noteDays(wording)].filter(Boolean).join(" · ");
  return { text: wording.quoted ? quote : asSentence(glossDays(wording)), claimIds: [id] };
}

/** Who to name before a claim. A model's sentence says itself whose view it is. */
export function speakerOf({ wording: { speaker, byModel, quoted } }: SettledClaim): string | undefined {
  return byModel && !quoted ? undefined : speaker;
}

export function factStatement(claim: SettledClaim): Statement {
  const label = capitalise(claim.predicate ?? "");
  const { text, claimIds } = plainStatement(claim);
  // "Status: Accepted" need not have its label twice.
  const own = text.toLowerCase().startsWith(`${label.toLowerCase()}: `) ? text.slice(label.length + 2) : text;
  return { text: own, claimIds, label, value: claim.wording.value };
}

export function progressOf({ progress, wording }: SettledClaim): string {
  return progress ?? wording.value ?? "open";
}

const ENDS: Partial<Record<ClaimKind, string>> = {
  risk: "Resolved",
  question: "Settled",
  objection: "Settled",
  proposal: "Settled",
};

function describeEnd({ kind, overruled, validFrom, validTo, spells = [], wording }: SettledClaim): string {
  if (overruled && (spells.length === 0 || spells.at(-1)?.from !== validFrom)) return "Ruled out in review";
  const isReversed = kind === "decision" && !wording.record && !wording.byModel;
  const fate = overruled ? "Corrected" : isReversed ? "Reversed" : (ENDS[kind] ?? "Superseded");
  return validTo ? `${fate} on ${formatDay(validTo)}` : fate;
}

/** The times that a claim held before its last, each as a claim that has ended. */
export function listEarlierSpells(claim: SettledClaim): SettledClaim[] {
  const ended = (claim.spells ?? []).filter(({ from, to }) => to !== null && from !== claim.validFrom);
  return ended.map(({ from, to }) => ({
    ...claim,
    status: "superseded",
    validFrom: from,
    validTo: to,
    overruled: false,
    supersededBy: undefined,
  }));
}

/** A claim with its date, and with whatever else its kind carries. */
export function datedStatement(claim: SettledClaim, inHistory = false): Statement {
  const { kind, wording, evidence, status, validTo, progress, amendedBy } = claim;
  const { text, rationale, owner, due, value, byModel } = wording;
  const said = formatDay(
    evidence
      .map(({ date }) => date ?? "")
      .sort()
      .at(-1) || null,
  );
  const statement = {
    claimIds: [claim.id, ...(claim.correctedItems ?? []).map((item) => item.claim.id)],
    text: wording.items
      ? asSentence(
          `${text}${byModel && !/[.:?!]$/.test(text) ? ":" : ""} ${wording.items.map((item) => item.replace(/[.;,]$/, "")).join("; ")}`,
        )
      : plainStatement(claim).text,
    reason: rationale && !text.includes(rationale) ? asSentence(capitalise(rationale)) : undefined,
  };
  if (status === "superseded" && !progress)
    return {
      ...statement,
      reason: wording.record ? undefined : statement.reason,
      superseded: true,
      note: describeEnd(claim),
    };
  if (kind !== "action")
    return {
      ...statement,
      label: speakerOf(claim),
      value,
      note: joinNotes(said, amendedBy?.length ? "amended since" : null),
    };
  const deadline = due && `Due ${Day.safeParse(due).success ? formatDay(due) : due}`;
  const [firstName] = owner?.split(" ") ?? [];
  // "Bo to draft it" becomes "Bo Lind to draft it", which names the owner once and links to them.
  const named =
    owner && !byModel && !text.startsWith(owner) && text.startsWith(`${firstName} `)
      ? owner + statement.text.slice(firstName?.length)
      : statement.text;
  const label =
    owner && !named.toLowerCase().includes((byModel ? (firstName ?? "") : owner).toLowerCase()) ? owner : undefined;
  const state = progressOf(claim);
  const closed = `${capitalise(state)}${status === "superseded" && validTo ? ` by ${formatDay(validTo)}` : ""}`;
  return {
    ...statement,
    text: named,
    label,
    note: state === "open" ? joinNotes(deadline, !inHistory && (claim.validFrom ? `noted ${said}` : said)) : closed,
  };
}
