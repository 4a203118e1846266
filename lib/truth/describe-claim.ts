import { wholeExcerpt } from "@/lib/claims/wording";
import type { SettledClaim } from "./load-settled";

/** A claim's date, kind and state in a few words, for a model. */
export function describeClaim({ evidence, kind, predicate, status, progress, validTo, wording }: SettledClaim): string {
  const days = evidence.flatMap(({ date }) => date ?? []).sort();
  const when = days[0] === days.at(-1) ? (days[0] ?? "undated") : `${days[0]} to ${days.at(-1)}`;
  if (kind === "action" && (progress || status !== "superseded")) {
    const { owner, due, value } = wording;
    return [`${when} action`, progress ?? value, owner && `for ${owner}`, due && `due ${due}`]
      .filter(Boolean)
      .join(", ");
  }
  const what = predicate && kind !== "action" ? `value of ${predicate}` : kind === "concept" ? "definition" : kind;
  const state =
    status === "superseded" ? `, replaced${validTo ? ` ${validTo}` : ""}` : status === "disputed" ? ", disputed" : "";
  return `${when} ${what}${state}`;
}

/** A piece of evidence as its source has it, after its speaker. */
export function quoteOf({ wording }: Pick<SettledClaim, "wording">): string {
  return wording.speaker ? `${wording.speaker}: ${wholeExcerpt(wording)}` : wholeExcerpt(wording);
}

/** All the words that a claim's first source gives for it. */
export function firstQuoteOf({ evidence }: Pick<SettledClaim, "evidence">): string {
  return evidence
    .filter(({ sourceId }) => sourceId === evidence[0].sourceId)
    .map(quoteOf)
    .join(" … ");
}
