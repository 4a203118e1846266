import { joinNeighbours } from "../accepted";
import type { Candidate, NumberedSentence } from "../candidate";

/**
 * The words of its sentences that are a claim's own evidence, if not all are. Opening sentences that gave another claim
 * are cited only to say who "he" is. A `part` narrows its own sentence, and the sentences beside that one stay.
 */
export function findOwnWords(
  { kind, part }: Candidate,
  cited: readonly NumberedSentence[],
  claimed: ReadonlySet<number>,
): string | undefined {
  const hasPart = ({ text }: NumberedSentence): boolean => part !== undefined && part !== "" && text.includes(part);
  const isOwn = (one: NumberedSentence): boolean => !claimed.has(one.number) || one === cited.at(-1) || hasPart(one);
  const own = kind === "list" ? cited : cited.slice(cited.findIndex(isOwn));
  const spans = joinNeighbours(own);
  const sentence = own.find(hasPart)?.text;
  const whole = part && spans.find(({ excerpt }) => excerpt.includes(part))?.excerpt;
  if (!sentence || !whole) return own.length < cited.length ? spans[0]?.excerpt : undefined;
  const at = whole.indexOf(part);
  return whole.slice(whole.startsWith(sentence) ? at : 0, whole.endsWith(sentence) ? at + part.length : undefined);
}
