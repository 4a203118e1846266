import { findWords } from "@/lib/base/words";
import { type Finding, hasEnded, wordingOf } from "../finding";
import { type Question, readQuestion } from "../question/read-question";
import { readTerms, type Term, Words } from "../question/terms";
import { findNewNames } from "./gives-wanted";
import { namesSlot, weighFindings } from "./weigh-findings";

/** A question with one of its descriptions replaced by the name that `finding` gives it. */
export type Bridge = { readonly finding: Finding; readonly question: Question };

type Description = { readonly start: number; readonly end: number; readonly head: string; readonly isClause: boolean };

const DESCRIBED =
  /\bthe (?=((?:[\p{L}-]+ ){1,2}?)(that|which|who|where|of|for|behind|at|\p{Ll}+(?:ed|ing)|\p{Lu}\S*) )/gu;
const POSSESSED = /(?:\bthe (?:\p{Ll}+ )?\p{Ll}+|(?<= )\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}\d-]*)*)['’]s (\p{Ll}+)/gu;
const LONGEST = 14;

/** Stretches that may stand for a name, as "the owner of billing" does: the innermost first, each at its longest first. */
function listDescriptions(text: string): Description[] {
  const ends = findWords(text).map(({ end }) => end);
  const described = [...text.matchAll(DESCRIBED)]
    .reverse()
    .flatMap(({ 0: article, 1: head = "", 2: joint = "", index }) => {
      const after = index + article.length + head.length + joint.length;
      const stops = ends.filter((end) => end > after).slice(0, LONGEST);
      return stops.reverse().map((end) => ({ start: index, end, head, isClause: !/^(?:of|for|behind)$/.test(joint) }));
    });
  const possessed = [...text.matchAll(POSSESSED)].map(({ 0: whole, 1: head = "", index }) => ({
    ...{ start: index, end: index + whole.length },
    ...{ head, isClause: false },
  }));
  return [...possessed, ...described];
}

/** Only a description in the question's own grammar is followed. Any two claims share some name, and that proves nothing. */
export function findBridge(question: Question, findings: readonly Finding[]): Bridge | undefined {
  const current = findings.filter((finding) => !hasEnded(finding) && finding.claim?.status !== "disputed");
  for (const { start, end, head, isClause } of listDescriptions(question.text)) {
    const [before, after] = [question.text.slice(0, start), question.text.slice(end)];
    const rest = readQuestion(`${before}the${after}`);
    // In "Who is the owner of billing?" the description is the question.
    if (rest.terms.length === 0 && rest.want !== "tasks") continue;
    const heads = readTerms(`the ${head}`);
    const all = readTerms(question.text.slice(start, end).replace(/^(?!the )/, "the "));
    const terms = isClause ? all.filter(({ key }) => !heads.some((one) => one.key === key)) : all;
    if (terms.length < 2) continue;
    const inner: Question = { text: "", want: "anything", terms, sort: [], isOpen: false };
    for (const { finding, cover } of weighFindings(inner, current).slice(0, 3)) {
      const name = cover >= 0.85 && findOtherEnd(finding, inner, isClause ? undefined : heads.at(-1));
      if (name) return { finding, question: readQuestion(before + name + after) };
    }
  }
  return undefined;
}

/** `role` is what the name must be to the rest, as "director" is. Without one, it is whatever the rest describes. */
function findOtherEnd(finding: Finding, inner: Question, role: Term | undefined): string | undefined {
  const { claim, subject, person } = finding;
  const isNew = (name: string | undefined): name is string =>
    name !== undefined && !readTerms(`the ${name}`).some(({ key }) => inner.terms.some((term) => term.key === key));
  if ((role ? [role] : inner.terms).some((term) => namesSlot(term, finding, inner))) {
    const value = claim?.kind === "relation" ? claim.wording.value : undefined;
    return (role ? [value] : [value, subject]).find(isNew);
  }
  if (!role) return [claim?.kind === "action" ? person : claim?.kind === "concept" ? subject : undefined].find(isNew);
  const text = wordingOf(finding);
  // "Directed by Ana Okoro", "the daughter of Bo Lind", "its founder, Cy Ng".
  const follows = (at: number): boolean =>
    new Words(/(\p{L}+),? (?:(?:by|of|to|is|was|in) )?$/u.exec(text.slice(0, at))?.[1] ?? "").has(role);
  return findNewNames(finding, inner).find(({ at }) => follows(at))?.name;
}
