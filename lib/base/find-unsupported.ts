import { numbersOf, singular, wordsOf } from "./words";

const ADDRESS = /(?:https?:\/\/|www\.)[^\s<>"`]*[^\s<>"`.,;:!?)]/gi;
/** A capitalised word that does not open its sentence. */
const NAME = /(?<=[\p{L}\d,] )\p{Lu}\S*/gu;

export function vocabularyOf(text: string): ReadonlySet<string> {
  return new Set(wordsOf(text).map(singular));
}

/**
 * The first address, number or name in `text` that `support` does not have, described; null when there
 * is none. A name may also come from the words in `around`.
 */
export function findUnsupported(text: string, support: string, around?: ReadonlySet<string>): string | null {
  const address = text.match(ADDRESS)?.find((found) => !support.includes(found));
  if (address) return `the address ${address}`;
  const numbers = new Set(numbersOf(support));
  const number = numbersOf(text).find((found) => !numbers.has(found));
  if (number) return `the number ${number}`;
  const words = vocabularyOf(support);
  const isKnown = (word = ""): boolean => words.has(singular(word)) || around?.has(singular(word)) === true;
  const name = text.match(NAME)?.find((found) => !isKnown(wordsOf(found)[0]));
  return name ? `the name ${name.replace(/\p{P}+$/u, "")}` : null;
}
