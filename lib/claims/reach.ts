import { unique } from "@/lib/base/collections";
import { contentWords } from "@/lib/base/note-words";
import { ownerKey } from "./find-slot";
import { findPredicate } from "./predicates";
import { partsOf } from "./values/compare-values";
import type { Task, Topic, Wording } from "./wording";

/**
 * How evidence acts across slots: it may bear on any evidence that has one of its `reaches` among its `handles`.
 * These only find candidates, and hold a name wherever there is one, so that they find few however large the space.
 */
export type Reach = { readonly handles: string[]; readonly reaches: string[] };

const MAX_CHOICE_WORDS = 12;

export function findReach(wording: Omit<Wording, "excerpt">): Reach {
  const { topic, task, record, link, decision, text, replaces, amends } = wording;
  const handles = [
    ...(topic ? handlesOfTopic(topic) : []),
    ...(decision ? cross(["chose"], contentWords(text).slice(0, MAX_CHOICE_WORDS)) : []),
    ...(task && !task.reported ? keysOfTask(task, true) : []),
    ...(record?.keys.map((key) => `record|${key}`) ?? []),
    ...(link?.newer?.keys.map((key) => `successor|${key}`) ?? []),
  ];
  const reaches = [
    ...(topic ? reachesOfTopic(topic) : []),
    ...(decision
      ? cross(
          ["chose"],
          [replaces, amends].flatMap((named) => contentWords(named ?? "").slice(-1)),
        )
      : []),
    ...(task ? keysOfTask(task, !task.owner || !task.reported) : []),
    ...(record?.keys.map((key) => `successor|${key}`) ?? []),
    ...(link?.older.keys.map((key) => `record|${key}`) ?? []),
  ];
  return { handles: unique(handles), reaches: unique(reaches) };
}

const cross = (lefts: readonly string[], rights: readonly string[]): string[] =>
  lefts.flatMap((left) => rights.map((right) => `${left}|${right}`));

const typesOf = (key: string | undefined): string[] =>
  partsOf(key).map(({ type }) => (/^(?:date|day)$/.test(type) ? "day" : type));

/** A name by its first word and a date without its year, as someone recalling it would give it. */
const recall = (key: string | undefined): string[] =>
  partsOf(key).map(({ type, size }) => `was ${type === "date" ? size.slice(5, 7) : size.split(" ")[0]}`);

function handlesOfTopic({ words, names, scope, facet, value, loose }: Topic): string[] {
  const anchors = [names, scope, words].find((some) => some.length > 0) ?? [facet ?? ""];
  const isCommon = names.length === 0 && scope.length === 0;
  const named = cross(recall(value), [...words, ...scope, ...(isCommon ? [""] : [])]);
  const whole = !loose && names.length === 0 && words.length > 1 ? [words.toSorted().join(" ")] : [];
  return [
    ...cross(
      typesOf(value).filter((type) => !loose || type !== "name"),
      [...anchors, ...whole],
    ),
    ...named,
  ];
}

function reachesOfTopic({ words, names, scope, context, facet, value, was, change, one }: Topic): string[] {
  if (!change && !one) return [];
  const own = words.length + scope.length > 0 ? [...words, ...scope] : [facet ?? ""];
  const anchors = [...own, ...context, ...(facet && !findPredicate(facet) ? [facet] : []), words.toSorted().join(" ")];
  return [
    ...cross(typesOf(value), anchors),
    ...cross(recall(was), names.length > 0 ? [...names, ""] : [...words, ...scope, ""]),
  ];
}

function keysOfTask({ owner, words }: Task, byWordsAlone: boolean): string[] {
  const first = words.slice(0, 4).sort();
  const pairs =
    first.length === 1 ? first : first.flatMap((word, at) => first.slice(at + 1).map((other) => `${word} ${other}`));
  return [...(owner ? cross([`task ${ownerKey(owner)}`], first) : []), ...(byWordsAlone ? cross(["task"], pairs) : [])];
}
