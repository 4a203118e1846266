import { abridge } from "@/lib/base/format";
import { singular } from "@/lib/base/words";

/** What a predicate's values are. A `tool` is something used or relied on. */
export type Range = "person" | "when" | "amount" | "length" | "place" | "tool" | "label";

export type Predicate = {
  readonly name: string;
  readonly holdsOne: boolean;
  readonly range: Range;
  /** Other words for it, as in "the Heron go-live". */
  readonly nouns: string[];
  /** In dictionary form, with the preposition that marks the value where that decides the sense. */
  readonly verbs: string[];
};

const row = (name: string, holds: "one" | "many", range: Range, nouns: string, verbs = ""): Predicate => ({
  ...{ name, holdsOne: holds === "one", range },
  nouns: [name, ...nouns.split(", ").filter(Boolean)],
  verbs: verbs.split(", ").filter(Boolean),
});

export const PREDICATES: readonly Predicate[] = [
  row(
    "lead",
    "one",
    "person",
    "leader, leadership, head, manager, management, coordinator, organiser, organizer, in charge",
    "lead, head, head up, run, manage, oversee, direct, coordinate, organise, organize, supervise",
  ),
  row("owner", "one", "person", "ownership, responsibility, responsible", "own, maintain, handle, look after"),
  row("chair", "one", "person", "chairperson, chairman, chairwoman", "chair"),
  row("teacher", "one", "person", "instructor, tutor", "teach"),
  row("coach", "one", "person", "", "coach"),
  row("contact", "one", "person", "point of contact, contact person"),
  row("reports to", "one", "label", "line manager", "report to, report into"),
  row(
    "launch date",
    "one",
    "when",
    "launch, go-live, go live, go-live date, rollout, roll-out",
    "launch, go live, roll out",
  ),
  row("release date", "one", "when", "release, ship date, publication", "release, ship, come out, publish"),
  row("start date", "one", "when", "start, kickoff, kick-off", "start, begin, commence, kick off"),
  row(
    "end date",
    "one",
    "when",
    "end, expiry, expiry date, expiration, completion",
    "end, finish, complete, expire, run until, run out, wrap up",
  ),
  row("due date", "one", "when", "deadline, due, cut-off, cutoff", "due, submit by"),
  row("opening date", "one", "when", "opening", "open"),
  row("closing date", "one", "when", "closing", "close, shut"),
  row(
    "price",
    "one",
    "amount",
    "cost, fee, charge, pricing, rate, pay",
    "cost, price, charge, pay, sell for, sell at, retail, bill",
  ),
  row("budget", "one", "amount", "funding", "budget, allocate"),
  row("limit", "one", "amount", "cap, maximum, max, ceiling, quota, allowance, rate limit", "limit, cap, restrict"),
  row("capacity", "one", "amount", "", "seat, hold, fit, accommodate"),
  row("headcount", "one", "amount", "team size, staff count", "employ"),
  row("target", "one", "amount", "goal", "target, aim"),
  row(
    "retention",
    "one",
    "length",
    "retention period, retention time, retention window",
    "keep, retain, store, delete after, purge after",
  ),
  row("timeout", "one", "length", "time-out, expiry, lifetime", "time out, expire"),
  row("duration", "one", "length", "length, term", "last, take, run for"),
  row(
    "location",
    "one",
    "place",
    "venue, address, headquarters, office, home, room",
    "base, locate, headquarter, hold, take place, meet, sit, live, house, keep, store, situate, relocate",
  ),
  row("status", "one", "label", "state"),
  row("version", "one", "label", ""),
  row(
    "provider",
    "one",
    "tool",
    "supplier, vendor, contractor, carrier",
    "supply, provide, supply by, provide by, buy from, source from, order from, come from",
  ),
  row(
    "uses",
    "many",
    "tool",
    "tool, platform, system, software",
    "use, build with, build on, power by, go with, settle on, opt for, stick with",
  ),
  row("runs in", "many", "place", "", "run in, host in, host at, deploy in, deploy to"),
  row("runs on", "many", "tool", "hosting, host", "run on, host on, host by, host with, deploy on"),
  row("written in", "many", "tool", "", "write in"),
  row("depends on", "many", "label", "dependency", "depend on, rely on"),
  row("integrates with", "many", "label", "integration", "integrate with"),
  row("supports", "many", "label", "", "support"),
  row("part of", "many", "label", ""),
  row("member", "many", "label", "members, attendee, attendees, participant, contributor, reviewer"),
];

const BY_NAME = new Map(PREDICATES.map((predicate) => [predicate.name, predicate]));

export function findPredicate(name: string | undefined): Predicate | undefined {
  return BY_NAME.get(name ?? "");
}

export function findByNoun(noun: string, ranges: readonly Range[]): Predicate | undefined {
  return PREDICATES.find(({ range, nouns }) => ranges.includes(range) && nouns.includes(noun));
}

export function findByVerb(verb: string, ranges: readonly Range[]): Predicate | undefined {
  return PREDICATES.find(({ range, verbs }) => ranges.includes(range) && verbs.includes(verb));
}

const RANGES_OF_TYPE: Record<string, Range[]> = {
  amount: ["amount"],
  length: ["length", "amount"],
  date: ["when"],
  day: ["when"],
  time: ["when"],
  every: ["when"],
};

/** The predicates that a type of value can fill. */
export function rangesOf(type: string): Range[] {
  return RANGES_OF_TYPE[type] ?? ["person", "place", "tool", "label"];
}

/** The usual name of a predicate that either compiler proposes. The table knows better how many values it holds. */
export function resolvePredicate(
  proposed: string,
  type: string,
  holdsOne: boolean,
): { name: string; holdsOne: boolean } {
  const name = abridge(
    proposed
      .toLowerCase()
      .replaceAll("_", " ")
      .replace(/^(?:is|has|are) /, ""),
    80,
  );
  const asVerb = name
    .replace(/^\w+/, singular)
    .replace(/^(?:led|headed|managed) by$/, "lead")
    .replace(/^owned by$/, "own");
  const bare = asVerb.replace(/ (?:on|in|at|by|of)$/, "");
  const known =
    findPredicate(name) ??
    findByNoun(name, rangesOf(type)) ??
    // "Ana leads Heron" with Ana as the subject is not the slot "lead": she may lead many things.
    [asVerb, bare]
      .map((verb) =>
        findByVerb(
          verb,
          rangesOf(type).filter((range) => range !== "person" || / by$/.test(name)),
        ),
      )
      .find(Boolean);
  return known ? { name: known.name, holdsOne: known.holdsOne } : { name, holdsOne };
}
