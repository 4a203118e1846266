import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { singular, wordSet } from "@/lib/base/words";
import { findByNoun, type Range } from "../predicates";
import type { Assertion } from "./assertion";
import { type Phrase, splitPhrases } from "./parse-clause";
import type { Term } from "./terms";

/** Words that add nothing to which thing is meant. */
const PADDING =
  wordSet(`'s ' now currently still worth new current latest revised updated official agreed approved confirmed
  planned scheduled estimated expected recommended overall whole entire every available duties`);
/** As the head of a phrase, these only repeat what its value shows. */
const EMPTY_HEADS = wordSet("number count amount total date time day period window figure");
const VAGUE =
  wordSet(`it this that these those they them he she him her i you there here what which who whom whose something
  anything everything someone anyone one ones thing things some any many few several other others another either such same
  more less fewer extra additional further than and or but when where how why once`);
const AGENTS = wordSet("we i team board committee management company council leadership finance everyone everybody");

export const isPadding = (term: Term): boolean =>
  !term.isName &&
  !term.type &&
  (PADDING.has(term.lower) || FUNCTION_WORDS.has(singular(term.lower)) || !/[\p{L}\d]/u.test(term.text));

/** Whether the words pick out something that a reader can identify, with no clause hidden among them. */
export function isDefinite(terms: readonly Term[]): boolean {
  return terms.every(
    ({ lower, isName, pos, type }) =>
      type ||
      (isName && (lower.length < 4 || !VAGUE.has(lower))) ||
      !(VAGUE.has(lower) || pos === "AUX" || /^[,;:()[\]=<>*|]$/.test(lower)),
  );
}

/** "We" and "the board" act on a thing; they are not what the statement is about. */
export function isAgent(terms: readonly Term[]): boolean {
  const words = terms.filter((term) => !/^(?:the|our)$/.test(term.lower));
  return words.length === 1 && AGENTS.has(words[0]?.lower ?? "");
}

/** A proper name, perhaps with a plain noun: "Ana Okoro", "the Riverside Hotel", "room 4". */
export function isNamed(terms: readonly Term[]): boolean {
  const words = terms.filter((term) => !isPadding(term));
  const plain = words.filter((term) => !term.isName && term.type !== "literal");
  return (
    words.length > plain.length &&
    plain.length <= 2 &&
    words.length <= 5 &&
    !terms.some(({ lower }) => /^(?:an?|'s)$/.test(lower))
  );
}

/** The words of a phrase and of the phrases that qualify it, head last: "rent for the Leeds office" as "Leeds office rent". */
export function flatten(head: readonly Term[], qualifiers: readonly Phrase[] = []): Term[] {
  const phrases = splitPhrases(head);
  // A value splits its phrase, but "the 2025 budget" is one.
  const end = phrases.findIndex(({ prep }, at) => at > 0 && prep !== "");
  const own = phrases.slice(0, end < 0 ? undefined : end);
  const rest = [...phrases.slice(own.length), ...qualifiers].reverse();
  return [...rest, ...own].flatMap(({ terms }) => terms).filter((term) => !isPadding(term));
}

/** Takes the noun that names a default predicate off the end of a phrase. */
export function takePredicate(
  terms: readonly Term[],
  ranges: readonly Range[],
): Pick<Assertion, "about" | "predicate" | "noun"> {
  for (const count of [2, 1]) {
    const last = terms.slice(-count);
    const noun = last.map(({ lower }) => singular(lower)).join(" ");
    const predicate =
      last.length === count
        ? (findByNoun(noun, ranges) ?? findByNoun(last[0]?.lower ?? "", count === 1 ? ranges : []))
        : undefined;
    if (predicate) return { about: terms.slice(0, -count), predicate, noun: last };
  }
  return { about: [...terms] };
}

export function withoutEmptyHead(terms: readonly Term[]): Term[] {
  return EMPTY_HEADS.has(terms.at(-1)?.lower ?? "") ? withoutEmptyHead(terms.slice(0, -1)) : [...terms];
}
