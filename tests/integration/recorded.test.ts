import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { amendSettings } from "@/lib/platform/settings";
import { withDatabase } from "../support/in-process";
import { Misbehaviour, startModelStub } from "../support/model-stub";
import { keyOf, PROBES, playStory, RECORDING, STAGES } from "../support/recorded-story";

withDatabase({ dispatcher: true });

test("a strong model's recorded replies give a wiki that has noticed every change in the story", async () => {
  const replies = JSON.parse(readFileSync(RECORDING, "utf8"));
  const stub = await startModelStub();
  onTestFinished(stub.close);
  for (const name of STAGES)
    stub.script[name] = (_input, call) => replies[keyOf(call)] ?? new Misbehaviour({ status: 400 });
  amendSettings({ OPENAI_BASE_URL: stub.url });

  const { audit, scores, passed } = await playStory().finally(() =>
    expect(
      stub.calls
        .filter(({ name }) => STAGES.includes(name))
        .map(keyOf)
        .filter((key) => !replies[key]),
      "Requests have changed: run `npm run record`",
    ).toEqual([]),
  );
  // Whether a subject of three claims has a page or a section is the model's to choose.
  const { "subjects with a page": _subjects, ...promised } = scores;
  expect([...Object.values(audit.faults), ...Object.values(promised).map(({ misses }) => misses)].flat()).toEqual([]);
  expect(passed).toEqual(PROBES.slice(4).map(([, sentence]) => sentence));
  const prose = Object.entries<string>(audit.files)
    .filter(([file]) => !file.startsWith("sources/"))
    .map(([, text]) => text.split("[^1]:")[0])
    .join("\n");
  expect(prose).toMatch(/£195[^\n]*3 May 2024|3 May 2024[^\n]*£195/);
  expect(prose).not.toMatch(/tomorrow|gestern|yesterday|Shown as plain claims/);
  expect(audit.claims.find(({ text }) => text.includes("£60")).status).toBe("standing");
});
