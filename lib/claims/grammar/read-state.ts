import { singular, wordSet } from "@/lib/base/words";
import { findPredicate } from "../predicates";
import type { Assertion } from "./assertion";
import { isAgent, isDefinite, isNamed } from "./noun-phrase";
import type { Clause, Phrase } from "./parse-clause";
import { findAbout, findSense, isOccasion, isPurpose, isTyped, isWhen, PLACES, typeOf } from "./value-phrases";
import { CHANGE_VERBS, LIGHT_VERBS } from "./verbs";

/** Things of which any word can be the value: "the theme is dark". */
const SETTINGS =
  wordSet(`theme colour color format language mode priority severity rating level method code codeword password
  name title branch currency region zone frequency cadence font tier default stage phase material licence license model channel`);
/** A new value of these joins the others, even after "now". */
const ADDITIVE = wordSet(
  "support include offer accept have cover sell serve speak stock ship work contain allow attend join depend integrate rely belong",
);

/** "X is Y", "X costs Y", "X is kept for Y", "we use Y for X". */
export function readState(clause: Clause): Assertion | null {
  const { subject, verb, adverbs, passive } = clause;
  const isSettled =
    /^(?:set|fix|settle|opt|book|confirm|schedule|agree|approve|cap|choose|pick|select|adopt|allocate)$/.test(verb);
  if (clause.past && !isSettled) return null;
  const purpose = clause.phrases.findIndex(isPurpose);
  const phrases = clause.phrases.slice(
    0,
    purpose > 0 && clause.phrases.slice(0, purpose).some(isTyped) ? purpose : undefined,
  );
  const typed = phrases.filter(isTyped);
  // An amount is what is said of a day ("£5 on Sundays"), and opening hours are said of one too.
  const isHours =
    /^(?:open|close|shut)$/.test(verb) ||
    [...subject, ...(phrases[0]?.terms ?? [])].some(({ lower }) => /^(?:hours|open)$/.test(lower));
  const value =
    typed.find((phrase) => !isWhen(phrase)) ??
    typed.find((phrase) => isHours && typeOf(phrase) === "time") ??
    typed[0] ??
    phrases.find(({ terms, prep }, at) => isNamed(terms) && (prep !== "for" || at === 0) && prep !== "of") ??
    phrases.find(({ prep }) => prep !== "") ??
    phrases[0];
  // "It rose by 5%" gives a difference, not a value.
  if (!value || (CHANGE_VERBS.has(verb) && isTyped(value) && !isWhen(value) && /^(?:by|)$/.test(value.prep)))
    return null;
  const known = findSense(/^(?:choose|pick|select|adopt)$/.test(verb) ? "use" : verb, value);
  const chosen = !isTyped(value) && verb === "use" && phrases[0] ? phrases[0] : value;
  const joined = isWhen(chosen)
    ? phrases.filter(
        (phrase) =>
          phrase !== chosen &&
          !(isHours && typeOf(phrase) !== "date") &&
          isOccasion(phrase) &&
          typeOf(phrase) !== typeOf(chosen),
      )
    : [];
  const placesValue = (phrase: Phrase): boolean =>
    !isTyped(chosen) &&
    (PLACES.test(chosen.prep) ? PLACES.test(phrase.prep) : verb === "be" && /^(?:at|from)$/.test(phrase.prep)) &&
    phrases.indexOf(phrase) > phrases.indexOf(chosen);
  const rest = phrases.filter((phrase) => phrase !== chosen && !joined.includes(phrase) && !placesValue(phrase));
  const hasAgent = subject[0]?.lower === "we" || (isAgent(subject) && rest[0]?.prep === "");
  // "Heron has a budget of 40k" and "we keep logs for 30 days" are about their objects.
  const object =
    rest[0] === phrases[0] && rest[0]?.prep === "" && (hasAgent || verb === "have" || isSettled) ? rest[0] : undefined;
  const head = [...(hasAgent || (object && isSettled) ? [] : subject), ...(object?.terms ?? [])];
  const found = findAbout(
    head,
    rest.filter((phrase) => phrase !== object),
    chosen,
    known,
  );
  if (!found) return null;

  const isLight = LIGHT_VERBS.has(verb);
  const isCopula = /^(?:be|remain|stay|set)$/.test(verb) && (chosen.prep === "" || verb === "set");
  const isPlace =
    !isTyped(chosen) &&
    isLight &&
    /^(?:in|at)$/.test(chosen.prep) &&
    !found.predicate &&
    (isNamed(chosen.terms) || chosen.terms[0]?.lower === "the");
  const predicate = isPlace ? findPredicate("location") : found.predicate;
  const isSetting = isCopula && (predicate !== undefined || SETTINGS.has(singular(found.about.at(-1)?.lower ?? "")));
  const isLabel =
    isNamed(chosen.terms) ||
    ((isSetting || known !== undefined || isPlace || (isCopula && chosen.terms[0]?.lower === "the")) &&
      chosen.terms.length <= 4 &&
      isDefinite(chosen.terms) &&
      !(
        isCopula &&
        chosen.terms[0]?.pos === "ADJ" &&
        predicate &&
        predicate.range !== "label" &&
        chosen.terms.length === 1
      ));
  if (!isTyped(chosen) && !isLabel) return null;
  if (!isTyped(chosen) && !predicate && isCopula && subject.every((term) => term.isName)) return null;
  const isJoining =
    !isTyped(chosen) &&
    (ADDITIVE.has(verb) ||
      (verb === "use" && rest.length === 0 && !passive) ||
      (verb === "be" && chosen.prep !== "" && rest.length > 0 && !predicate));
  // "We have an office in Berlin" and "the hall is booked on Monday" leave room for more of the same.
  const isInstance =
    isWhen(chosen) || !isTyped(chosen)
      ? (/^an?$/.test(rest[0]?.terms[0]?.lower ?? "") && !found.noun) ||
        (isWhen(chosen) &&
          chosen.prep === "on" &&
          ((passive && /^(?:close|shut|book|reserve)$/.test(verb)) || (verb === "be" && rest[0] === phrases[0])))
      : false;
  if (isInstance) return null;
  const isNew =
    adverbs.some((word) => /^(?:now|instead|henceforth)$/.test(word)) ||
    [...subject, ...(object?.terms ?? [])].some(
      ({ lower, isName }) =>
        /^(?:new|revised|updated)$/.test(lower) && !isName && (predicate || found.about.length < 2),
    );
  return {
    ...found,
    predicate,
    verb: known || isLight ? undefined : verb,
    values: [chosen, ...joined].map(({ terms }) => terms),
    change: isNew && !isJoining,
    joins: isJoining,
    forPurpose: predicate?.name === "uses" && (rest.length > 0 || passive || !known),
    one: predicate ? predicate.holdsOne : isTyped(chosen) || isSetting || (isCopula && isNamed(chosen.terms)),
  };
}
