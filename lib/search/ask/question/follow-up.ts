import { findPredicate } from "@/lib/claims/predicates";
import type { Finding } from "../finding";
import { dayBefore } from "./read-period";
import { readQuestion } from "./read-question";
import { readTerms, Words } from "./terms";

/** What a turn was about, for the next one to refer to. */
export type Focus = {
  /** As it was understood, without its "as of". */
  readonly question: string;
  readonly subject?: string;
  readonly person?: string;
  /** The day from which the answer held. */
  readonly since?: string;
  readonly asOf?: string;
};

export function focusOf(question: string, asOf: string | undefined, [first]: readonly Finding[]): Focus {
  const { claim } = first ?? {};
  const named = findPredicate(claim?.predicate ?? "")?.range === "person" ? claim?.wording.value : undefined;
  return {
    question,
    asOf,
    subject: first?.subject,
    person: named ?? first?.person,
    since: claim?.validFrom ?? undefined,
  };
}

const EARLIER =
  /^(?:and |what about |who was it |what was it )*(?:before(?: that| then| him| her)?|previously|earlier)\W*$/i;
const INSTEAD = /^(?:and what about|what about|how about|and for|same for|and)\b\s*(.*?)\W*$/i;
const PERSON = /\b(?:he|she|him|his|her)\b/i;
const THING =
  /\b(?:it|its|they|them|their)\b|\b(?:that|this)(?: one)?(?=\W*$| (?:is|was|has|start|cost|change|happen))/i;

/** A question that leans on the one before, spelt out. Any other is returned as it is. */
export function spellOut(question: string, focus: Focus | undefined): { question: string; asOf?: string } {
  if (!focus) return { question };
  const { subject, person, since, asOf } = focus;
  if (EARLIER.test(question) && since) return { question: focus.question, asOf: dayBefore(since) };

  const other = INSTEAD.exec(question)?.[1];
  const { want, terms, text } = readQuestion(question.replace(/\b(?:that|this)\b/gi, "it"));
  if (terms.length === 0 && want === "anything") return { question: focus.question };
  const before = readQuestion(focus.question).terms;
  if (other && want === "anything" && !/^(?:what|how)\b/i.test(other) && !THING.test(other) && !PERSON.test(other)) {
    // "And the budget?" keeps the subject, and "What about Payments?" the question.
    if (subject && terms.every(({ predicates }) => predicates.length > 0))
      return { question: `${subject}: ${other}?`, asOf };
    const old = before
      .filter((term) => (subject ? new Words(subject).has(term) : term.isExact))
      .map(({ word }) => word);
    const [from, to] = [focus.question.indexOf(old[0] ?? "\0"), focus.question.lastIndexOf(old.at(-1) ?? "\0")];
    if (from < 0) return { question: `${focus.question.replace(/\W+$/, "")}, for ${other}?`, asOf };
    const start = focus.question.slice(0, from).replace(/\b(?:the|project) $/i, "");
    return { question: start + other + focus.question.slice(to + (old.at(-1)?.length ?? 0)), asOf };
  }
  // "Why?" and "Since when?" ask something new of the same matter.
  if (terms.length === 0 && want !== "tasks" && want !== "decisions" && !(want === "person" && PERSON.test(text))) {
    return { question: `${text.replace(/\W+$/, "")}: ${before.map(({ word }) => word).join(" ")}?`, asOf };
  }
  const put = (pattern: RegExp, name: string): string =>
    question.replace(pattern, (word) => (/^(?:his|its|their)$/i.test(word) ? `${name}’s` : name));
  if (person && PERSON.test(question)) return { question: put(PERSON, person) };
  // A pronoun after a name, as in "Does Heron keep its logs?", refers to that name.
  const isOwn = readTerms(question.slice(0, Math.max(0, question.search(THING)))).some(({ isExact }) => isExact);
  return { question: subject && !isOwn ? put(THING, subject) : question };
}
