import { compareText, groupBy } from "@/lib/base/collections";
import { type Core, coreOf } from "./name-core";
import type { Weighed } from "./weigh-subjects";

/** Each further source counts as one more passage, since a subject that comes back is a real one. */
const ENOUGH = 4;
/** A name of this many words is no mere heading of a template. */
const SPECIFIC = 4;
const ECHO_SHARE = 0.1;
const NEARLY = 0.7;

type Named = Weighed & Core;

/**
 * Whether subjects of one name deserve a page. A heading such as "Housekeeping" comes round as often as a real
 * subject does, but what stands under it never speaks of it.
 */
export function earnsPage(names: readonly Weighed[], people: ReadonlySet<string>): boolean {
  if (names.some(({ declared }) => declared)) return true;
  if (names.some(({ name }) => people.has(name.toLowerCase()))) return false;
  const sum = (field: "weight" | "sources" | "echoes"): number => names.reduce((all, one) => all + one[field], 0);
  const isSpecific = ({ name }: Weighed): boolean =>
    coreOf(name).codes.length > 0 ||
    coreOf(name).stems.length >= SPECIFIC ||
    /[`_]|\P{Script=Latin}(?<=\p{L})/u.test(name);
  const isEchoed = sum("echoes") > 0 && sum("echoes") >= sum("weight") * ECHO_SHARE;
  return sum("weight") + sum("sources") - 1 >= ENOUGH && (isEchoed || names.some(isSpecific));
}

/**
 * For each subject that has a page, the subject that names the page. Variants of one name share a page, and a thin
 * subject goes to the page whose name is within its own. The result does not depend on the order of `subjects`.
 */
export function groupSubjects(subjects: readonly Weighed[], people: ReadonlySet<string>): Map<string, Weighed> {
  const standsAlone = ({ type }: Weighed): boolean => type === "record" || type === "decision";
  const heads = new Map(subjects.filter(standsAlone).map((subject) => [subject.id, subject]));
  const named = subjects.filter((one) => !standsAlone(one)).map((one): Named => ({ ...one, ...coreOf(one.name) }));
  const groups = joinVariants(named.sort(plainestFirst));
  const pages = groups.filter((group) => earnsPage(group, people));
  for (const group of pages) for (const { id } of group) heads.set(id, group[0]);

  const keyOf = ({ codes, stems }: Core): string | undefined => codes[0] ?? stems[0];
  const parents = groupBy(
    pages
      .map(([head]) => head)
      .filter(({ codes, stems, declared }) => codes.length > 0 || stems.length > 1 || declared),
    keyOf,
  );
  for (const thin of named.filter(({ id }) => !heads.has(id))) {
    const [parent] = [...thin.codes, ...thin.stems]
      .flatMap((key) => parents.get(key) ?? [])
      .filter((page) =>
        page.codes.length > 0
          ? page.codes.every((code) => thin.codes.includes(code))
          : shared(page, thin) === page.stems.length,
      )
      .sort((a, b) => b.codes.length - a.codes.length || b.stems.length - a.stems.length || plainestFirst(a, b));
    if (parent) heads.set(thin.id, parent);
  }
  return heads;
}

const shared = (a: Core, b: Core): number => a.stems.filter((word) => b.stems.includes(word)).length;

/** A number with its title says more than the number alone. */
function plainestFirst(a: Named, b: Named): number {
  const isBare = ({ stems }: Named): number => Number(stems.length === 0);
  const isOwn = ({ type }: Named): number => Number(type === "project");
  return (
    isOwn(b) - isOwn(a) ||
    a.padding - b.padding ||
    isBare(a) - isBare(b) ||
    a.name.length - b.name.length ||
    compareText(a.id, b.id)
  );
}

/** Each name joins the first group with a name that has its code, or all but a few of its words. */
function joinVariants(named: readonly Named[]): [Named, ...Named[]][] {
  const groups: [Named, ...Named[]][] = [];
  const byKey = new Map<string, [Named, ...Named[]]>();
  for (const subject of named) {
    const { codes, stems } = subject;
    const wordKeys =
      stems.length >= SPECIFIC ? stems.map((left) => stems.filter((word) => word !== left).join(" ")) : [];
    const keys = [
      codes.join(),
      ...(codes.length === 0 || stems.length > 1 ? [stems.join(" ")] : []),
      ...wordKeys,
    ].filter(Boolean);
    const fits = (other: Named): boolean => {
      if (codes.length > 0 && other.codes.length > 0) return codes.join() === other.codes.join();
      const numbers = ({ stems: words }: Core): string => words.filter((word) => /\d|^not?$/.test(word)).join();
      const [common, most] = [shared(subject, other), Math.max(stems.length, other.stems.length)];
      // A word more or less leaves the subject the same. One word for another may well change it, unless the name is long.
      const isSwap = common < Math.min(stems.length, other.stems.length);
      return numbers(subject) === numbers(other) && common >= most * NEARLY && (!isSwap || common > SPECIFIC);
    };
    const clashes = (other: Named): boolean => codes.length > 0 && other.codes.length > 0 && !fits(other);
    const found = keys.map((key) => byKey.get(key)).find((group) => group?.some(fits) && !group.some(clashes));
    const group = found ?? [subject];
    if (found) found.push(subject);
    else groups.push(group);
    for (const key of keys) if (!byKey.has(key)) byKey.set(key, group);
  }
  return groups;
}
