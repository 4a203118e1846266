import { contentWords, isLayoutWord } from "@/lib/base/note-words";
import { singular, vocabularyOf, wordsOf } from "@/lib/base/words";
import type { Assertion } from "../grammar/assertion";
import { flatten } from "../grammar/noun-phrase";
import { readAssertion } from "../grammar/read-assertion";
import { topicOf } from "../grammar/read-topic";
import { readTerms, type Term, textOf } from "../grammar/terms";
import { partsOf } from "../values/compare-values";
import { nameSlot } from "./name-slot";
import { readStatement } from "./read-statement";
import { findPerson, isTalk, type Reading, type Setting } from "./reading";

const MAX_SUBJECT_WORDS = 5;

/** A sentence that gives something a value. It has a slot only where subject and value are both beyond doubt. */
export function readSlot(text: string, setting: Setting): Reading | null {
  const assertion = setting.supposed ? null : readAssertion(text);
  return assertion && toReading(text, assertion, setting);
}

export function toReading(text: string, given: Assertion, setting: Setting): Reading | null {
  const assertion = { ...given, about: findAbout(given, setting) };
  const { about, predicate, values, effective, one, change } = assertion;
  const topic = topicOf(assertion, setting);
  const [first = []] = values;
  const type = partsOf(topic.value)[0]?.type ?? "name";
  // "We have four minutes left" does not say of what, and nor does a dated line in an agenda.
  const isOffhand =
    (isTalk(setting.paragraph) && /\b(?:[Ww]e|I|[Yy]ou|[Ww]elcome)\b/.test(text) && !change) ||
    (!predicate && type === "name" && /^(?:\p{Ll}|.{0,12}\d.*:)/u.test(text) && !setting.paragraph.cells);
  const isCrisp =
    !isOffhand && (predicate !== undefined || one) && isClearSubject(assertion) && isClearValue(first, assertion);
  // In speech, "the number" and "the other one" mean whatever was last talked about.
  if (
    isTalk(setting.paragraph) &&
    !(isCrisp && (predicate || change) && (type !== "name" || predicate?.range === "person"))
  )
    return null;
  const slot = isCrisp ? nameSlot(assertion, type, setting) : null;
  const words = textOf(first).replace(/^the /i, "");
  const isRange = first.length > 1 && type !== "name";
  const value = isRange
    ? first.map((term) => term.text).join(" to ")
    : [words, ...values.slice(1).map(textOf)].join(", ");
  // The grammar may have reworded the sentence, but a claim's subject and value are always the source's own words.
  const known = vocabularyOf(
    [text, setting.scope, setting.context, setting.antecedent, setting.meetingAbout].join(" "),
  );
  if (!slot || !contentWords(`${value} ${slot.subject?.name}`).every((word) => known.has(word))) {
    const isNews = change && (about.length > 0 || setting.context.trim() !== "");
    const statement = readStatement(text, setting) ?? (isNews ? { kind: "fact" as const, text } : null);
    const isSole = one && (slot !== null || (type !== "name" && about.length > 0));
    return statement && { ...statement, effective, topic: { ...topic, one: isSole || undefined } };
  }
  const isHolder = predicate ? predicate.range === "person" : type === "name" && text.startsWith(words);
  const person = isHolder ? findPerson(words, setting.people) : null;
  return { ...slot, text, holdsOne: one, value: person ?? value, valueIsPerson: person !== null, effective, topic };
}

/** "The budget" is that of the heading's subject; failing that, of whatever was last spoken of. */
function findAbout({ about, noun = [] }: Assertion, { scope, antecedent, meetingAbout }: Setting): Term[] {
  if (about.length > 0 || scope) return about;
  const owner = antecedent ?? meetingAbout;
  return owner ? flatten(readTerms(owner)) : noun;
}

function isClearSubject({ about, predicate }: Assertion): boolean {
  const isNominal = ({ pos, isName, lower }: Term, at: number): boolean =>
    isName === true ||
    /^(?:NOUN|PROPN|NUM|X)$/.test(pos) ||
    (pos === "ADJ" && at < about.length - 1) ||
    (pos === "VERB" && at > 0 && !/ed$/.test(lower)) ||
    (pos === "VERB" && (about.length < 3 || /ing$/.test(lower))) ||
    (/ly$/.test(lower) && pos === "ADJ");
  if (
    about.some(
      ({ text, type }) => /[`#()]/.test(text.replace(/^\p{L}#$/u, "")) && (type !== "literal" || about.length > 2),
    )
  )
    return false;
  const isVague = about.every(({ lower, isName }) => !isName && wordsOf(lower).every(isLayoutWord));
  return (
    about.length <= MAX_SUBJECT_WORDS &&
    about.every(isNominal) &&
    (!isVague || predicate !== undefined || isOccasion(about))
  );
}

/** "Stand-up" and "the review" organise notes, but they also happen at a time and place. */
function isOccasion(about: readonly Term[]): boolean {
  const head = singular(about.at(-1)?.lower ?? "");
  const isPassing = about.some(({ lower }) => /^(?:next|last)$/.test(lower));
  return (
    !isPassing &&
    (/^(?:stand-?up|retro|retrospective|offsite|review|sync|triage|kickoff|report|planning)$/.test(head) ||
      (about.length > 1 && /^(?:meeting|call|session)$/.test(head)))
  );
}

/** "Two purposes" and "the air" are manners of speaking more often than values. */
function isClearValue(terms: readonly Term[], { predicate, about, change }: Assertion): boolean {
  const [first] = terms;
  if (!first || first.text.startsWith("http")) return false;
  if (first.type === "amount")
    return (
      /\d|\b(?:minute|hour|day|week|month|year)s?\b/.test(first.text) ||
      (predicate?.range === "amount" && about.length < 3)
    );
  if (first.type) return first.type !== "literal" || terms.length === 1;
  const words = terms.filter(({ lower }) => !/^(?:the|our|&)$/.test(lower));
  if (words.every(({ text }) => /^[\p{Lu}\d]|^.\p{Lu}/u.test(text)))
    return words.length <= 4 && !words.every(({ lower }) => isLayoutWord(lower) || /^(?:yes|no|sure)$/.test(lower));
  const head = singular(words.at(-1)?.lower ?? "");
  const isPlace =
    /^(?:floor|office|room|hall|region|building|site|branch|team|group|department|centre|center|campus)$/.test(head);
  const isSetting = predicate
    ? /^(?:status|version)$/.test(predicate.name) || (predicate.range === "person" && words.length === 1)
    : words.length === 1;
  return words.length <= 3 && (isPlace || isSetting || (change && predicate?.holdsOne === true));
}
