import { isPresent } from "@/lib/base/collections";
import { findUnsupported, vocabularyOf } from "@/lib/base/find-unsupported";
import { contentWords } from "@/lib/base/note-words";
import { isNegated } from "@/lib/base/words";
import type { Candidate, NumberedSentence, SourceContext } from "./candidate";

/** A function that says why a candidate from this chunk cannot be believed, or null when its evidence bears it out. */
export function faultFinder(
  sentences: readonly NumberedSentence[],
  source: SourceContext,
): (candidate: Candidate) => string | null {
  const headings = new Set(sentences.flatMap(({ paragraph }) => paragraph.headings));
  // A pronoun may be replaced by a name from anywhere in the chunk.
  const known = vocabularyOf(
    [source.title, ...source.people, ...headings, ...sentences.map(({ text }) => text)].join(" "),
  );

  return (candidate) => {
    const { text, items = [], value, due, rationale, owner, subject } = candidate;
    const cited = candidate.sentences.map((number) => sentences[number - 1]).filter(isPresent);
    if (!text) return "it says nothing";
    if (candidate.sentences.length === 0) return "it cites no sentence";
    if (cited.length < candidate.sentences.length) return "it cites a sentence that is not there";
    const stranger = [owner, value, subject?.name].find(
      (name) => name && contentWords(name).some((word) => !known.has(word)),
    );
    if (stranger) return `the passage does not mention ${stranger}`;

    const evidence = cited.map((sentence) => sentence.text).join(" ");
    const said = [text, ...items, value, due, rationale].filter(isPresent).join(". ");
    if (said === evidence) return null;
    const around = cited.flatMap(({ paragraph }) => [...paragraph.headings, paragraph.speaker]);
    const support = [evidence, source.title, ...new Set(around)].join(" ");
    const unsupported = findUnsupported(said, support, known);
    if (unsupported) return `its evidence does not have ${unsupported}`;
    const grounded = vocabularyOf(support);
    const words = contentWords(items.length > 0 ? items.join(" ") : said);
    if (words.filter((word) => grounded.has(word)).length < words.length / 4)
      return "its evidence is about something else";
    // The first clause of a sentence, word for word, stands whatever the next one denies.
    const isOpening = evidence.startsWith(`${text.slice(0, -1)} and `);
    return items.length > 0 || isOpening || agreesInNegation(said, cited)
      ? null
      : "it and its evidence disagree about a negation";
  };
}

/** A claim may not add a negation, nor drop one from the clause that it is closest to. */
function agreesInNegation(said: string, cited: readonly NumberedSentence[]): boolean {
  const clauses = cited.flatMap((sentence) => sentence.text.split(/[,;:] | (?:because|but|so|since|although) /));
  if (isNegated(said)) return clauses.some(isNegated);
  const words = new Set(contentWords(said));
  const overlap = (clause: string): number => contentWords(clause).filter((word) => words.has(word)).length;
  return !isNegated(clauses.reduce((best, clause) => (overlap(clause) > overlap(best) ? clause : best)));
}
