import { stem } from "@/lib/base/words";
import { findPredicate } from "@/lib/claims/predicates";
import type { Topic } from "@/lib/claims/wording";

const [MOVE, EXTEND] = [stem("move"), stem("extend")];

/** Predicates that a change may be reported under in place of each other. `role` is any of those that a person holds. */
const KINDRED = [
  ["launch date", "release date", "opening date"],
  ["start date", "opening date"],
  ["due date", "end date", "closing date", EXTEND],
  ...["capacity", "budget", "timeout", "duration"].map((name) => ["limit", name]),
  ["timeout", "duration"],
  ...["lead", "owner", "chair", "teacher", "coach", "contact", "provider"].map((name) => ["role", name]),
  ["owner", "provider"],
  ["location", "runs in", "runs on", MOVE],
  ["uses", "runs on", "provider"],
];
/** "The rent rose" and "the price of the rent rose" say the same. "The talk moved" and "its deadline moved" do not. */
const TAKEN_AS_READ = /^(?:price|limit|capacity|headcount|duration|start date|launch date|uses|provider|role|version)$/;

export function areKindred(a: string, b: string): boolean {
  return a === b || KINDRED.some((facets) => facets.includes(a) && facets.includes(b));
}

/** Whether two statements give the same property of their subject. */
export function agreeInFacet(later: Topic, earlier: Topic): boolean {
  const [a, b] = [later.facet, earlier.facet];
  if (a === b) return true;
  // "Bins are collected" and "bin collection" put one word in two places.
  if ((a && earlier.words.includes(stem(a))) || (b && later.words.includes(stem(b))))
    return !a || !b || later.change === true;
  // A bare name has many properties. "The annual fee" is nearly one already.
  const isPlain = later.words.length > later.names.length;
  const [next, last] = [findPredicate(a), findPredicate(b)];
  if (!later.change)
    return a && b
      ? [a, b].includes("role") && areKindred(a, b)
      : isPlain && /^(?:price|start date|provider|uses)$/.test(a ?? b ?? "");
  if (!a) return last?.range !== "person" && b !== "role" && (last?.range !== "label" || isPlain);
  const isOwnVerb = !next && a !== "role" && a !== EXTEND;
  if (!b) return TAKEN_AS_READ.test(a) || a === MOVE || a === EXTEND || (isPlain && (a === "location" || isOwnVerb));
  if (areKindred(a, b)) return true;
  if (a === MOVE) return isPlain && last?.range !== "person" && b !== "role" && b !== "status";
  const isMeasure = (facet: string): boolean => /^(?:price|limit|duration|provider)$/.test(facet);
  return isPlain && b !== "role" && ((isMeasure(a) && !last) || (isMeasure(b) && isOwnVerb));
}
