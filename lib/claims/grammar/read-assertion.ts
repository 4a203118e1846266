import { isLayoutWord } from "@/lib/base/note-words";
import { remember } from "@/lib/base/remember";
import { wordsOf } from "@/lib/base/words";
import type { Assertion } from "./assertion";
import { mayGiveValue } from "./may-give-value";
import { flatten, isDefinite, takePredicate } from "./noun-phrase";
import { type Clause, findVerb, parseClause, splitPhrases } from "./parse-clause";
import { readChange } from "./read-change";
import { readHolder } from "./read-holder";
import { readState } from "./read-state";
import { readTerms, type Term } from "./terms";
import { isBygone, isDenied, isUnsure, trimClause } from "./trim-clause";
import { CHANGE_VERBS, REPORTS } from "./verbs";

const MAX_LENGTH = 260;
const MAX_WORDS = 24;
const MAX_ABOUT = 7;
const FIELD = /^([\p{L}\d][^:=—–]{0,50}?)(?::| =| [—–-]) (.+)$/u;
const NOT_A_FIELD =
  /^(?:idea|option|alternative|question|q|a|concern|risk|example|before|was|old|estimate|forecast|quote|action|todo|draft|note-?taker|notes|minutes|scribe|timestamp|side note|meeting date|today|tomorrow|facilitator|moderator)\b|^\d+\. /i;

/** What a clause or a "Label: value" line asserts, or null when it asserts no value for certain. */
export const readAssertion: (text: string) => Assertion | null = remember(findAssertion);

function findAssertion(text: string): Assertion | null {
  if (text.length > MAX_LENGTH || !mayGiveValue(text) || isUnsure(text)) return null;
  const [, label, field] = FIELD.exec(text) ?? [];
  const isField = label && field && wordsOf(label).length <= 6 && !/\b(?:is|are|was|has|have|will|we)\b/i.test(label);
  if (isField && NOT_A_FIELD.test(label)) return null;
  const found = isField ? readField(label, field) : readClause(text);
  return found && found.about.length <= MAX_ABOUT ? found : null;
}

export function readField(label: string, field: string): Assertion | null {
  const [, before, after] = /^(.+?) ?(?:→|->|=>) ?(.+)$/.exec(field) ?? [];
  const name = label.replace(/ \(([^()]+)\)$/, " for $1");
  const isRemark =
    wordsOf(name).every(isLayoutWord) || /\b(?:news|notes?|reminder|correction|change|heads.up|fyi)\b/i.test(name);
  // Whatever follows "Status:" is the status, however it is worded.
  const named = takePredicate(flatten(readTerms(name)), ["label"]);
  if (named.predicate?.name === "status" && !after) {
    const { core, change } = trimClause(field.replace(/^now /i, ""));
    if (wordsOf(core).length > 3 || /^no /i.test(core)) return null;
    return { ...named, values: [[...readTerms(core)]], change: change || /^now /i.test(field), one: true };
  }
  const own = before && after ? null : readClause(field);
  if (own)
    return isRemark
      ? { ...own, change: own.change || /correction|change/i.test(name) }
      : { ...own, about: withLabel(readTerms(name), own.about) };
  const value = before && after ? `${after} instead of ${before}` : field;
  const opening = /^(?:now )?(\w+ed|cut|due)\b(?: \w+)? (?:to|from|until|for|on|by|at) /i.exec(value)?.[1];
  return readClause(
    `${name} is ${opening ? value.replace(opening, opening.toLowerCase()) : value}`,
    !opening ? name.length : undefined,
  );
}

function withLabel(label: readonly Term[], about: readonly Term[]): Term[] {
  return [
    ...flatten(label).filter(
      ({ lower }) => !about.some((term) => term.lower === lower) && !/^(?:update|notes?)$/.test(lower),
    ),
    ...about,
  ];
}

/** With `labelLength`, the text is a field made into a sentence, and its label is the subject whatever it looks like. */
function readClause(text: string, labelLength?: number): Assertion | null {
  const { core, was, effective, change } = trimClause(text);
  if (isDenied(core) || isBygone(core)) return null;
  if (core.split(" ").length > MAX_WORDS || /\b(?:that|what|who|how|there|you)\b/i.test(core)) return null;
  const terms = readTerms(core);
  const clause = parseClause(terms);
  if (
    !clause ||
    REPORTS.has(clause.verb) ||
    clause.adverbs.some((word) => /^(?:also|too)$/.test(word) && !CHANGE_VERBS.has(clause.verb) && !isAddition(clause))
  )
    return null;
  if (
    labelLength !== undefined &&
    (clause.verb !== "be" || findVerb(clause.phrases.flatMap((phrase) => phrase.terms)) > 3)
  )
    return null;
  const isHearsay = clause.subject.some(
    ({ pos, lemma, lower }, at) =>
      at > 0 &&
      pos === "VERB" &&
      REPORTS.has(lemma) &&
      !/ing$/.test(lower) &&
      at < clause.subject.length - 1 &&
      clause.subject[at - 1]?.pos !== "DET",
  );
  if (isHearsay) return null;
  const joined = joinRanges(clause);
  const found = (labelLength === undefined ? readHolder(joined) : null) ?? readChange(joined) ?? readState(joined);
  if (
    !found ||
    (/^an?$/.test(clause.subject[0]?.lower ?? "") &&
      /^(?:second|third|new|separate)$/.test(clause.subject[1]?.lower ?? ""))
  )
    return null;
  if (clause.adverbs.includes("no-longer")) return { ...found, values: [], was: found.values[0], change: true };
  const named = was ? splitPhrases(readTerms(`of ${was}`))[0]?.terms : undefined;
  const old = found.was ?? (named && isDefinite(named) ? named : undefined);
  const isAdded = clause.adverbs.includes("also") && !found.change;
  const isNew = found.change || old !== undefined || (change && !found.joins);
  return {
    ...found,
    was: old,
    effective,
    change: isNew && !isAdded && !(clause.adverbs.includes("also") && !CHANGE_VERBS.has(clause.verb)),
  };
}

/** "Heron also uses Redis" adds to a predicate that holds many values. With any other, "also" says it is not the one value. */
function isAddition(clause: Clause): boolean {
  return readState(clause)?.predicate?.holdsOne === false;
}

/** "From 9am to 5pm" is one value, unless the verb is one of change. */
function joinRanges(clause: Clause): Clause {
  if (CHANGE_VERBS.has(clause.verb)) return clause;
  const phrases = clause.phrases.flatMap((phrase, at, all) => {
    const endsRange = (index: number): boolean =>
      /^(?:to|until|till)$/.test(all[index]?.prep ?? "") &&
      /^(?:time|date)$/.test(all[index]?.terms[0]?.type ?? "") &&
      all[index - 1]?.terms[0]?.type === all[index]?.terms[0]?.type;
    if (endsRange(at)) return [];
    return endsRange(at + 1) ? [{ prep: "at", terms: [...phrase.terms, ...(all[at + 1]?.terms ?? [])] }] : [phrase];
  });
  return { ...clause, phrases };
}
