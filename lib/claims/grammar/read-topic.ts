import { unique } from "@/lib/base/collections";
import { contentWords } from "@/lib/base/note-words";
import { stem, wordsOf } from "@/lib/base/words";
import { nameValue, partKey } from "../normalise-value";
import type { Topic } from "../wording";
import type { Assertion } from "./assertion";
import { readAssertion } from "./read-assertion";
import { readLoosely } from "./read-loosely";
import { type Term, textOf } from "./terms";

/** What the writer of a sentence could take as read. */
export type Surroundings = {
  readonly scope: string | null;
  readonly context: string;
  readonly said: string | null;
  /** What "it" would mean here. */
  readonly antecedent?: string | null;
};

const MAX_CONTEXT = 16;
const SYNONYMS: Record<string, string> = {
  prod: "production",
  long: "length",
  wide: "width",
  tall: "height",
  deep: "depth",
  dev: "development",
  max: "maximum",
  min: "minimum",
  yearly: "annual",
  holiday: "leave",
  vacation: "leave",
  db: "database",
  docs: "documentation",
  repo: "repository",
  site: "website",
  hq: "headquarters",
};

export function stemsOf(text: string): string[] {
  const words = contentWords(
    text.replace(/(?<=\p{L})-(?=(?:up|off|in|out|on|over)s?\b)/giu, "").replace(/(?<=\b\p{L}+ )[AI]\b/gu, "$&_"),
  );
  return unique(words.map((word) => stem(Object.hasOwn(SYNONYMS, word) ? (SYNONYMS[word] ?? word) : word)));
}

function stemsOfTerms(terms: readonly Term[]): string[] {
  return unique(
    terms.flatMap(({ text, isName }) =>
      isName && text.length < 3 && stemsOf(text).length === 0 ? wordsOf(text).map((word) => `${word}_`) : stemsOf(text),
    ),
  ).filter((word) => word !== "project");
}

/** `like` lends its unit to a bare number: "from 25 to 28 days". */
export function keyOfTerms(terms: readonly Term[], said: string | null, like?: Term): string {
  const [first] = terms;
  if (first?.type === "amount" && like?.type === "amount" && /^(?:[\d,.]+|\p{L}+)$/u.test(first.text)) {
    return partKey("amount", like.text.replace(/\d[\d,.]*|^\p{L}+(?= )/u, first.text), said);
  }
  if (first?.type) return partKey(first.type, textOf(terms), said);
  return nameValue(textOf(terms.filter(({ lower, isName }) => isName || !/^(?:the|an?|our|new)$/.test(lower))));
}

export function topicOf(assertion: Assertion, { scope, context, said, antecedent }: Surroundings): Topic {
  const { about, predicate, verb, values, was, change, one, anyRole } = assertion;
  return {
    words: stemsOfTerms(about),
    names: stemsOfTerms(about.filter(({ isName, type }) => isName || (type && type !== "every"))),
    scope: stemsOf(scope ?? "").filter((word) => word !== "project"),
    context: stemsOf(context).slice(0, MAX_CONTEXT),
    facet: anyRole ? "role" : (predicate?.name ?? (verb && stem(verb.replace(" ", "")))),
    value:
      values
        .map((terms) => keyOfTerms(terms, said))
        .sort()
        .join(";") || undefined,
    was: was && keyOfTerms(was, said, values[0]?.[0]),
    change: change || undefined,
    one: one || undefined,
    forPurpose: assertion.forPurpose || undefined,
    follows: antecedent && !about.some(({ isName }) => isName) ? stemsOf(antecedent) : undefined,
  };
}

/** The topic of any statement that has a value in it, however little of its grammar is understood. */
export function readTopic(text: string, isDecision: boolean, surroundings: Surroundings): Topic | undefined {
  // A decision is often written as an order: "Move the launch to 12 June."
  const order = isDecision
    ? readAssertion(`We will ${text.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())}`)
    : null;
  const assertion = readAssertion(text) ?? order;
  if (assertion) return topicOf(assertion, surroundings);
  const loose = readLoosely(
    text.replace(/; .*/, (rest) => (/\d|\p{Lu}|wrong/u.test(rest) ? rest : "")),
    isDecision,
  );
  return loose && { ...topicOf(loose, surroundings), loose: true };
}
