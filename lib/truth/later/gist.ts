import { unique } from "@/lib/base/collections";
import { contentWords, EVERYDAY_STEMS, isLayoutWord } from "@/lib/base/note-words";
import { stem, wordSet, wordsOf } from "@/lib/base/words";
import type { ClaimKind } from "@/lib/claims/candidate";
import { dateKey } from "@/lib/claims/values/calendar";
import { findValues } from "@/lib/claims/values/find-values";
import type { Wording } from "@/lib/claims/wording";

/**
 * What a statement is like, as bits. It has a `name` that is nobody's on its roster, is a decision or an open task
 * (`firm`), says how things are or will be (`state`), `opens` its paragraph, is an unticked box (`todo`), or is in a `reference`.
 */
export const TRAITS = {
  date: 1,
  amount: 2,
  name: 4,
  firm: 8,
  state: 16,
  opens: 32,
  change: 64,
  hedge: 128,
  todo: 256,
  reference: 512,
} as const;

/** What is compared of a dated statement. The first `own` of its words are its own, and the rest those around it. */
export type Gist<Word = number> = {
  readonly claimId: string;
  readonly day: string;
  readonly words: Word[];
  readonly own: number;
  readonly traits: number;
  /** Its dates and amounts, as one word. */
  readonly figures: Word;
};

const WORDS = { least: 2, most: 40, around: 24 };
export const CHANGE =
  /\b(?:now|instead|no longer|any ?more|after all|finally|since|from (?:today|next|the)|as of|starting|moved?|moving|changed?|switch\w*|replac\w+|cancel\w+|dropp\w+|done|finished|tak\w+ over|new)\b/i;
const STATE = /\b(?:is|are|will|must|costs?|going to|stays?|remains?)\b|['’]ll\b/;
const HEDGE = /\?|\b(?:maybe|might|perhaps|probably|could|would|if|whether|suggest\w*|propos\w+|wonder\w*)\b/i;
const NAME = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;

const MONTHS = wordSet("january february march april june july august september october november december");

function stemsOf(text: string): string[] {
  return unique(
    contentWords(text).flatMap((word) => (word.length < 3 || /^\d/.test(word) || MONTHS.has(word) ? [] : stem(word))),
  ).filter((word) => !EVERYDAY_STEMS.has(word));
}

/** Null for what is not one statement in a source's own words. `before` are the sentences before it in its paragraph, and `people` its source's. */
export function findGist(
  claimId: string,
  kind: ClaimKind,
  day: string,
  wording: Wording,
  { before = "", people = [] }: { before?: string; people?: readonly string[] } = {},
): Gist<string> | null {
  const { text, passage, section, repeated, progress, minuted } = wording;
  const [line, second] = passage?.lines ?? [];
  if (
    !line ||
    repeated ||
    kind === "list" ||
    text.endsWith(":") ||
    (kind === "fact" && (line.code || line.picture || line.cells || line.quoted || text.endsWith("?")))
  )
    return null;
  const own = stemsOf(text.replace(/https?:\S+/g, ""));
  if (own.length < WORDS.least || own.length > WORDS.most || (second && kind === "fact" && line.depth)) return null;
  const title = contentWords(section ?? passage?.headings.at(-1) ?? "").filter((word) => !isLayoutWord(word));
  const around = stemsOf(`${title.join(" ")} ${before}`).filter((word) => !own.includes(word));
  const values = findValues(text);
  // A line that gives its own source's date only introduces it.
  if (values.some(({ type, at, end }) => type === "date" && dateKey(text.slice(at, end), null) === day)) return null;
  const types = values.map(({ type }) => type);
  const names = new Set(people.flatMap(wordsOf));
  const isOtherName = (word: string): boolean => !names.has(word) && !MONTHS.has(word) && !word.endsWith("day");
  const has: Record<keyof typeof TRAITS, boolean> = {
    date: types.some((type) => type !== "amount" && type !== "literal"),
    amount: types.includes("amount"),
    name: (text.match(NAME) ?? []).some((word) => isOtherName(word.toLowerCase())),
    firm: kind === "decision" || progress === "open",
    state: STATE.test(text),
    opens: line.opens !== undefined,
    change: CHANGE.test(text),
    hedge: HEDGE.test(text),
    todo: line.ticked === false,
    reference: !minuted,
  };
  const traits = Object.entries(TRAITS).reduce(
    (all, [trait, bit]) => all + (has[trait as keyof typeof TRAITS] ? bit : 0),
    0,
  );
  const nameStems = new Set([...names].map(stem));
  const [telling = [], near = []] = [own, around].map((words) => words.filter((word) => !nameStems.has(word)));
  const figures = values.map(({ at, end }) => text.slice(at, end)).join();
  return { claimId, day, words: [...telling, ...near.slice(0, WORDS.around)], own: telling.length, traits, figures };
}
