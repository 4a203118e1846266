import { unique } from "@/lib/base/collections";
import type { Filters } from "../found";
import { analyse, askedTerms, termsOf } from "../keywords/analyse";
import type { Limits } from "../keywords/match-terms";

const MAX_TERMS = 32;

export type Query = {
  readonly text: string;
  readonly terms: string[];
  /** What stood in quotes, as `spell` gives it. */
  readonly phrases: string[];
  readonly limits: Limits;
};

/** A text's terms in order, in a form in which one can be looked for in another. */
export const spell = (text: string): string =>
  ` ${analyse(text)
    .map(({ term }) => term)
    .join(" ")} `;

export function readQuery(text: string, { sourceId, person, from, to }: Filters): Query {
  const quoted = [...text.matchAll(/["“]([^"“”]+)["”]/g)].map(([, phrase = ""]) => phrase);
  const required = unique([
    ...quoted.flatMap(termsOf),
    ...termsOf(person ?? ""),
    ...(sourceId ? [`#${sourceId}`] : []),
  ]);
  return {
    text,
    terms: askedTerms(text).slice(0, MAX_TERMS),
    phrases: quoted.map(spell).filter((phrase) => phrase.trim()),
    limits: { required, from, to },
  };
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((all, one) => all + one, 0);

/** Drops entries that lack a quoted phrase, and raises those that have the query's words side by side as it does. */
export function weighOrder<T extends { title: string; text: string; score: number }>(
  { text, phrases }: Query,
  entries: readonly T[],
): T[] {
  const pairsOf = (terms: string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]} ${term}`);
  const wanted = unique(pairsOf(termsOf(text)));
  return entries
    .filter((entry) =>
      phrases.every((phrase) => spell(entry.text).includes(phrase) || spell(entry.title).includes(phrase)),
    )
    .map((entry) => {
      const pairs = new Set(wanted.length > 0 ? pairsOf(termsOf(`${entry.title} ${entry.text}`)) : []);
      return {
        ...entry,
        score:
          entry.score * (1 + (0.25 * wanted.filter((pair) => pairs.has(pair)).length) / Math.max(wanted.length, 1)),
      };
    })
    .sort((a, b) => b.score - a.score);
}
