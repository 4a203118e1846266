import { unique } from "@/lib/base/collections";
import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { nameKey, wordsOf } from "@/lib/base/words";
import { TITLES } from "@/lib/documents/find-people";

export type Named = { readonly id: string; readonly name: string; readonly type: string; readonly sources: number };

/** `from` is the lesser name, which a merge would give up. */
export type Likeness = {
  readonly from: Named;
  readonly into: Named;
  readonly state: "same" | "open";
  readonly reason: string;
};

/** Words that say what kind of thing a name is, and that people often leave off. */
const KINDS = new Set(
  "app application service system platform project programme program initiative tool product inc ltd llc gmbh corp".split(
    " ",
  ),
);

const hasTitle = ({ name }: Named): boolean => TITLES.has(wordsOf(name)[0] ?? "") && wordsOf(name).length > 1;
const partsOf = (entity: Named): string[] =>
  wordsOf(entity.name.replace(/^([^,]+), (.+)$/, "$2 $1")).slice(Number(hasTitle(entity)));
export const surnameOf = (person: Named): string | undefined =>
  hasTitle(person) || partsOf(person).length > 1 ? partsOf(person).at(-1) : undefined;
export const isFullName = (person: Named): boolean =>
  partsOf(person).length > 1 && (partsOf(person)[0]?.length ?? 0) > 1;

/** Spaces between digits stay, because version 1.12 is not 11.2. */
const squash = ({ name }: Named): string =>
  wordsOf(name)
    .join(" ")
    .replace(/(?<!\d)[ _]|[ _](?!\d)/g, "")
    .replace(/^(?:the|project)(?=.)/, "");
const coreOf = ({ name }: Named): string =>
  nameKey(name)
    .split(" ")
    .filter((word) => !KINDS.has(word) && !/^(?:the|of|for)$/.test(word))
    .sort()
    .join(" ");

function initialsOf({ name }: Named): string | undefined {
  if (/^\p{Lu}{3,6}$/u.test(name)) return name.toLowerCase();
  const words = wordsOf(name).filter((word) => !FUNCTION_WORDS.has(word));
  return words.length >= 3 && words.length <= 6 ? words.map((word) => word[0]).join("") : undefined;
}

/** Entities that may be one share at least one of these keys. */
export function listBlocks(entity: Named): string[] {
  if (entity.type === "record") return [];
  const keys =
    entity.type === "person" ? { surname: surnameOf(entity) } : { core: coreOf(entity), initials: initialsOf(entity) };
  return unique(
    Object.entries({ letters: squash(entity), ...keys }).flatMap(([kind, key]) => (key ? [`${kind} ${key}`] : [])),
  );
}

/**
 * Whether two entities are surely one, or near enough to ask about. `people` are all who share a block with
 * either. A bare first name matches nobody, and names that differ by a letter or a digit are never alike.
 */
export function compareNames(a: Named, b: Named, people: readonly Named[]): Likeness | null {
  const fullness = (entity: Named): number =>
    1000 * Number(entity.type === "person") +
    100 * Number(isFullName(entity) && !hasTitle(entity) && !entity.name.includes(",")) +
    entity.name.length / 10;
  const [from, into] = (fullness(a) - fullness(b) || (a.id < b.id ? 1 : -1)) < 0 ? [a, b] : [b, a];
  const found =
    into.type !== "person"
      ? compareThings(from, into)
      : from.type === "person"
        ? comparePeople(from, into, people)
        : compareKinds(from, into);
  return found && { from, into, ...found };
}

type Finding = Pick<Likeness, "state" | "reason"> | null;
const RESPELT: Finding = { state: "same", reason: "The names differ only in spacing and punctuation." };

function compareThings(from: Named, into: Named): Finding {
  if (squash(from) === squash(into)) return RESPELT;
  if (coreOf(from) && coreOf(from) === coreOf(into))
    return { state: "open", reason: "The names have the same main words." };
  const isShort = from.name.toLowerCase() === initialsOf(from);
  return isShort && initialsOf(from) === initialsOf(into)
    ? { state: "open", reason: "One name is the other's initials." }
    : null;
}

/** A heading that is somebody's name is that person, if it is a full name or more sources know it as a person. */
function compareKinds(thing: Named, person: Named): Finding {
  if (thing.type !== "concept" || squash(thing) !== squash(person)) return null;
  return isFullName(person) || person.sources > thing.sources
    ? { state: "same", reason: "It is this person's name." }
    : { state: "open", reason: "A subject and a person have this name." };
}

function comparePeople(from: Named, into: Named, people: readonly Named[]): Finding {
  if (squash(from) === squash(into) || (isFullName(from) && partsOf(from).join() === partsOf(into).join()))
    return RESPELT;
  if (!surnameOf(from) || surnameOf(from) !== surnameOf(into) || !isFullName(into)) return null;
  const given = partsOf(from).length > 1 ? partsOf(from)[0] : "";
  if (isFullName(from))
    return given === partsOf(into)[0] ? { state: "open", reason: "The first and last names are the same." } : null;

  const fits = (person: Named): boolean =>
    isFullName(person) && surnameOf(person) === surnameOf(from) && Boolean(partsOf(person)[0]?.startsWith(given ?? ""));
  if (!fits(into)) return null;
  const titles = unique(
    people
      .filter((person) => hasTitle(person) && surnameOf(person) === surnameOf(from))
      .map(({ name }) => wordsOf(name)[0]),
  );
  const isCouple =
    hasTitle(from) && titles.includes("mr") && titles.some((title) => /^m(?:rs|s|iss)$/.test(title ?? ""));
  const isOnly = !isCouple && unique(people.filter(fits).map((person) => partsOf(person).join())).length === 1;
  return isOnly
    ? { state: "same", reason: "Nobody else has this surname." }
    : { state: "open", reason: "More than one person has this surname." };
}
