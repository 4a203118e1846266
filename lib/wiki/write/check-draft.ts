import { isPresent } from "@/lib/base/collections";
import { findUnsupported } from "@/lib/base/find-unsupported";
import { contentWords } from "@/lib/base/note-words";
import { isNegated } from "@/lib/base/words";

export type DraftSentence = { readonly text: string; readonly claims: number[] };

/** Everything wrong with a draft of `claims`, which are numbered from 1. A draft with no fault may be published. */
export function findDraftFaults(draft: readonly DraftSentence[], claims: readonly string[], title: string): string[] {
  const faults = draft.flatMap(({ text, claims: numbers }) => {
    const cited = numbers.map((number) => claims[number - 1]).filter(isPresent);
    return findSentenceFault(text, cited.length < numbers.length ? [] : cited, title) ?? [];
  });
  const dropped = claims.flatMap((claim, index) => {
    const said = draft
      .filter((sentence) => sentence.claims.includes(index + 1))
      .map(({ text }) => text)
      .join(" ");
    return sharesWords(claim, said) &&
      !findUnsupported(claim, `${said} ${title}`) &&
      (!isNegated(claim) || isNegated(said))
      ? []
      : [`Claim ${index + 1} is not stated in full.`];
  });
  return [...faults, ...dropped];
}

/** Why a model's sentence may not be published on the strength of what it cites; null when it may. */
export function findSentenceFault(text: string, cited: readonly string[], title: string): string | null {
  const support = cited.join(" ");
  if (cited.length === 0) return `"${text}" does not cite claims by their numbers.`;
  const unsupported = findUnsupported(text, `${support} ${title}`);
  if (unsupported) return `"${text}" has ${unsupported}, which its claims do not.`;
  if (isNegated(text) && !isNegated(support)) return `"${text}" adds a negation.`;
  if (!isNegated(text) && cited.every((claim) => isNegated(claim))) return `"${text}" drops a negation.`;
  return sharesWords(text, `${support} ${title}`) ? null : `"${text}" says something other than its claims.`;
}

function sharesWords(text: string, other: string): boolean {
  const known = new Set(contentWords(other));
  const words = contentWords(text);
  return other !== "" && text.trim() !== "" && words.filter((word) => known.has(word)).length >= words.length / 3;
}
