import { foldForms } from "./scripts";

const ADDRESS = /(?:https?:\/\/|www\.)[^\s<>"`]*[^\s<>"`.,;:!?)]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/gi;

/** Digits alone, since "1,200", "1.200" and "1 200" are one number in three countries. */
const digitsOf = (number: string): string => number.replace(/\D/g, "").replace(/^0+(?=\d)/, "");

/**
 * The first address or number in `text` that `support` does not have, described; null when there is none.
 * Numbers up to `spelt` are let through, for a reader who can tell that the support has them as words, unless
 * the support has other digits before the same word.
 */
export function findUnsupported(text: string, support: string, spelt = -1): string | null {
  const address = text.match(ADDRESS)?.find((found) => !support.includes(found));
  if (address) return `the address ${address}`;
  const given = foldForms(support);
  const known = new Set(
    [/\d+/g, /\d+(?:[.,'’]\d+)+/g, /\d+(?: \d{3})+/g].flatMap((form) => (given.match(form) ?? []).map(digitsOf)),
  );
  for (const [, thousands] of given.matchAll(/(\d+(?:\.\d+)?)k\b/gi))
    known.add(`${Math.round(Number(thousands) * 1000)}`);
  const isKnown = (number: string): boolean =>
    known.has(digitsOf(number)) || (Number(number) <= spelt && !isRivalled(number, text, given));
  const number = foldForms(text)
    .match(/\d+(?:[.,'’]\d+)*/g)
    ?.find((found) => !isKnown(found) && !(/\..*\.|,\d\d?$/.test(found) && found.split(/\D/).every(isKnown)));
  return number ? `the number ${number}` : null;
}

/** "19 June", where the support has "12 June". */
function isRivalled(number: string, text: string, support: string): boolean {
  const wordsAfter = (within: string, wanted?: string): string[] =>
    [...within.matchAll(/(\d+)\.? (\p{L}{3,})/gu)].flatMap(([, digits, word = ""]) =>
      digits === (wanted ?? digits) ? word : [],
    );
  const theirs = wordsAfter(support);
  return wordsAfter(text, number).some((word) => theirs.includes(word));
}
