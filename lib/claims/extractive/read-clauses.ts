import { capitalise } from "@/lib/base/format";
import { looksLikeName } from "@/lib/documents/find-people";
import { mayGiveValue } from "../grammar/may-give-value";
import { findAntecedent, splitClauses } from "../grammar/split-clauses";
import { isUnsure } from "../grammar/trim-clause";
import { readSlot } from "./read-slot";
import { isTalk, type Reading, type Setting } from "./reading";
import { pointsBack } from "./sentence-tests";

const IT =
  /^(?:It|They)(?= |['’]s )|(?<=\b(?:leads|owns|runs|manages|moved|moving|raised|pushed|cut|changed|extended) )it\b/;
/** "It is clear that…" and "it takes a week to…" point at nothing. */
const EMPTY_IT = /^It\b.*\b(?:that|to \p{Ll}+ (?:the|an?)|turns out|seems|looks like)\b/u;

/** The values that a sentence gives, each as a claim of its own, with any other clause as a plain fact. None if it gives no value. */
export function readValues(sentence: string, setting: Setting): Reading[] {
  if (sentence.length > 320 || !mayGiveValue(sentence) || isUnsure(sentence)) return [];
  // Of all that is said aloud, only a short remark can be trusted with a slot.
  if (isTalk(setting.paragraph) && sentence.length > 120) return [];
  const clauses =
    isTalk(setting.paragraph) || /\b(?:said|says|claim\w*|thinks?|told|that)\b/.test(sentence)
      ? [sentence]
      : splitClauses(sentence);
  let { antecedent, context } = setting;
  const readings = clauses.map((clause): Reading => {
    const text = resolvePronoun(clause, antecedent);
    const reading = readSlot(text, { ...setting, antecedent, context });
    if (clauses.length > 1) [antecedent, context] = [findAntecedent(text), `${text} ${context}`];
    return reading ?? { kind: "fact", text, ...(setting.supposed && { topic: null }) };
  });
  if (!readings.some(({ topic, predicate }) => topic && (predicate || topic.change || clauses.length === 1))) return [];
  const kept: Reading[] = [];
  for (const reading of readings) {
    // A clause that cannot stand alone stays with the one before it.
    const last = !reading.topic && pointsBack(reading.text) ? kept.pop() : undefined;
    kept.push(last ? { ...last, text: `${last.text} ${reading.text}` } : reading);
  }
  return kept;
}

export function resolvePronoun(text: string, antecedent: string | null): string {
  if (antecedent && /^(?:She|He) /.test(text) && looksLikeName(antecedent)) return text.replace(/^\w+/, antecedent);
  if (!antecedent || EMPTY_IT.test(text) || (text.startsWith("They") && !antecedent.endsWith("s"))) return text;
  return capitalise(
    text
      .replace(/^It['’]s (?=been)/, "It has ")
      .replace(/^It['’]s /, "It is ")
      .replace(IT, () => antecedent),
  );
}
