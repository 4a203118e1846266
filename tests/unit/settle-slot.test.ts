import fc from "fast-check";
import { expect, test } from "vitest";
import rule from "@/lib/truth/rule.thread";
import { applyVerdict, findPolicyVerdict } from "@/lib/truth/verdicts";

const [JAN, APR, SEP] = ["2024-01-05", "2024-04-05", "2024-09-05"];
const ONE = { holdsOne: true };

/** A claim that gives the value `id` on each of the dates. */
function said(id: string, dates: (string | null)[], { authority = 0, ...wording }: Record<string, unknown> = {}) {
  const evidence = dates.map((date, at) => ({
    ...{ date, authority, sourceId: `${id}-${at}`, start: 0 },
    wording: { text: id, valueKey: `name=${id}`, ...wording },
  }));
  return { id, kind: "attribute", evidence };
}
/** One slot through the rules and settling, and through a policy if there is one. */
function settleSlot(rivals, { holdsOne, policy, asOf }: { holdsOne: boolean; policy?: string; asOf?: string }) {
  const claims = rivals.map((rival) => ({ ...rival, slot: "city", predicate: "city" }));
  const open = { reason: "", outcomes: rule({ claims, holdsOne: new Map([["city", holdsOne]]), asOf }).outcomes };
  const verdict = policy && findPolicyVerdict(open, rivals, policy);
  return verdict ? applyVerdict(open, verdict) : open;
}
const each = (field: string, { outcomes }) =>
  Object.fromEntries([...outcomes].map(([id, outcome]) => [id, outcome[field]]));

test.each([
  ["one value stands", [said("oslo", [JAN, SEP])], { oslo: "standing" }],
  [
    "a later value replaces an earlier",
    [said("oslo", [JAN]), said("lima", [SEP])],
    { oslo: "superseded", lima: "standing" },
  ],
  ["two values of one date", [said("oslo", [SEP]), said("lima", [SEP])], { oslo: "disputed", lima: "disputed" }],
  ["an undated rival", [said("oslo", [SEP]), said("lima", [null])], { oslo: "disputed", lima: "disputed" }],
  [
    "a later value ends a dispute",
    [said("oslo", [JAN]), said("lima", [JAN]), said("bern", [APR])],
    { oslo: "superseded", lima: "superseded", bern: "standing" },
  ],
  [
    "a repeated message keeps its own date",
    [said("oslo", [SEP], { repeated: { date: JAN } }), said("lima", [APR])],
    { oslo: "superseded", lima: "standing" },
  ],
  [
    "a value that takes effect later outlasts one said in between",
    [said("oslo", [APR]), said("lima", [JAN], { effective: SEP })],
    { oslo: "superseded", lima: "standing" },
  ],
  [
    "a price by the month and one by the year",
    [said("a", [JAN], { valueKey: "amount=9 /month" }), said("b", [SEP], { valueKey: "amount=90 /year" })],
    { a: "standing", b: "standing" },
  ],
])("%s", (_case, rivals, statuses) => {
  expect(each("status", settleSlot(rivals, ONE))).toEqual(statuses);
});

test("values of a predicate that holds many stand together", () => {
  const ruling = settleSlot([said("oslo", [JAN]), said("lima", [SEP])], { holdsOne: false });
  expect(each("status", ruling)).toEqual({ oslo: "standing", lima: "standing" });
});

test("a value that comes back has two spells, and a day in between gives the other", () => {
  const rivals = [said("ana", [JAN, SEP]), said("bo", [APR])];
  const ruling = settleSlot(rivals, ONE);
  expect(each("spells", ruling)).toEqual({
    ana: [
      { from: JAN, to: APR },
      { from: SEP, to: null },
    ],
    bo: [{ from: APR, to: SEP }],
  });
  expect(each("supersededBy", ruling)).toEqual({ bo: "ana" });
  expect(each("status", settleSlot(rivals, { ...ONE, asOf: "2024-06-01" }))).toEqual({
    ana: "superseded",
    bo: "standing",
  });
});

test("a change that is reported late counts from when it took effect", () => {
  const ruling = settleSlot([said("oslo", [JAN]), said("lima", [SEP], { effective: APR })], ONE);
  expect(each("spells", ruling)).toEqual({ oslo: [{ from: JAN, to: APR }], lima: [{ from: APR, to: null }] });
});

const tied = [said("old", [JAN]), said("oslo", [SEP]), said("lima", [SEP])];

test.each([
  [{ kind: "coexist" }, { oslo: "standing", lima: "standing" }],
  [
    { kind: "same", winnerId: "oslo" },
    { oslo: "standing", lima: "standing" },
  ],
  [
    { kind: "wins", winnerId: "oslo" },
    { oslo: "standing", lima: "superseded" },
  ],
  [
    { kind: "supersede", winnerId: "lima" },
    { oslo: "superseded", lima: "standing" },
  ],
  [{ kind: "neither" }, { oslo: "superseded", lima: "superseded" }],
  [
    { kind: "wins", winnerId: "old" },
    { oslo: "disputed", lima: "disputed" },
  ],
])("the verdict %j touches only the dispute", (verdict, statuses) => {
  const ruling = applyVerdict(settleSlot(tied, ONE), { ...verdict, reason: "So ruled." });
  expect(each("status", ruling)).toEqual({ old: "superseded", ...statuses });
  expect(each("sameAs", ruling)).toEqual(verdict.kind === "same" ? { lima: "oslo" } : {});
});

test.each([
  ["authority", [said("oslo", [SEP]), said("lima", [SEP])], undefined],
  ["authority", [said("oslo", [SEP], { authority: 1 }), said("lima", [SEP])], "oslo"],
  ["authority", [said("oslo", [SEP], { authority: -1 }), said("lima", [SEP])], "lima"],
  ["recency", [said("oslo", [SEP]), said("lima", [null])], "oslo"],
  ["recency", [said("oslo", [SEP]), said("lima", [SEP])], undefined],
  ["evidence", [said("oslo", [SEP]), said("lima", [SEP, SEP])], "lima"],
  ["both", [said("oslo", [SEP]), said("lima", [SEP])], "coexist"],
])("policy %s, case %#", (policy, rivals, expected) => {
  const verdict = findPolicyVerdict(settleSlot(rivals, ONE), rivals, policy);
  expect(verdict?.winnerId ?? verdict?.kind).toBe(expected);
});

test("order-blind, and one value at most is current outside a dispute", () => {
  const dates = fc.array(fc.constantFrom(JAN, APR, SEP, null), { minLength: 1, maxLength: 3 });
  const claims = fc.array(fc.tuple(dates, fc.integer({ min: -1, max: 1 })), { minLength: 1, maxLength: 4 });
  const property = fc.property(
    claims,
    fc.constantFrom(undefined, "authority", "recency", "evidence"),
    (given, policy) => {
      const rivals = given.map(([days, authority], at) => said(`v${at}`, days, { authority }));
      const backwards = rivals.map((rival) => ({ ...rival, evidence: rival.evidence.toReversed() })).reverse();
      const ruling = settleSlot(rivals, { ...ONE, policy });
      expect(settleSlot(backwards, { ...ONE, policy })).toEqual(ruling);
      const statuses = Object.values(each("status", ruling));
      expect(statuses.filter((status) => status === "standing")).toHaveLength(statuses.includes("disputed") ? 0 : 1);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});
