import { capitalise } from "@/lib/base/format";
import { nameKey, singular, wordsOf } from "@/lib/base/words";
import { PAGE_WEIGHT, type Subject } from "../candidate";
import { typeOfName } from "../find-scope";
import type { Assertion } from "../grammar/assertion";
import { type Term, textOf } from "../grammar/terms";
import { isUnit } from "../values/quantities";
import { isTalk, type Reading, type Setting } from "./reading";

const WHEN: Record<string, string> = { date: "date", day: "date", time: "time", every: "frequency" };
const MAX_ASPECT_WORDS = 4;

/** The subject and predicate under which an assertion's value is filed. `type` is that of the value. */
export function nameSlot(
  assertion: Assertion,
  type: string,
  setting: Setting,
): Pick<Reading, "kind" | "subject" | "predicate"> | null {
  const { about, predicate, verb, values } = assertion;
  // What follows the value narrows it: "£12 for students". Only a default predicate can carry that in a readable name.
  const valueAt = values[0]?.[0]?.at ?? 0;
  const isHeadFirst =
    (about.at(-1)?.at ?? valueAt) < valueAt && predicate?.range !== "person" && !setting.paragraph.cells;
  const narrowing = isHeadFirst ? about.filter(({ at }) => at > valueAt) : [];
  if (narrowing.length > 0 && (!predicate || isTalk(setting.paragraph))) return null;
  const { subject, aspect } = splitAbout(
    { ...assertion, about: about.filter((term) => !narrowing.includes(term)) },
    setting,
  );
  const when = WHEN[type];
  // A count is of something: "8 engineers" and "3 designers" are two predicates.
  const counted = type === "amount" ? /^\S+ (\p{Ll}[\p{L} -]+?s)\b/u.exec(values[0]?.[0]?.text ?? "")?.[1] : undefined;
  const own = predicate
    ? [predicate.name.replace(/date$/, when ?? "date")]
    : [verb === "extend" ? "end" : verb, when ?? (isUnit(counted ?? "") ? "" : counted)];
  const name =
    [
      ...aspect.map(({ lower }) => lower),
      ...own,
      narrowing.length > 0 && predicate?.holdsOne && `for ${narrowing.map(({ lower }) => lower).join(" ")}`,
    ]
      .filter(Boolean)
      .join(" ") || "value";
  // "Heron is 40%" and "Heron is 3" could say anything.
  if (!subject || aspect.length > MAX_ASPECT_WORDS || (name === "value" && about.every(({ isName }) => isName)))
    return null;
  const isProject =
    subject.weight === PAGE_WEIGHT &&
    (predicate?.range === "person" || /^(?:launch|release|start|end) date$/.test(name));
  const isRelation = type === "name" && predicate !== undefined && !/^(?:status|version)$/.test(name);
  return {
    kind: when ? "event" : isRelation ? "relation" : "attribute",
    subject: isProject ? { ...subject, type: "project" } : subject,
    predicate: name,
  };
}

const toSubject = (name: string, weight: number): Subject => ({
  name: capitalise(name),
  type: typeOfName(name),
  weight,
});

/** "The Heron deposit" is Heron's deposit; "the deposit" is that of whatever the heading names. */
function splitAbout(
  { about, predicate }: Assertion,
  { scope, isName }: Setting,
): { subject: Subject | null; aspect: Term[] } {
  const phrase = about.map(({ text }) => text).join(" ");
  if (about.length === 0) return { subject: scope ? toSubject(scope, 1) : null, aspect: [] };
  if (predicate?.range === "person") return { subject: toSubject(phrase, PAGE_WEIGHT), aspect: [] };

  const scopeWords = wordsOf(scope ?? "").map(singular);
  const inScope = about.filter(({ lower }) => wordsOf(lower).every((word) => scopeWords.includes(singular(word))));
  if (scope && nameKey(textOf(inScope)) === nameKey(scope)) {
    const aspect = about.filter((term) => !inScope.includes(term));
    return { subject: toSubject(scope, aspect.length === 0 ? PAGE_WEIGHT : 1), aspect };
  }
  // The first word of a sentence is capitalised whatever it is.
  const standsAlone = ({ pos, lower }: Term): boolean =>
    about.length === 1 && pos === "PROPN" && singular(lower) === lower && predicate?.range !== "length";
  const start = about.findIndex(
    (term) =>
      !/^\d|^Q\d/.test(term.text) &&
      (term.isName || (/^\p{Lu}/u.test(term.text) && (isName(term.text) || (predicate && standsAlone(term))))),
  );
  if (start < 0)
    return scope ? { subject: toSubject(scope, 1), aspect: about } : { subject: toSubject(phrase, 1), aspect: [] };
  const end = about.findIndex((term, at) => at > start && !(term.isName && term.at === (about[at - 1]?.end ?? 0) + 1));
  const name = about.slice(start, end < 0 ? undefined : end);
  const aspect = about.filter((term) => !name.includes(term) && term.lower !== "project");
  return {
    subject: toSubject(textOf(name), aspect.length === 0 && predicate?.holdsOne !== false ? PAGE_WEIGHT : 1),
    aspect,
  };
}
