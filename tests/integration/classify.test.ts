import { expect, test } from "vitest";
import { withdrawSource } from "@/lib/sources/withdraw-source";
import { getArticle } from "@/lib/wiki/read/get-article";
import { listArticles } from "@/lib/wiki/read/list-articles";
import { compile, newSpace, untilIdle, withDatabase } from "../support/in-process";

withDatabase({ dispatcher: true });

const titlesOf = async (grant) =>
  (await listArticles(grant, { limit: 200, cursor: "" })).items
    .filter(({ title }) => !title.startsWith("Weekly"))
    .map(({ title }) => title);
const minutes = (sections: Record<string, string>) =>
  `# Weekly sync\n\n${Object.entries(sections)
    .map(([heading, text]) => `## ${heading}\n\n${text}`)
    .join("\n\n")}`;
const checks = (thing: string, from: number, count: number) =>
  Array.from({ length: count }, (_, at) => `The ${thing} passed trial ${from + at} cleanly.`).join(" ");

test("variants of a name share a page; a heading that its text never speaks of gets none, however often it comes", async () => {
  const grant = await newSpace();
  const names = ["Seat maps", "Seat map proposal", "Implement seat maps"];
  await compile(
    grant,
    names.map((name, at) => [
      `2024-0${at + 1}-05.md`,
      minutes({ [name]: checks("seat map", at * 9, 2), Housekeeping: checks("kettle", at * 9, 3) }),
    ]),
  );
  expect(await titlesOf(grant)).toEqual(["Seat maps"]);
  expect((await getArticle(grant, "seat-maps")).citations).toHaveLength(6);
});

test("a thin subject lodges under its own name on the page within whose name it falls, and its old address leads there", async () => {
  const grant = await newSpace();
  const [, , { id }] = await compile(grant, {
    "2024-01-05.md": minutes({ "Seat maps": checks("seat map", 1, 4) }),
    "2024-02-05.md": minutes({ "Printed seat maps": checks("printed map", 1, 1) }),
    "2024-03-05.md": minutes({ "Printed seat maps": checks("printed map", 2, 3) }),
  });
  expect(await titlesOf(grant)).toEqual(["Printed seat maps", "Seat maps"]);
  await withdrawSource(grant, id);
  await untilIdle(grant);
  const page = await getArticle(grant, "printed-seat-maps");
  expect([page.slug, JSON.stringify(page.blocks)]).toEqual([
    "seat-maps",
    expect.stringContaining("printed map passed trial 1"),
  ]);
});

test("an overgrown article splits by year, loses no claim, and is whole again when it shrinks", async () => {
  const grant = await newSpace();
  const [, { id }] = await compile(grant, {
    "2022-05-05.md": minutes({ Ferry: checks("ferry", 100, 60) }),
    "2024-05-05.md": minutes({ Ferry: checks("ferry", 200, 60) }),
  });
  const [whole, part] = [await getArticle(grant, "ferry"), await getArticle(grant, "ferry-2022")];
  expect([whole, part].map(({ citations, related }) => [citations.length, related[0].title])).toEqual([
    [60, "Ferry: 2022"],
    [60, "Ferry"],
  ]);
  await withdrawSource(grant, id);
  await untilIdle(grant);
  expect([await titlesOf(grant), (await getArticle(grant, "ferry-2022")).slug]).toEqual([["Ferry"], "ferry"]);
});

test("eleven steps stand in order, whatever they hold, and a table stays a table", async () => {
  const grant = await newSpace();
  const steps = [
    "Stop the queue",
    "Bo Lind will call the bank by Friday",
    "Is the light green?",
    "Set the limit to 5",
    "Wait",
    "Read [the guide](https://example.test)",
    "Drain it",
    "Copy the key",
    "Maybe rest",
    "Start the queue",
    "Tell the desk",
  ];
  const list = steps
    .map((step, at) => `${at + 1}. ${step}${at === 6 ? "\n   - first the east side\n   - then the west" : ""}`)
    .join("\n");
  const table = "| Day | Desk | Phone |  \n|---|---|---|  \n| 1 May | east | 100 |\n| 2 May | west | 101 |\n---";
  await compile(grant, { "restart.md": `# Restart\n\n## Steps\n\n${list}\n\n## Rota\n\n${table}` });
  const { blocks } = await getArticle(grant, "restart");
  const linesOf = (kind: string) => blocks.find((block) => block.kind === kind).lines;
  expect(linesOf("steps").map(({ runs }) => runs[0].text.slice(0, 4))).toEqual(steps.map((step) => step.slice(0, 4)));
  expect(linesOf("table").map(({ cells }) => cells.map(({ runs }) => runs[0].text))).toEqual([
    ["1 May", "east", "100"],
    ["2 May", "west", "101"],
  ]);
});

test("a decision record opens with its decision and the reason, said once", async () => {
  const grant = await newSpace();
  const text =
    "# 7. Use a shared cache\n\n## Context\n\nThe shop has four servers. We need sessions to outlive a restart.\n\n## Decision\n\nWe should keep sessions in a shared cache.";
  await compile(grant, { "adr/0007-cache.md": text });
  const { blocks } = await getArticle(grant, "use-a-shared-cache");
  expect(blocks[0].lines[0]).toMatchObject({
    runs: [{ text: "We should keep sessions in a shared cache." }],
    reason: [{ text: "We need sessions to outlive a restart." }],
  });
  expect(JSON.stringify(blocks).match(/outlive/g)).toHaveLength(1);
});

test("a meeting that recurs has one page for the year, by date, and the old addresses lead there", async () => {
  const grant = await newSpace();
  const meeting = (day: number): [string, string] => [
    `2024-03-0${day}.md`,
    `# Weekly sync\n\nAttendees: Ana Okoro, Bo Lind\n\nThe nightly job failed ${day + 1} times.`,
  ];
  await compile(grant, [1, 2, 3, 4].map(meeting));
  expect((await getArticle(grant, "weekly-sync-1-march-2024")).title).toBe("Weekly sync, 1 March 2024");
  await compile(grant, [meeting(5)]);
  const series = await getArticle(grant, "weekly-sync-1-march-2024");
  expect(series.title).toBe("Weekly sync, 2024");
  expect(JSON.stringify(series.blocks)).toMatch(/5 March 2024.*failed 6 times.*1 March 2024.*failed 2 times/);
});
