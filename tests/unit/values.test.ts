import { expect, test } from "vitest";
import { valueKey } from "@/lib/claims/normalise-value";
import { resolvePredicate } from "@/lib/claims/predicates";
import { compareValues } from "@/lib/claims/values/compare-values";

test.each([
  ["40k", "40,000", "same"],
  ["£1.2 million", "GBP 1,200,000", "same"],
  ["two weeks", "14 days", "same"],
  ["twelve months", "a year", "same"],
  ["twenty-five percent", "25%", "same"],
  ["1.5 kg", "1500 g", "same"],
  ["1 May", "May 1st, 2024", "same"],
  ["1 May", "Q2", "same"],
  ["3pm", "15:00", "same"],
  ["nightly", "every 24 hours", "same"],
  ["Ana", "Dr Ana Okoro", "same"],
  ["1 May 2024", "1 May 2025", "differs"],
  ["-18°C", "18°C", "differs"],
  ["KX-410", "KX-411", "differs"],
  ["Node 2.1", "Node 1.2", "differs"],
  ["£10", "€10", "apart"],
  ["$9 per month", "$90 a year", "apart"],
  ["8 engineers", "3 designers", "apart"],
])("%j against %j: %s", (a, b, likeness) => {
  expect(compareValues(valueKey(a, "2024-03-05"), valueKey(b, "2024-03-05"))).toBe(likeness);
});

test.each([
  ["go-live date", "date", false, { name: "launch date", holdsOne: true }],
  ["costs", "amount", false, { name: "price", holdsOne: true }],
  ["is led by", "name", false, { name: "lead", holdsOne: true }],
  ["uses", "name", true, { name: "uses", holdsOne: false }],
  ["manages", "name", false, { name: "manages", holdsOne: false }],
  ["Mascot", "name", true, { name: "mascot", holdsOne: true }],
])("the proposed predicate %j", (name, type, holdsOne, expected) => {
  expect(resolvePredicate(name, type, holdsOne)).toEqual(expected);
});
