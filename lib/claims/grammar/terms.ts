import { isDictionaryWord, tagInPlace } from "@/lib/base/english";
import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { remember } from "@/lib/base/remember";
import { singular, wordSet } from "@/lib/base/words";
import { findValues, type ValueType } from "../values/find-values";
import { isUnit } from "../values/quantities";

/** A word, a mark, or a whole value such as "£12 per seat". */
export type Term = {
  readonly text: string;
  readonly lower: string;
  readonly lemma: string;
  readonly pos: string;
  readonly at: number;
  readonly end: number;
  readonly type?: ValueType;
  readonly isName?: boolean;
};

const WORD = /['’](?:s|ve|re|ll)\b|[\p{L}\p{M}\d_]+(?:[-&][\p{L}\p{M}\d]+)*(?:\+\+|#)?|->|\S/gu;
const CONTRACTED: Record<string, string> = { ve: "have", re: "are", ll: "will" };
/** A number after one of these labels something and measures nothing. */
const NUMBERED = wordSet(
  "version room floor level phase tier step stage sprint gate bay line route week year wave unit extension building port lab studio dock suite",
);
const RATE =
  /^(?: ?\/ ?\p{L}+| per \p{L}+| (?:an?|each|every) (?:second|minute|hour|day|night|week|month|quarter|year|head|person|seat|user|mile|unit|kilo|litre)\b| (?:daily|weekly|monthly|annually|yearly)\b| each(?=[.,]|$))+/u;

export const textOf = (terms: readonly Term[]): string =>
  terms.map(({ text, at }, index) => (index > 0 && at !== terms[index - 1]?.end ? ` ${text}` : text)).join("");

/** Several rules look at each sentence, and tagging is the slow part. */
export const readTerms: (sentence: string) => readonly Term[] = remember(findTerms);

function findTerms(sentence: string): Term[] {
  const tokens = tagInPlace(sentence);
  const values = findValues(sentence);
  const terms: Term[] = [];
  for (const { 0: word, index: at } of sentence.matchAll(WORD)) {
    const last = terms.at(-1);
    if (last && at < last.end) continue;
    // "A 30-day trial" has its value as an adjective.
    const value = values.find((span) => span.at === at);
    const end = Math.max(value?.end ?? 0, at + word.length);
    const text = sentence.slice(at, end);
    const isValue = value && (end === value.end || isUnit(text.slice(value.end - at + 1)));
    const token = tokens.find((one) => one.at === at && one.text === text);
    const lower = (/^['’]/.test(text) && CONTRACTED[text.slice(1)]) || text.toLowerCase().replace("’", "'");
    const pos = isValue ? "NUM" : (token?.pos ?? (/^[\p{L}\d]/u.test(text) ? "NOUN" : "PUNCT"));
    const term = { text, lower, lemma: token?.lemma.toLowerCase() ?? lower, pos, at, end };
    terms.push(
      isValue ? { ...term, type: value.type } : { ...term, isName: isNameWord(text, !last || last.text === ":") },
    );
  }
  return joinAmounts(markNames(terms), sentence);
}

function isNameWord(text: string, opens: boolean): boolean {
  if (!/\p{Lu}|^\p{L}.*\d/u.test(text) || text === "I") return false;
  const lower = text.toLowerCase();
  const isKnown = lower.split("-").every((part) => isDictionaryWord(part) || isDictionaryWord(singular(part)));
  return !opens || /.\p{Lu}|\d/u.test(text) || !isKnown;
}

/** The first word is a name when one follows it closely, and a number is when it only labels something. */
function markNames(terms: readonly Term[]): Term[] {
  return terms.map((term, index) => {
    const [before, after] = [terms[index - 1], terms[index + 1]];
    const opensName = index === 0 && after?.isName && term.pos === "PROPN" && !FUNCTION_WORDS.has(singular(term.lower));
    const isBare = (term.type === "amount" || term.type === "literal") && /^\d+(?:\.\d+)*[A-Z]?$/.test(term.text);
    const isLabel =
      isBare &&
      ((before?.isName && !isUnit(after?.text ?? "")) ||
        (NUMBERED.has(before?.lower ?? "") && before?.lower !== "week") ||
        (after?.isName && /^\p{Lu}\p{Ll}/u.test(after.text)));
    if (opensName || isLabel) return { ...term, type: undefined, pos: "PROPN", isName: true };
    // "The weekly sync" and "the March intake" say which one is meant.
    const isModifier =
      /^(?:every|date|day)$/.test(term.type ?? "") &&
      /^(?:NOUN|PROPN|ADJ)$/.test(after?.pos ?? "") &&
      !/^(?:next|last)$/.test(after?.lower ?? "");
    return isModifier ? { ...term, type: undefined, pos: "ADJ", isName: term.type !== "every" } : term;
  });
}

function joinAmounts(terms: readonly Term[], sentence: string): Term[] {
  const joined: Term[] = [];
  for (const [index, term] of terms.entries()) {
    if (term.at < (joined.at(-1)?.end ?? 0)) continue;
    if (term.type !== "amount") {
      joined.push(term);
      continue;
    }
    const following = terms.slice(index + 1, index + 4);
    const isMeasured = /[\p{Sc}%]|\d\p{L}{2}|-\p{L}|^(?:an?|half) /u.test(term.text) && !/ty-/.test(term.text);
    const stop = following.findIndex(
      (one) =>
        one.type ||
        !(
          isUnit(one.text) ||
          (/^(?:NOUN|ADJ|PROPN)$/.test(one.pos) &&
            !/^(?:per|next|last|more|fewer|extra|additional)$/.test(one.lower)) ||
          /^working$/.test(one.lower)
        ),
    );
    const nouns = isMeasured ? [] : following.slice(0, stop < 0 ? undefined : stop);
    const unit = nouns.findIndex((one) => isUnit(one.text) || (one.pos !== "ADJ" && singular(one.lower) !== one.lower));
    const last = (unit < 0 ? nouns.findLast(({ pos }) => pos !== "ADJ") : nouns[unit]) ?? term;
    const end = last.end + (RATE.exec(sentence.slice(last.end))?.[0].length ?? 0);
    const text = sentence.slice(term.at, end);
    joined.push({ ...term, text, lower: text.toLowerCase(), end });
  }
  return joined;
}
