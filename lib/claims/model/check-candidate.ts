import { isPresent } from "@/lib/base/collections";
import { findUnsupported } from "@/lib/base/find-unsupported";
import { hasName, wordsOf } from "@/lib/base/words";
import type { Person } from "@/lib/documents/paragraph";
import { dayOf } from "@/lib/documents/said";
import { type Candidate, listCited, type NumberedSentence, type SourceContext } from "../candidate";
import { withoutDays } from "./fill-days";

/** A name with a number in it, such as "G2" or "Devnet-3". */
const NUMBERED_NAME = /(?<![\p{L}\d])\p{Script=Latin}+-?\d+\p{Script=Latin}*(?![.,]?\d)/gu;

/** All that a compiler was shown of a source, in which a name may have stood. */
export function describeSetting(sentences: readonly NumberedSentence[], source: SourceContext, before = ""): string {
  const around = new Set(sentences.flatMap(({ paragraph }) => [...paragraph.headings, paragraph.speaker]));
  return [source.title, source.author, ...source.people, before, ...around, ...sentences.map(({ text }) => text)].join(
    "\n",
  );
}

/** Within words, since names take endings in many languages and handles run them together. */
export function isNamedIn(setting: string, name: string): boolean {
  const folded = setting.normalize("NFKC").toLowerCase();
  return wordsOf(name).length > 0 && wordsOf(name).every((word) => folded.includes(word));
}

/**
 * A function that says why a candidate cannot be believed, or null. It checks only what is mechanical: the range,
 * and numbers, addresses and people's names. What the words mean is for later stages, which see the quote.
 */
export function faultFinder(
  sentences: readonly NumberedSentence[],
  source: SourceContext,
  people: readonly Person[] = [],
  setting = describeSetting(sentences, source),
): (candidate: Candidate) => string | null {
  const strangers = people.map(({ name }) => name).filter((name) => !isNamedIn(setting, name));
  const numbered = new Set(setting.toLowerCase().match(NUMBERED_NAME));
  return (candidate) => {
    const { text, value, due, rationale, owner, subject } = candidate;
    const cited = listCited(candidate, sentences);
    if (!text) return "it says nothing";
    if (candidate.sentences.length === 0) return "it cites no sentence";
    if (cited.length < new Set(candidate.sentences).size) return "it cites a sentence that is not there";
    const said = withoutDays([text, value, due, rationale].filter(isPresent).join(" \n"));
    const stranger = owner && !isNamedIn(setting, owner) ? owner : strangers.find((name) => hasName(said, name));
    if (stranger) return `the source does not name ${stranger}`;
    const around = cited.flatMap(({ paragraph }) => [...paragraph.headings, paragraph.speaker]);
    // "It" may be replaced by a name, number and all, from anywhere in the passage.
    const figures = said.replace(NUMBERED_NAME, (name) => (numbered.has(name.toLowerCase()) ? "" : name));
    const label = subject && !findUnsupported(subject.name, setting) ? subject.name : "";
    const days = new Set(cited.map(({ paragraph }) => dayOf(paragraph.said, source.date)));
    const support = [...cited.map((one) => one.text), source.title, ...days, label, ...new Set(around)];
    const unsupported = findUnsupported(figures, support.join(" \n"));
    return unsupported && `its evidence does not have ${unsupported}`;
  };
}
