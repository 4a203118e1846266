import { findUnsupported } from "@/lib/base/find-unsupported";
import { hasName } from "@/lib/base/words";

/** Up to this, whether a number is right is the verifier's to say: the quote may have it as a word. */
const SPELT = 31;

/** Something that a model's sentence rests on: a claim, or a source's sentence. */
export type Ground = {
  readonly key: string;
  /** As the writer was given it. */
  readonly text: string;
  readonly value?: string;
  /** What the verifier is to know beside its words, such as "replaced on 2024-03-01". */
  readonly state?: string;
  readonly isPast?: boolean;
  /** While it is disputed: the keys of all the sides. */
  readonly sides?: readonly string[];
  readonly personIds: readonly string[];
  readonly quotes: readonly { readonly words: string; readonly date: string | null; readonly under: string }[];
};

export type Sentence<G extends Ground = Ground> = {
  readonly text: string;
  readonly grounds: readonly G[];
  /** If it fails it is left out, and not repaired. */
  readonly isSpare?: boolean;
};

/** What code can tell is wrong with a sentence, whatever a verifier would say; null when it can tell nothing. */
export function findSentenceFault({ text, grounds }: Sentence, about: string): string | null {
  if (grounds.length === 0) return "It cites nothing that it was given.";
  const [past, current] = [grounds.filter(({ isPast }) => isPast), grounds.filter(({ isPast }) => !isPast)];
  if (current.length === 0) return "It rests only on what has been replaced.";
  const gives = ({ value }: Ground): boolean => value !== undefined && hasName(text, value);
  // "CHF 74" gives "74 francs".
  const lacks = (ground: Ground): boolean =>
    ground.value !== undefined &&
    !gives(ground) &&
    (!/\d/.test(ground.value) || findUnsupported(ground.value, text) !== null);
  if (past.some(gives) && current.every(lacks)) return "It gives a replaced value, and not the one that holds.";
  if (grounds.some(({ sides = [] }) => sides.some((side) => !grounds.some(({ key }) => key === side))))
    return "It gives only one side of a dispute.";
  const support = grounds.flatMap(({ text, state, quotes }) => [text, state, ...quotes.flatMap(Object.values)]);
  const unsupported = findUnsupported(text, [about, ...support].join(" \n"), SPELT);
  return unsupported && `Its quotes do not have ${unsupported}.`;
}
