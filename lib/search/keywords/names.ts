import { unique } from "@/lib/base/collections";
import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { findWords, singular, wordsOf } from "@/lib/base/words";
import { fold } from "./analyse";

const WORD = "[\\p{Lu}][\\p{L}\\p{M}\\d'’-]*\\.?";
const NAME = new RegExp(
  `(?<![\\p{L}\\d])${WORD}(?:(?<!\\p{L}{3}\\.) (?:(?:of|the|de|la|da|di|del|von|van|der|bin|ibn|al) ){0,2}${WORD})*`,
  "gu",
);
const LONGEST = 8;
/** How far into a text the name that it opens with may start. */
const OPENING = 24;

/** Equal for the spellings of one name. Empty for what is no name. */
export function keyOfName(name: string): string {
  const words = wordsOf(name.replace(/['’]s\b/g, "")).map(fold);
  while (FUNCTION_WORDS.has(singular(words[0] ?? "")) || words[0] === "project") words.shift();
  return words.join(" ");
}

/** The runs of capitalised words in a text. */
export function listNames(text: string): string[] {
  return unique([...text.matchAll(NAME)].map(([name]) => keyOfName(name))).filter((key) => key.length > 2);
}

/** A title or heading as others would refer to it: also without what brackets or a comma add. */
export function namesOfTitle(title: string): string[] {
  return unique([title, title.replace(/ ?\(.*/, ""), title.replace(/ ?[(,:].*/, "")].map(keyOfName)).filter(Boolean);
}

/** The name that a text opens with, which it is mostly about. A person's is also given without their middle names. */
export function namesOfOpening(text: string): string[] {
  const [defined = ""] = /^\P{Ll}[^(,.]{1,60}?(?= ?\(|, | (?:is|was|are|were) )/u.exec(text) ?? [];
  const [first] = text.slice(0, 200).matchAll(NAME);
  const full = first && first.index < OPENING ? keyOfName(first[0]) : "";
  const words = full.split(" ");
  const shorter =
    words.length > 2 && words.length < 6 ? [`${words[0]} ${words.at(-1)}`, words.slice(-2).join(" ")] : [];
  return unique([keyOfName(defined), full, ...shorter]).filter((key) => key.length > 2);
}

export type Stretch = { readonly key: string; readonly from: number; readonly to: number };

/** Every stretch of a text that could be a name that the index knows, by its words' positions. */
export function listStretches(text: string, anyCase = false): Stretch[] {
  const words = findWords(text.replace(/['’]s\b/g, "  "));
  const keys = words.map(({ word }) => fold(word));
  const isCapital = (at: number): boolean => anyCase || /\P{Ll}/u.test(text.charAt(words[at]?.start ?? 0));
  return keys.flatMap((first, from) => {
    if (!isCapital(from) || FUNCTION_WORDS.has(singular(first))) return [];
    const ends = keys.slice(from, from + LONGEST).map((_, length) => from + length + 1);
    return ends
      .filter((to) => isCapital(to - 1) || to - from < 4)
      .map((to) => ({ key: keys.slice(from, to).join(" "), from, to }));
  });
}

/** Those that lie inside no other. */
export function keepLongest(stretches: readonly Stretch[]): Stretch[] {
  return stretches.filter(
    (one) => !stretches.some((other) => other !== one && other.from <= one.from && one.to <= other.to),
  );
}
