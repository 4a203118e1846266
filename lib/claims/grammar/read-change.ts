import { findPredicate } from "../predicates";
import type { Assertion } from "./assertion";
import { flatten, isAgent, isNamed, takePredicate } from "./noun-phrase";
import type { Clause } from "./parse-clause";
import { findAbout, isAside, isOccasion, isPurpose, isTyped, isWhen, rangesFor, typeOf } from "./value-phrases";
import { CHANGE_VERBS, GIVES_UP } from "./verbs";

/** "X moves to Y", "we raised X from Y to Z", "we switched to Y for X". */
export function readChange(clause: Clause): Assertion | null {
  const { subject, verb, phrases, passive } = clause;
  const [first] = phrases;
  const object = first?.prep === "" && !isTyped(first) && !isAside(first) ? first : undefined;
  if (GIVES_UP.has(verb) && object && !phrases.some(({ prep }) => prep === "to")) {
    const was = object.terms.filter(({ lower }) => lower !== "using");
    if (!isNamed(was) || (/^(?:leave|quit|stop)$/.test(verb) && was.length === object.terms.length)) return null;
    const about = flatten(
      isAgent(subject) ? [] : subject,
      phrases.slice(1).filter((phrase) => !isAside(phrase) && !isWhen(phrase)),
    );
    return { about, predicate: findPredicate("uses"), values: [], was, change: true, one: false };
  }
  const isShift =
    CHANGE_VERBS.has(verb) ||
    (/^(?:go|be)$/.test(verb) && first?.prep === "from" && !isWhen(first) && phrases[1]?.prep === "to");
  if (!isShift) return null;
  const targets = phrases.filter(
    ({ prep }) =>
      /^(?:to|until|till|into|through)$/.test(prep) ||
      (prep === "in" && verb === "rewrite") ||
      (prep === "for" && /^re(?:sch|book)/.test(verb)),
  );
  const target = targets.find(isTyped) ?? targets[0] ?? (verb === "rename" && passive ? object : undefined);
  if (!target || isPurpose(target) || isAside(target)) return null;
  // To extend a pilot to Henley is to add a place.
  if (/^(?:extend|expand|widen|scale|grow)/.test(verb) && !isTyped(target)) return null;
  const was = phrases.find(({ prep }) => prep === "from");
  const after = phrases.slice(phrases.indexOf(target) + 1);
  const joined = isWhen(target)
    ? after.filter(
        (phrase) =>
          isOccasion(phrase) && typeOf(phrase) !== typeOf(target) && !(clause.past && typeOf(phrase) === "date"),
      )
    : [];
  const purpose = after.findIndex(isPurpose);
  const rest = phrases.filter((phrase) => {
    const isSpent = phrase === object || phrase === target || phrase === was || joined.includes(phrase);
    const isRemark =
      phrase.prep === "by" || isAside(phrase) || (isWhen(phrase) && phrase.prep !== "for" && after.includes(phrase));
    const placesTarget = after.includes(phrase) && !isTyped(target) && /^(?:in|on|at|near)$/.test(phrase.prep);
    return !isSpent && !isRemark && !placesTarget && !(purpose >= 0 && after.indexOf(phrase) >= purpose);
  });
  // In "Tillpoint raised its fee" the fee is Tillpoint's; in "the landlord raised the rent" the doer is beside the point.
  const isOwn =
    !isAgent(subject) &&
    object &&
    !/^(?:the|our)$/.test(object.terms[0]?.lower ?? "") &&
    (/^(?:its|their|offices?)$/.test(object.terms[0]?.lower ?? "") ||
      takePredicate(flatten(object.terms), rangesFor(target)).about.length === 0);
  const head =
    object && object !== target
      ? [...(isOwn ? subject : []), ...object.terms]
      : /^(?:we|i)$/.test(subject[0]?.lower ?? "")
        ? []
        : subject;
  const found = findAbout(
    head,
    rest,
    target,
    verb === "relocate" || (object && /^offices?$/.test(object.terms[0]?.lower ?? ""))
      ? findPredicate("location")
      : undefined,
  );
  const isMove = !found?.predicate && !isTyped(target) && /^(?:move|shift|transfer)/.test(verb);
  const isOurs = head.length === 0 && rest.length === 0 && !isTyped(target);
  const implied =
    found?.predicate || isOurs
      ? undefined
      : isMove
        ? "move"
        : verb === "extend" && isWhen(target)
          ? "extend"
          : undefined;
  return (
    found && {
      ...found,
      ...(isOurs && !isMove && { predicate: findPredicate("uses") }),
      verb: implied,
      values: [target, ...joined].map(({ terms }) => terms),
      was: was?.terms,
      change: true,
      one: isTyped(target) || found.predicate?.holdsOne === true,
    }
  );
}
