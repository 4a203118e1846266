import { findByVerb, type Predicate, type Range, rangesOf } from "../predicates";
import { amountKey } from "../values/quantities";
import type { Assertion } from "./assertion";
import { flatten, isDefinite, takePredicate, withoutEmptyHead } from "./noun-phrase";
import { lemmaOfVerb, type Phrase } from "./parse-clause";
import type { Term } from "./terms";

export const PLACES = /^(?:in|at|on)$/;

export const typeOf = ({ terms: [term] }: Phrase): string =>
  term?.type === "amount" ? amountKey(term.text).slice(0, 6) : (term?.type ?? "name");
export const isWhen = (phrase: Phrase): boolean => /^(?:date|day|time|every)$/.test(typeOf(phrase));
export const isTyped = ({ terms: [term] }: Phrase): boolean => term?.type !== undefined && term.type !== "literal";
export const isAside = ({ terms: [term] }: Phrase): boolean =>
  /^(?:last|this|next|yesterday|today|earlier)$/.test(term?.lower ?? "");

export function isPurpose({ prep, terms: [term, next] }: Phrase): boolean {
  return (
    prep === "to" &&
    term !== undefined &&
    next !== undefined &&
    lemmaOfVerb(term) === term.lower &&
    (term.pos === "VERB" || next.pos === "DET")
  );
}

export function isOccasion(phrase: Phrase): boolean {
  return phrase.prep !== "for" && (isWhen(phrase) || (/^(?:in|at)$/.test(phrase.prep) && !isTyped(phrase)));
}

export function rangesFor(value: Phrase): Range[] {
  return rangesOf(typeOf(value));
}

export function findSense(verb: string, value: Phrase): Predicate | undefined {
  const ranges = rangesFor(value).filter((range) => range !== "person");
  const marked =
    findByVerb(`${verb} ${value.prep}`, ranges) ??
    (verb === "run" && value.prep === "" ? findByVerb("run on", ranges) : undefined);
  return (
    marked ??
    findByVerb(
      verb,
      PLACES.test(value.prep) || verb === "relocate" ? ranges : ranges.filter((range) => range !== "place"),
    )
  );
}

/** What a value is said of, and under which default predicate. `known` is the one that the verb suggests. */
export function findAbout(
  head: readonly Term[],
  rest: readonly Phrase[],
  value: Phrase,
  known: Predicate | undefined,
): Pick<Assertion, "about" | "predicate" | "noun"> | null {
  if (!isDefinite([...head, ...rest.flatMap(({ terms }) => terms), ...value.terms])) return null;
  const words = withoutEmptyHead(flatten(head, rest));
  const named = takePredicate(words, rangesFor(value));
  // "The office is in Leeds" is about the office; "the launch ends on Friday" is about the launch.
  const isThing =
    /^(?:office|room|home|system|platform|tool|software)$/.test(words.at(-1)?.lower ?? "") &&
    (known !== undefined || value.prep !== "");
  const yields = known && named.predicate !== known && (isWhen(value) || !isTyped(value));
  return !named.predicate || isThing || yields ? { about: words, predicate: known } : named;
}
