import { findPredicate } from "@/lib/claims/predicates";
import { compareValues, hasValue, isMeasure, partsOf } from "@/lib/claims/values/compare-values";
import type { Topic } from "@/lib/claims/wording";
import { agreeInFacet, areKindred } from "./compare-facets";
import {
  agreeInWords,
  followOtherThings,
  inOtherScopes,
  sharedWords,
  singlesOut,
  unitsOf,
  unshared,
} from "./compare-words";

/** Whether `later` gives what `earlier` is about a value in place of the one that it had. */
export function replacesValue(later: Topic, earlier: Topic, holdsOne: boolean): boolean {
  if (!earlier.value || later.value === earlier.value || followOtherThings(later, earlier)) return false;
  if (namesOldValue(later, earlier)) return true;
  if (earlier.loose || later.loose) return restatesLoosely(later, earlier);
  if (compareValues(later.value ?? earlier.value, earlier.value) !== "differs" || countsOtherThings(later, earlier))
    return false;
  // To replace Kafka by name is to leave Redis alone.
  if (later.was?.startsWith("name=") && (!holdsOne || later.facet !== earlier.facet)) return false;
  const isRival = holdsOne ? later.change || later.one : later.change && leavesNoRoom(later, earlier);
  return isRival === true && agreeInFacet(later, earlier) && agreeInWords(later, earlier);
}

/** "Heron rose to 9" is not about the 3 designers that it has. */
function countsOtherThings(later: Topic, earlier: Topic): boolean {
  const counted = unitsOf(earlier).filter((unit) => !isMeasure(unit));
  const isUnsaid = !counted.some((unit) => later.words.includes(unit) || unitsOf(later).includes(unit));
  return counted.length > 0 && isUnsaid && !later.facet && later.words.join() === later.names.join();
}

/** "Heron switched to Redis" does not say which of the things that Heron uses has gone; "CI switched to Drone" does. */
function leavesNoRoom(later: Topic, earlier: Topic): boolean {
  const [next, last] = [later, earlier].map(({ value }) => partsOf(value)[0]?.size.replace(/[\d.]+$/, ""));
  if (next === last) return true;
  return earlier.facet === "uses" ? earlier.forPurpose === true : findPredicate(earlier.facet)?.range !== "label";
}

/** Where grammar fails, a change is believed only if one amount or date differs and the words leave no doubt. */
function restatesLoosely(later: Topic, earlier: Topic): boolean {
  const [next = [], last = []] = [later, earlier].map(({ value }) =>
    (value ?? "").split(";").filter((part) => !part.startsWith("name=")),
  );
  const likenesses = next
    .flatMap((a) => last.map((b) => compareValues(a, b)))
    .filter((likeness) => likeness !== "apart");
  if (!later.change || likenesses.join() !== "differs" || inOtherScopes(later, earlier)) return false;
  const [added, missing] = [unshared(later, earlier, true), unshared(earlier, later, true)];
  const isTelling = (word: string): boolean =>
    earlier.names.includes(word) || later.names.includes(word) || singlesOut(word);
  const hasFacet = (one: Topic, other: Topic): boolean =>
    one.facet !== undefined && unshared(other, one).length < unshared(other, { ...one, facet: undefined }).length;
  const weight = sharedWords(later, earlier).length + Number(hasFacet(later, earlier) || hasFacet(earlier, later));
  const [spare, isCovered] = added.length === 0 ? [missing, true] : [added, later.loose && missing.length === 0];
  const isEcho = added.length + missing.length === 0 && weight > 0;
  return isEcho || (isCovered === true && weight >= 2 && spare.length <= weight + 1 && !spare.some(isTelling));
}

/** "From £50 to £35" and "replaces Kafka" say which value has gone, so the words need only not point elsewhere. */
export function namesOldValue(later: Topic, earlier: Topic): boolean {
  if (!hasValue(earlier.value, later.was)) return false;
  if (earlier.loose ? hasValue(earlier.value, later.value) : compareValues(later.value, earlier.value) === "same")
    return false;
  const [next, last] = [findPredicate(later.facet), findPredicate(earlier.facet)];
  if (next && last && !areKindred(next.name, last.name)) return false;
  if (inOtherScopes(later, earlier) && later.names.length === 0) return false;

  const [added, missing] = [unshared(later, earlier), unshared(earlier, later)];
  const isNamed = (word: string): boolean =>
    (later.names.includes(word) && !later.loose) ||
    (earlier.names.includes(word) && !earlier.loose) ||
    singlesOut(word);
  const shared = sharedWords(later, earlier).length;
  if (later.words.length === 0 && shared === 0) {
    // "We switched from Jenkins to Drone" speaks for the whole team; "Bo replaces Ana" does not say where.
    const isTool = last?.range === "tool" || (last?.range !== "person" && later.facet === "uses");
    const isName = later.was?.startsWith("name=");
    return (
      !missing.some(isNamed) &&
      (isName ? isTool || unshared(earlier, later, true).length === 0 : later.facet === earlier.facet)
    );
  }
  if (shared === 0 && earlier.words.length > 0) return false;
  if (added.length === 0 || missing.length === 0)
    return !added.some(singlesOut) && !(added.some(isNamed) && unshared(later, earlier, true).length > 0);
  // "Sale items" and "new items" are two kinds of one thing.
  const shareHead = !earlier.loose && !later.loose && later.words.at(-1) === earlier.words.at(-1);
  return !shareHead && ![...added, ...missing].some(isNamed);
}
