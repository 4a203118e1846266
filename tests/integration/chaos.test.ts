import { expect, test } from "vitest";
import { runChaos } from "../chaos/run-chaos";

test("a short chaos run loses nothing, doubles nothing and keeps to the limits", async () => {
  const report = await runChaos({ engine: "embedded", seed: 1, faults: 8, users: 1, waves: 3 });
  expect(report.violations).toEqual([]);
  expect(report.undisturbed[0].articles.length).toBeGreaterThan(3);
  expect(new Set(report.faults).size).toBeGreaterThanOrEqual(5);
});
