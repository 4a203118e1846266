import fc from "fast-check";
import { expect, test } from "vitest";
import { compareNames, listBlocks } from "@/lib/truth/identity/compare-names";
import { findHeads } from "@/lib/truth/identity/find-heads";

const named = (type: string) => (name: string) => ({ id: `${type} ${name}`, name, type, sources: 1 });
const [person, thing] = [named("person"), named("concept")];

test.each([
  [person("Ms Okoro"), person("Ana Okoro"), [], "same"],
  [person("A. Okoro"), person("Ana Okoro"), [person("Ben Okoro")], "same"],
  [person("Okoro, Ana"), person("Ana Okoro"), [], "same"],
  [person("anaokoro"), person("Ana Okoro"), [], "same"],
  [person("Dr Ana Okoro"), person("Ana Okoro"), [], "same"],
  [thing("Ana Okoro"), person("Ana Okoro"), [], "same"],
  [thing("KX410"), thing("KX-410"), [], "same"],
  [person("Ms Okoro"), person("Ana Okoro"), [person("Ida Okoro")], "open"],
  [person("Ms Okoro"), person("Ana Okoro"), [person("Mr Okoro")], "open"],
  [person("Ana Okoro"), person("Ana Maria Okoro"), [], "open"],
  [thing("Heron"), person("Heron"), [], "open"],
  [thing("Billing"), thing("Billing service"), [], "open"],
  [thing("CDP"), thing("Customer data platform"), [], "open"],
  [person("Ana"), person("Ana Okoro"), [], undefined],
  [person("Ana Lind"), person("Ana Okoro"), [], undefined],
  [person("Anna Okoro"), person("Ana Okoro"), [], undefined],
  [person("B. Okoro"), person("Ana Okoro"), [], undefined],
  [thing("KX-410"), thing("KX-411"), [], undefined],
  [thing("C"), thing("C++"), [], undefined],
  [thing("Release 1.12"), thing("Release 11.2"), [], undefined],
  [thing("Plan A"), thing("Plan"), [], undefined],
])("$name and %j", (a, b, others, state) => {
  const found = compareNames(
    a,
    b,
    [a, b, ...others].filter(({ type }) => type === "person"),
  );
  expect(found?.state).toBe(state);
  expect(
    compareNames(
      b,
      a,
      [...others, b, a].filter(({ type }) => type === "person"),
    ),
  ).toEqual(found);
  if (state) expect([found.into, listBlocks(a).some((block) => listBlocks(b).includes(block))]).toEqual([b, true]);
});

test("no chain of merges joins two that are not the same, and the order of the matches does not matter", () => {
  const id = fc.constantFrom(..."abcdef");
  const edge = fc.record({
    fromId: id,
    intoId: id,
    state: fc.constantFrom("same", "same", "different"),
    by: fc.constantFrom("rule", "model", "person"),
  });
  const property = fc.property(fc.array(edge), (drawn) => {
    const edges = drawn.filter(({ fromId, intoId }) => fromId !== intoId).map((each, at) => ({ ...each, id: `${at}` }));
    const heads = findHeads(edges, () => true);
    const headOf = (each: string) => heads.get(each) ?? each;
    expect(
      edges.filter(({ state, fromId, intoId }) => state === "different" && headOf(fromId) === headOf(intoId)),
    ).toEqual([]);
    expect([...heads.values()].filter((head) => heads.has(head))).toEqual([]);
    expect(findHeads(edges.toReversed(), () => true)).toEqual(heads);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
