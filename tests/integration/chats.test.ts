import { expect, test } from "vitest";
import { db } from "@/lib/platform/db";
import { eraseEverywhere } from "@/lib/removal/erase-everywhere";
import { SearchQuery, searchSpace } from "@/lib/search/search-space";
import { correctSource } from "@/lib/sources/correct-source";
import { BO, makeSlackDay, SLACK_LISTINGS } from "../support/files/slack";
import { findInSpace } from "../support/find-in-database";
import { compile, newSpace, untilIdle, withDatabase } from "../support/in-process";
import { makeZip } from "../support/make-files";
import { readWiki } from "../support/read-wiki";

withDatabase({ dispatcher: true });

const findSource = ({ spaceId }, name: string) =>
  db().source.findFirstOrThrow({ where: { spaceId, name: { endsWith: name } } });
const search = (grant, query: object) => searchSpace(grant, SearchQuery.parse(query));
const pagesOf = ({ titles, page }) => titles.map(page).join("\n");

test("a message has its own day in claims, pages, search and answers, whatever date its chat is given", async () => {
  const grant = await newSpace();
  const messages = [
    "23/05/2025, 09:00 - Ana Okoro: The glaze costs £9.",
    "02/07/2025, 09:00 - Ana Okoro: The glaze costs £7.",
    "02/07/2025, 09:01 - Bo Lind: The new shelves arrive tomorrow.",
  ];
  await compile(grant, { "WhatsApp Chat with Potters.txt": messages.join("\n") });
  await correctSource(grant, (await findSource(grant, "Potters.txt")).id, { date: "2025-09-01" });
  await untilIdle(grant);
  const wiki = await readWiki(grant);
  expect(Object.values(wiki.faults).flat()).toEqual([]);
  expect(wiki.withStatus("superseded")).toEqual(["The glaze costs £9."]);
  expect(wiki.page(wiki.titles.find((title) => title.startsWith("WhatsApp")))).toMatch(
    /## 23 May 2025.*£9.*## 2 July 2025.*£7.*tomorrow.*3 July 2025/s,
  );
  for (const shelf of ["passages", "claims"]) {
    const hits = await search(grant, { q: "glaze", in: shelf, from: "2025-07-01", to: "2025-07-31" });
    expect(hits.map(({ date }) => date)).toEqual(["2025-07-02"]);
  }
  expect(await wiki.ask("How much does the glaze cost?")).toContain("£7");
  expect(await wiki.ask("How much did the glaze cost in May 2025?")).toContain("£9");
});

test("a chat whose dates could be read in two ways gets its days from the date that a person gives it", async () => {
  const grant = await newSpace();
  const text = "03/04/2025, 09:00 - Ana Okoro: The kiln is hot.\n05/06/2025, 09:00 - Bo Lind: The kiln is cold again.";
  await compile(grant, { "chat.txt": text });
  await correctSource(grant, (await findSource(grant, "chat.txt")).id, { date: "2025-03-04" });
  await untilIdle(grant);
  expect(pagesOf(await readWiki(grant))).toMatch(/## 4 March 2025.*hot.*## 6 May 2025.*cold/s);
  expect(await search(grant, { q: "cold", in: "passages" })).toMatchObject([{ date: "2025-05-06" }]);
});

const DAYS = {
  "pottery/2025-03-04.json": makeSlackDay(["The glaze costs £9.", { user: BO, text: "The glaze costs £7." }]),
  "pottery/2025-03-05.json": makeSlackDay([`Ask <@${BO}> about Fenwold in <#C01POT>.`], "2025-03-05"),
  "wages/2025-03-04.json": makeSlackDay(["Mossgate gets a rise."]),
  "D04ABCDEF/2025-03-04.json": makeSlackDay(["Mossgate is leaving."]),
};
const inFolder = (files: object) => Object.entries(files).map(([name, text]) => [`export/${name}`, text]);

test.each([
  ["a zip", [[["export.zip", makeZip({ ...DAYS, ...SLACK_LISTINGS })]]]],
  ["a folder", [inFolder(SLACK_LISTINGS), inFolder(DAYS)]],
  ["a folder whose listings come last", [inFolder(DAYS), inFolder(SLACK_LISTINGS)]],
])("Slack's export as %s has people's names, and keeps what is private off the wiki", async (_how, uploads) => {
  const grant = await newSpace();
  for (const files of uploads) await compile(grant, files);
  const wiki = await readWiki(grant);
  expect(wiki.withStatus("superseded")).toEqual(["The glaze costs £9."]);
  expect(pagesOf(wiki)).toMatch(/Ana Okoro.*Ask @\[?Bo Lind.* about Fenwold in \\?#pottery/s);
  expect(pagesOf(wiki)).not.toContain("Mossgate");
  expect(await search(grant, { q: "Mossgate" })).toEqual([]);
  expect((await findSource(grant, "wages/2025-03-04.json")).reason).toContain("#wages is a private channel");
  expect((await findSource(grant, "ABCDEF/2025-03-04.json")).reason).toContain("direct messages");
});

test("a private day can be published by choice, and a day can be erased from its zip", async () => {
  const grant = await newSpace();
  await compile(grant, [["export.zip", makeZip({ ...DAYS, ...SLACK_LISTINGS })]]);
  await correctSource(grant, (await findSource(grant, "wages/2025-03-04.json")).id, { mode: "graph" });
  await eraseEverywhere(grant, (await findSource(grant, "2025-03-05.json")).id);
  await untilIdle(grant);
  expect(pagesOf(await readWiki(grant))).toContain("gets a rise");
  expect(await findInSpace(grant.spaceId, "fenwold")).toEqual([]);
});
