import { compareText, groupBy, unique } from "@/lib/base/collections";
import { findWords, nameKey, singular, wordsOf } from "@/lib/base/words";
import { type Content, linkedIdsOf, type Statement, statementsOf } from "./content";

export type Target = { readonly id: string; readonly title: string; readonly names?: string[] };
export type Mention<T> = { readonly target: T; readonly start: number; readonly end: number };

/** Shorter than this, a one-word title is mentioned only in its own capitals: "Go", but not "go". */
const SAFE_WORD = 6;
/** Longer "words" are hashes or data, and too long for an index. */
const MAX_WORD = 60;

export function titleWords(title: string): string[] {
  return nameKey(title).split(" ");
}

export const namesOf = ({ title, names = [] }: Target): string[] => [title, ...names];

export function textsOf({ label, text, reason, layout }: Statement): string[] {
  return layout?.code || layout?.picture ? [] : [label ?? "", text, reason ?? ""];
}

/** With the entities that it links to, so that it is found when one of those gets a page. */
export function listWords(content: Content): string[] {
  const words = unique(wordsOf(statementsOf(content).flatMap(textsOf).join(" ")));
  return unique([...words.filter(({ length }) => length <= MAX_WORD).map(singular), ...linkedIdsOf(content)]);
}

/** A function that finds the targets' titles in a text: the longest at each place, and none inside code. */
export function mentionFinder<T extends Target>(targets: readonly T[]): (text: string) => Mention<T>[] {
  const keyed = targets
    .flatMap((target) => namesOf(target).map((name) => ({ target, name, words: titleWords(name) })))
    .sort(
      (a, b) =>
        b.words.length - a.words.length ||
        Number(b.name === b.target.title) - Number(a.name === a.target.title) ||
        compareText(a.target.id, b.target.id),
    );
  const byFirstWord = groupBy(keyed, ({ words }) => words[0]);
  return (text) => {
    const words = findWords(text.replace(/`[^`]*`/g, (code) => " ".repeat(code.length)));
    const keys = words.map(({ word }) => singular(word));
    const mentions: Mention<T>[] = [];
    for (const [at, { start }] of words.entries()) {
      if (start < (mentions.at(-1)?.end ?? 0)) continue;
      for (const { target, name, words: wanted } of byFirstWord.get(keys[at]) ?? []) {
        if (!wanted.every((word, offset) => keys[at + offset] === word)) continue;
        const end = words[at + wanted.length - 1]?.end ?? start;
        const written = text.slice(start, end);
        const isDoubtful = /[.,;:] /.test(written) || (wanted.length === 1 && written.length < SAFE_WORD);
        const isPartOfWord = /^[-#]\w/.test(text.slice(end, end + 2)) || /[-/]/.test(text[start - 1] ?? "");
        if (written.includes("`") || isPartOfWord || (isDoubtful && !name.includes(written))) continue;
        mentions.push({ target, start, end });
        break;
      }
    }
    return mentions;
  };
}
