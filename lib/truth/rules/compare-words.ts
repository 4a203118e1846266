import { stem, wordSet } from "@/lib/base/words";
import { findPredicate } from "@/lib/claims/predicates";
import { isMeasure, isWithin, partsOf } from "@/lib/claims/values/compare-values";
import type { Topic } from "@/lib/claims/wording";

const stems = (words: string): ReadonlySet<string> => new Set([...wordSet(words)].map(stem));

/** Words that one writer puts in and another leaves out. They tell two things apart only when both have one. */
const OPTIONAL = [
  stems("daily nightly weekly fortnightly monthly quarterly annual hourly hour time date total day week month year"),
  stems(
    "employee staff customer user member client people person guest resident everyone tenant patient visitor attendee",
  ),
  stems("team company office project service system app account programme program server"),
  stems("standard default regular main base usual primary"),
  stems("meeting session call event class job work"),
  stems(
    "policy rule requirement allowance entitlement level threshold interval schedule frequency cadence cycle slot submission role position",
  ),
  stems("size length width height depth weight temperature dose dosage speed pressure volume quantity value file"),
  stems("minimum maximum"),
];
/** Words that single out one of several like things, and so are never merely left out. */
const SINGLING =
  stems(`staging production development test sandbox beta trial pilot demo legacy internal external public private
  free paid basic premium pro enterprise student senior junior adult child children weekday weekend summer winter spring autumn
  morning evening night north south east west domestic international first second third next last early late remaining
  deputy assistant vice backup acting interim mobile desktop online remote peak express overtime`);

export const singlesOut = (word: string): boolean => SINGLING.has(word);

export const unitsOf = ({ value }: Topic): string[] => partsOf(value).flatMap(({ units }) => units);

export function sharedWords(a: Topic, b: Topic): string[] {
  return [...new Set([...a.words, ...a.scope])].filter(
    (word) => b.words.includes(word) || b.scope.includes(word) || (a.words.includes(word) && word === b.facet),
  );
}

/** The words of `a` that `b` lacks, and with `inContext` could not take as read either. */
export function unshared(a: Topic, b: Topic, inContext = false): string[] {
  const predicate = findPredicate(b.facet);
  const nouns = [b.facet ?? "", ...(predicate?.nouns ?? []), ...(a.loose ? (predicate?.verbs ?? []) : [])];
  const known = [
    ...[b.words, b.scope, inContext ? b.context : []].flat(),
    ...unitsOf(b).map((unit) => unit.replace("/", "")),
    ...nouns.flatMap((noun) => noun.split(" ").map(stem)),
  ];
  const isOptional = (word: string): boolean =>
    !a.names.includes(word) &&
    OPTIONAL.some((group) => group.has(word) && !b.words.some((other) => group.has(other) && !a.words.includes(other)));
  return a.words.filter((word) => !known.includes(word) && !isOptional(word));
}

/** Each stands under a heading that the other knows nothing of. */
export function inOtherScopes(a: Topic, b: Topic): boolean {
  const isKnown = (one: Topic, other: Topic): boolean => isWithin(one.scope, [...other.scope, ...other.words]);
  return !isKnown(a, b) && !isKnown(b, a);
}

/** "We saw the north site. The rent is £900." says nothing about the south site. */
export function followOtherThings(a: Topic | undefined, b: Topic | undefined): boolean {
  const [left = [], right = []] = [a?.follows, b?.follows];
  return left.length > 1 && left.at(-1) === right.at(-1) && !isWithin(left, right) && !isWithin(right, left);
}

/** Whether two statements are about one thing. One that announces a change may be terser than what it changes. */
export function agreeInWords(later: Topic, earlier: Topic): boolean {
  const [added, missing] = [unshared(later, earlier), unshared(earlier, later)];
  const shared = sharedWords(later, earlier);
  const isNamed = [...later.names, ...earlier.names].some((word) => shared.includes(word));
  if (!isNamed && inOtherScopes(later, earlier)) return false;
  const range = later.facet === earlier.facet ? findPredicate(later.facet)?.range : undefined;
  // "The venue" and "the headquarters" are both places, and nothing more in common.
  const isBare = range !== undefined && (range !== "place" || later.words.length + earlier.words.length < 2);
  // "Ana has left Heron. Bo takes over."
  const isTakenAsRead =
    later.words.length + later.scope.length === 0 && earlier.words.length > 0 && isWithin(earlier.words, later.context);
  const isCounted =
    later.words.length + earlier.words.length === 0 &&
    unitsOf(later).some((unit) => !isMeasure(unit) && unitsOf(earlier).includes(unit));
  const isAnchored =
    shared.length > 0 ||
    isTakenAsRead ||
    (isCounted && later.facet === earlier.facet) ||
    isBare ||
    (later.facet !== undefined && earlier.words.includes(later.facet));
  if (!isAnchored || (added.length > 0 && missing.length > 0)) return false;
  if (added.length > 0) return unshared(later, earlier, true).length === 0;
  const left = unshared(earlier, later, true);
  if (left.length === 0) return true;
  // What it leaves out must not be what tells two things apart, nor the thing itself: "the hotel" is not its breakfast.
  const isTelling = left.some((word) => earlier.names.includes(word) || singlesOut(word));
  const weight =
    shared.length + Number(unitsOf(later).some((unit) => !isMeasure(unit) && unitsOf(earlier).includes(unit)));
  const lacksHead = left.includes(earlier.words.at(-1) ?? "");
  return (
    (later.change === true || (shared.length > 1 && left.length === 1 && !lacksHead)) &&
    !isTelling &&
    weight >= (lacksHead ? 2 : 1) &&
    left.length <= weight + 1
  );
}
