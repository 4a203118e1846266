import { capitalise } from "@/lib/base/format";
import { isAgent, isDefinite, isNamed } from "./noun-phrase";
import { findVerb, lemmaOfVerb, parseClause } from "./parse-clause";
import { readTerms, textOf } from "./terms";

const JOINT = /; (?:and |but )?|,? (?:and|but|while) |, so |: | [—–] /g;

/** "Tickets cost £5" has a subject of its own; "takes about an hour" does not. */
function hasOwnSubject(clause: string): boolean {
  const terms = readTerms(clause);
  const verb = findVerb(terms);
  return (
    verb > 0 &&
    terms.slice(1, verb + 1).every(({ pos, type }) => !type && /^(?:NOUN|PROPN|ADJ|ADV|VERB|AUX)$/.test(pos)) &&
    terms[0]?.pos !== "VERB"
  );
}

/** A compound sentence as sentences that each stand alone, so that retiring one value leaves the others. */
export function splitClauses(sentence: string): string[] {
  if (/[`(]/.test(sentence)) return [sentence];
  for (const { 0: joint, index } of sentence.matchAll(JOINT)) {
    const [left, right] = [sentence.slice(0, index), sentence.slice(index + joint.length)];
    const terms = readTerms(left);
    const verb = findVerb(terms);
    if ((verb < 0 && !(joint === "; " && terms.length < 4)) || (/^[: ]\W/.test(joint) && terms.length < 3)) continue;
    const subject = textOf(parseClause(terms)?.subject ?? []);
    const [first, second] = readTerms(`We ${right}`).slice(1);
    const opening = first?.lower === "now" ? second : first;
    const isVerb =
      /^(?:is|are|has|have|will)$/.test(opening?.lower ?? "") ||
      (lemmaOfVerb(opening) !== null &&
        /(?:s|ed)$/.test(opening?.lower ?? "") &&
        !hasOwnSubject(right) &&
        right.includes(" "));
    const next = isVerb ? `${subject} ${right}` : right;
    if (isVerb || findVerb(readTerms(right)) > 0) return [`${left}.`, ...splitClauses(capitalise(next))];
  }
  return [sentence];
}

/** What "it" can only mean in the next sentence: the one thing, other than a person, that this one is about. */
export function findAntecedent(sentence: string): string | null {
  // "The client asked to move the demo" is about the demo.
  const moved =
    /\b(?:mov|postpon|reschedul|chang|rais|extend|push|revis|renegotiat)(?:e|ed|ing)? (the [\p{L} -]{3,30}?)(?: back| again)?\.$/u.exec(
      sentence,
    )?.[1];
  if (moved) return moved;
  const clause = sentence.length > 160 ? null : parseClause(readTerms(sentence.replace(/[.!]$/, "")));
  if (!clause) return null;
  const { subject, phrases, verb } = clause;
  const object = phrases[0]?.prep === "" && !phrases[0].terms[0]?.type ? phrases[0].terms : undefined;
  const isDoer =
    isAgent(subject) || (/^(?:lead|own|run|manage|review|discuss)$/.test(verb) && isNamed(subject) && !clause.passive);
  const isRival =
    object && verb !== "be" && (/^(?:the|an?)$/.test(object[0]?.lower ?? "") || (isNamed(subject) && isNamed(object)));
  const terms = isDoer
    ? (object ?? (/^(?:talk|speak|look)$/.test(verb) ? phrases[0]?.terms : undefined))
    : isRival
      ? undefined
      : subject;
  return terms && terms.length <= 6 && isDefinite(terms)
    ? textOf(terms).replace(/^(?:The|Our|An?) /, (word) => word.toLowerCase())
    : null;
}
