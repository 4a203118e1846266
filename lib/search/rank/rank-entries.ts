import { wordsOf } from "@/lib/base/words";
import { fold, prefixesOf, termsOf, typosOf } from "../keywords/analyse";
import { bestFirst, loadBest, type Ranked } from "../keywords/load-entries";
import { Counts, matchTerms } from "../keywords/match-terms";
import { keyOfName } from "../keywords/names";
import { type Query, sum, weighOrder } from "./query";

/** More are loaded than are wanted, since the order of their words may still change theirs. */
export const reachFor = (query: Query, count: number): number => (query.phrases.length > 0 ? 300 : count + 20);

export async function rankClaims(spaceId: string, query: Query, count: number): Promise<Ranked[]> {
  const matches = await matchTerms(new Counts({ spaceId, type: "claim" }), query.terms, query.limits, count);
  const scores = new Map(matches.map(({ id, scores }) => [id, sum(scores)]));
  return weighOrder(query, await loadBest(spaceId, scores, reachFor(query, count))).slice(0, count);
}

/** Titles are also found by the start of the last word, and by a word that no page has but for a slip of the finger. */
export async function rankArticles(spaceId: string, query: Query, count: number): Promise<Ranked[]> {
  const counts = new Counts({ spaceId, type: "article" });
  await counts.load(query.terms);
  const words = wordsOf(query.text).map(fold).slice(0, 8);
  const unknown = words.filter((word) => termsOf(word).some((term) => counts.of(term) === 0));
  const guesses = [...unknown.map(typosOf), prefixesOf(words.at(-1) ?? "").slice(-1)];
  const terms = [`=${keyOfName(query.text)}`, ...query.terms, ...guesses.flat()];
  const matches = await matchTerms(counts, terms, query.limits, count);
  const weigh = (scores: number[]): number => {
    // A guess is at a title, so the length of the page has no bearing on it.
    const guessed = guesses.map((some) =>
      Math.max(0, ...some.map((term) => (scores[terms.indexOf(term)] ? counts.rarity(term) : 0))),
    );
    return sum(scores.slice(1, query.terms.length + 1)) * (scores[0] ? 2 : 1) + 0.7 * sum(guessed);
  };
  const shareTyped = (title: string): number => {
    const own = keyOfName(title).split(" ");
    const isTyped = (word: string): boolean =>
      [...termsOf(word), ...typosOf(word), ...prefixesOf(word)].some((term) => terms.includes(term));
    return own.filter(isTyped).length / own.length;
  };
  const scores = new Map(matches.map(({ id, scores }) => [id, weigh(scores)]));
  const best = (await loadBest(spaceId, scores, query.phrases.length > 0 ? 60 : count + 20))
    .map((article) => ({ ...article, score: article.score * (1 + shareTyped(article.title)) }))
    .sort(bestFirst);
  return (query.phrases.length > 0 ? weighOrder(query, best) : best).slice(0, count);
}
