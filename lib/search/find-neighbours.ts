import { compareText } from "@/lib/base/collections";
import type { FindNeighbours } from "@/lib/truth/reconcile/gather-context";
import { askedTerms } from "./keywords/analyse";
import { Counts, matchTerms } from "./keywords/match-terms";
import { sum } from "./rank/query";

const MAX_TERMS = 48;

/** By BM25 alone. Ties go by id, so the same claims make the same prompt in whatever order they came. */
export const findNeighbours: FindNeighbours = async (spaceId, text, count) => {
  const terms = askedTerms(text).slice(0, MAX_TERMS);
  const matches = await matchTerms(new Counts({ spaceId, type: "claim" }), terms, { required: [] }, count);
  return matches
    .map(({ ownerId, scores }) => ({ ownerId, score: sum(scores) }))
    .sort((a, b) => b.score - a.score || compareText(a.ownerId, b.ownerId))
    .slice(0, count)
    .map(({ ownerId }) => ownerId);
};
