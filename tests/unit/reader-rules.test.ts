import { expect, test } from "vitest";
import { ownPath } from "@/lib/base/addresses";
import { directionOf } from "@/lib/base/direction";
import { describeTimeLeft } from "@/lib/sources/time-left";

test.each([
  [
    "too short to tell",
    [
      [0, 0],
      [1, 0.1],
    ],
    null,
  ],
  [
    "standing still",
    [
      [0, 0.2],
      [30, 0.2],
    ],
    null,
  ],
  [
    "a tenth in 20 s",
    [
      [0, 0],
      [20, 0.1],
    ],
    "about 3 minutes left",
  ],
  [
    "nearly done",
    [
      [0, 0],
      [20, 0.9],
    ],
    "under a minute left",
  ],
  [
    "a quick start long ago is forgotten",
    [
      [0, 0],
      [10, 0.5],
      [130, 0.505],
    ],
    "about 3 hours left",
  ],
])("time left: %s", (_name, samples, words) => {
  expect(describeTimeLeft(samples.map(([seconds, fraction]) => ({ at: seconds * 1000, fraction })))).toBe(words);
});

test.each([
  "//elsewhere.test",
  "/\\elsewhere.test",
  "/\t/elsewhere.test",
  "https://elsewhere.test",
  "javascript:x",
  ["/s/a"],
  "",
])("signing in does not lead on to %j", (wanted) => expect(ownPath(wanted)).toBeUndefined());

test("signing in leads on to one of Ibid's own pages", () => {
  expect(ownPath("/s/abc/wiki/caf%C3%A9?asOf=2024-03-05")).toBe("/s/abc/wiki/caf%C3%A9?asOf=2024-03-05");
});

test.each([
  ["1. «שלום» world", "rtl"],
  ["- 2024: خطة", "rtl"],
  ["Heron خطة", "ltr"],
  ["42", "ltr"],
])("%s runs %s", (text, direction) => {
  expect(directionOf(text)).toBe(direction);
});
