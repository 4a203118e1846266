import { contentWords } from "@/lib/base/note-words";
import type { Accepted } from "./accepted";

const GROUNDS = /^(?:context|background|problem|motivation|rationale|reason|why|decision drivers)/i;
const CHOICE = /\b(?:we (?:will|shall|should|are)|decided|chose|chosen|must)\b/i;
const NEED =
  /\b(?:need(?:s|ed)?|must|want(?:s|ed)?|requir\w+|because|problems?|difficult|hard|cannot|risks?|slow|expensive|complex\w*|in order to|so that|lack\w*|unable|not|no longer)\b/i;

/**
 * A decision record gives its reasons under a heading of their own. Its main decision takes the one that states
 * a need in the words closest to it, and cites that sentence too.
 */
export function explainDecision(claims: readonly Accepted[]): Accepted[] {
  const title = new Set(contentWords(claims[0]?.subjects.at(-1)?.name ?? ""));
  const centrality = ({ wording: { text } }: Accepted): number =>
    2 * Number(CHOICE.test(text)) + Math.min(contentWords(text).filter((word) => title.has(word)).length, 2);
  const [decision] = claims
    .filter(({ kind, wording }) => kind === "decision" && wording.record?.decides)
    .sort((a, b) => centrality(b) - centrality(a));
  if (!decision || decision.wording.rationale) return [...claims];
  const said = new Set(contentWords(`${decision.wording.text} ${decision.subjects[0]?.name}`));
  const score = ({ wording: { text, section = "" } }: Accepted): number =>
    4 * Number(/^(?:rationale|reason|why)/i.test(section)) +
    3 * Number(NEED.test(text)) +
    Math.min(contentWords(text).filter((word) => said.has(word)).length, 2);
  const [reason] = claims
    .filter(({ kind, wording }) => kind !== "decision" && !wording.link && GROUNDS.test(wording.section ?? ""))
    .sort((a, b) => Number(Boolean(a.wording.items)) - Number(Boolean(b.wording.items)) || score(b) - score(a));
  if (!reason) return [...claims];
  const { text, items } = reason.wording;
  const rationale = items ? `${text} ${items.join("; ")}` : text;
  const explained = {
    ...decision,
    wording: { ...decision.wording, rationale },
    spans: [...decision.spans, ...reason.spans],
  };
  return claims.map((claim) => (claim === decision ? explained : claim));
}
