import { isPresent, unique } from "@/lib/base/collections";
import { isFullName, type Named, surnameOf } from "./compare-names";

/** `from` is the lesser name, or the part. */
export type Pairing = { readonly from: Named; readonly into: Named; readonly state: "same" | "open" | "part" };

type Groups = Readonly<Record<"same" | "unsure" | "parts", readonly number[][]>>;

/** "Tom A" has only an initial. */
const hasSurname = (person: Named): boolean => isFullName(person) && (surnameOf(person)?.length ?? 0) > 1;

/** Nothing has so many names at once. */
const MAX_GROUP = 10;

/**
 * Reads the model's groups of names, which it gives by number. A person goes by their full name, and a subject by the
 * name that the wiki already has. Two surnames, or two subjects that were known apart, are merged only by a person.
 */
export function pairLabels(
  { same, unsure, parts }: Groups,
  fresh: readonly Named[],
  known: readonly Named[],
): Pairing[] {
  const all = [...fresh, ...known];
  const read = (groups: readonly number[][]): Named[][] =>
    groups
      .map((numbers) =>
        unique(numbers)
          .map((number) => all[number - 1])
          .filter(isPresent),
      )
      .filter((group) => group.length > 1 && group.length <= MAX_GROUP && group.some((label) => fresh.includes(label)));
  const pair = (group: readonly Named[], state: "same" | "open"): Pairing[] => {
    const isPerson = group[0]?.type === "person";
    const into =
      (isPerson ? group.find(hasSurname) : undefined) ??
      group.find((label) => known.includes(label)) ??
      (group[0] as Named);
    const isApart = (from: Named): boolean =>
      isPerson ? hasSurname(from) && surnameOf(from) !== surnameOf(into) : known.includes(from);
    const isDoubtful = isPerson && group.some(isApart);
    return group
      .filter((from) => from !== into)
      .map((from) => ({ from, into, state: isDoubtful || isApart(from) ? "open" : state }));
  };
  return [
    ...read(same).flatMap((group) => pair(group, "same")),
    ...read(unsure).flatMap((group) => pair(group.slice(0, 2), "open")),
    ...read(parts).flatMap(([from, into]): Pairing[] =>
      from && into && from.type !== "person" ? [{ from, into, state: "part" }] : [],
    ),
  ];
}
