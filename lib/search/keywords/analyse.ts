import { stemmer } from "stemmer";
import { unique } from "@/lib/base/collections";
import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { remember } from "@/lib/base/remember";
import { findWords, singular } from "@/lib/base/words";

/** A word as it is indexed, with its place. Function words are `weak`: they count only inside a phrase. */
export type Token = { readonly term: string; readonly start: number; readonly end: number; readonly weak: boolean };

const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]$/u;
const LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

/** Without accents, or the vowel marks that Arabic and Hebrew may leave out. */
export function fold(word: string): string {
  return word
    .normalize("NFD")
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "")
    .replace(/[ßæœøłđı]/g, (letter) => LETTERS[letter] ?? letter)
    .normalize("NFC");
}

const termOf = remember((word) => stemmer(fold(word)));

/** Chinese and Japanese have no spaces, so each character is a term, and so is each pair of neighbours. */
export function analyse(text: string): Token[] {
  return findWords(text).flatMap(({ word, start, end }, at, words): Token[] => {
    const next = words[at + 1];
    const own = { term: termOf(word), start, end, weak: word !== "may" && FUNCTION_WORDS.has(singular(word)) };
    const parts = word.includes("_") ? word.split("_").filter(Boolean) : [];
    if (!UNSPACED.test(word) || next?.start !== end || !UNSPACED.test(next.word))
      return [own, ...parts.map((part) => ({ ...own, term: termOf(part) }))];
    return [own, { term: word + next.word, start, end: next.end, weak: false }];
  });
}

export function termsOf(text: string): string[] {
  return analyse(text).flatMap(({ term, weak }) => (weak ? [] : term));
}

/** A query's terms. A character counts alone only where it stands alone, and function words only where there is nothing else. */
export function askedTerms(query: string): string[] {
  const tokens = analyse(query);
  const isInPair = (one: Token): boolean =>
    UNSPACED.test(one.term) &&
    tokens.some((pair) => pair.term.length === 2 && pair.start <= one.start && one.end <= pair.end);
  const strong = tokens.filter((one) => !one.weak && !isInPair(one));
  return unique((strong.length > 0 ? strong : tokens).map(({ term }) => term));
}

/** Terms by which a title's word is found while it is being typed. */
export function prefixesOf(word: string): string[] {
  return Array.from({ length: Math.min(word.length, 12) - 1 }, (_, at) => `^${word.slice(0, at + 2)}`);
}

/** Two words share one of these when they differ by a letter, or by the order of two. */
export function typosOf(word: string): string[] {
  if (word.length < 4 || word.length > 20 || /\d/.test(word)) return [];
  return unique([word, ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1))]).map(
    (variant) => `~${variant}`,
  );
}
