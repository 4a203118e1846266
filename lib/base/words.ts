import { foldForms } from "./scripts";

export type Word = { readonly word: string; readonly start: number; readonly end: number };

// A Chinese or Japanese character is a word of its own; "C++" and "C#" keep their signs.
const UNSPACED = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}";
const RAISED = "⁰¹²³⁴-⁹";
const WORD = new RegExp(
  `[${UNSPACED}]|[${RAISED}]+|(?:(?![${UNSPACED}${RAISED}])[\\p{L}\\p{M}\\p{N}_])+(?:\\+\\+|#(?![\\p{L}\\p{N}]))?`,
  "gu",
);

/** The words of a text, in lower case and one Unicode form, with their places. */
export function findWords(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    word: word.normalize("NFKC").toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

export function wordsOf(text: string): string[] {
  return foldForms(text).toLowerCase().match(WORD) ?? [];
}

/** Folds the regular English plural, so that "traits" and "trait" compare equal. */
export function singular(word: string): string {
  if (!/^[a-z]{2,}s$/.test(word) || /(ss|us|is|as|os)$/.test(word)) return word;
  return word.replace(/ies$/, "y").replace(/(?<=x|ch|sh|ss)es$|(?<!s)s$/, "");
}

/** Equal for the forms of one word, as in "renews", "renewed" and "renewal". It is a key, not a word. */
export function stem(word: string): string {
  if (!/^[a-z]{4,}$/.test(word)) return singular(word);
  return singular(word)
    .replace(
      /(?<=[aeiouy].*)(?<=.{3})(?:ing|(?<!e)ed)$|(?<=.{5})(?:al|er|ment)$|(?<=pay|ship)ment$|(?<=.{4}t)(?<!product)ion$/,
      "",
    )
    .replace(/(?<=.{3})[eyi]$/, "")
    .replace(/(?<=.{2})([^s])\1$/, "$1")
    .replace(/(?<=.{5})er$/, "");
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Equal for two spellings of one name. */
export function nameKey(name: string): string {
  const words = wordsOf(name).map(singular);
  while (words.length > 1 && (words[0] === "the" || words[0] === "project")) words.shift();
  return words.join(" ") || name.trim();
}

/** Whether a text has a name's words, in order and side by side. */
export function hasName(text: string, name: string): boolean {
  return ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(name).join(" ")} `);
}

/** Latin letters lose their marks. Other scripts keep theirs, and come back decomposed. */
export function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/(?<=\p{Script=Latin})\p{M}+/gu, "");
}
