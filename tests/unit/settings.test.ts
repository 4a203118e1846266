import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeSettings } from "@/docs/describe-settings";
import { parseSettings } from "@/lib/platform/settings";

test.each([
  [{ PORT: "eighty" }, "The setting PORT must be a whole number from 1 to 65535."],
  [{ IBID_ENGINE: "cron" }, "The setting IBID_ENGINE must be one of: inngest, embedded."],
  [{ OPENAI_BASE_URL: "localhost:11434" }, "The setting OPENAI_BASE_URL must be an address that starts with http"],
  [{ DATABASE_URL: "mysql://db/ibid" }, "The setting DATABASE_URL must look like postgresql://"],
])("%j is refused by name", (env, message) => {
  expect(() => parseSettings(env)).toThrow(message);
});

test("an empty variable is an unset one", () => {
  expect(parseSettings({ PORT: "", OPENAI_API_KEY: "" })).toEqual(parseSettings({}));
});

test("docs/settings.md is what `npm run docs` would write", () => {
  expect(readFileSync("docs/settings.md", "utf8")).toBe(describeSettings());
});
