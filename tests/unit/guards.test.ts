import { describe, expect, test } from "vitest";
import { numberSentences } from "@/lib/claims/candidate";
import { faultFinder } from "@/lib/claims/check-candidate";
import { findDraftFaults } from "@/lib/wiki/write/check-draft";

describe("a candidate against its evidence", () => {
  const sentences = ["We did not approve the move.", "Heron costs 40k.", "It launches in May."].map((text) => ({
    text,
    start: 0,
    end: 0,
  }));
  const findFault = faultFinder(numberSentences([{ sentences, headings: [], depth: 0 }]), {
    title: "Notes",
    people: [],
  });

  test.each([
    [{ text: "The move was not approved.", sentences: [1] }, null],
    [{ text: "The launch of Heron is in May.", sentences: [3] }, null],
    [{ text: "Heron costs 40k.", sentences: [] }, "it cites no sentence"],
    [{ text: "Heron costs 40k.", sentences: [2, 9] }, "it cites a sentence that is not there"],
    [{ text: "The move was approved.", sentences: [1] }, "it and its evidence disagree about a negation"],
    [{ text: "Heron never costs 40k.", sentences: [2] }, "it and its evidence disagree about a negation"],
    [{ text: "Heron costs 50k.", sentences: [2] }, "its evidence does not have the number 50"],
    [{ text: "Heron costs Zed 40k.", sentences: [2] }, "its evidence does not have the name Zed"],
    [{ text: "Heron costs 40k.", sentences: [2], owner: "Zed" }, "the passage does not mention Zed"],
    [{ text: "Lunch tastes rather good.", sentences: [2] }, "its evidence is about something else"],
  ])("%j: %s", (candidate, fault) => {
    expect(findFault({ kind: "fact", ...candidate })).toBe(fault);
  });
});

describe("a draft against its claims", () => {
  const claims = ["Heron costs 40k.", "Heron does not store records."];
  const [costs, stores] = claims.map((text, index) => ({ text, claims: [index + 1] }));

  test("a faithful one passes", () => {
    expect(
      findDraftFaults([{ text: "Heron costs 40k and does not store records.", claims: [1, 2] }], claims, "Heron"),
    ).toEqual([]);
  });

  test.each([
    ["a dropped claim", [costs], /Claim 2/],
    ["a claim cited but not stated", [{ ...costs, claims: [1, 2] }], /Claim 2/],
    ["no citation", [costs, stores, { text: "It is popular.", claims: [] }], /does not cite/],
    ["a new number", [{ ...costs, text: "Heron costs 45k." }, stores], /number 45/],
    ["a new address", [{ ...costs, text: "Heron costs 40k, see https://x.test." }, stores], /address https/],
    ["a lost negation", [costs, { ...stores, text: "Heron does store records." }], /Claim 2/],
  ])("%s fails", (_case, draft, fault) => {
    expect(findDraftFaults(draft, claims, "Heron").join("\n")).toMatch(fault);
  });
});
