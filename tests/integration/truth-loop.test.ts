import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { withdrawSource } from "@/lib/sources/withdraw-source";
import { listClaims } from "@/lib/truth/list-claims";
import { openSweeps, wakeLagging } from "@/lib/truth/open-sweeps";
import { setPredicate } from "@/lib/truth/predicate-settings";
import { listReview } from "@/lib/truth/review/list-review";
import { getArticle } from "@/lib/wiki/read/get-article";
import { compile, newSpace, untilIdle, withDatabase } from "../support/in-process";
import { startModelStub } from "../support/model-stub";
import { readScripted } from "../support/scripted-reader";

withDatabase({ dispatcher: true });
let stub: Awaited<ReturnType<typeof startModelStub>>;
beforeAll(async () => {
  stub = await startModelStub();
});
afterAll(() => stub.close());
afterEach(() => amendSettings({ IBID_TRUTH: "on", OPENAI_BASE_URL: "" }));

const standing = async (grant) =>
  (await listClaims(grant, { limit: 99, cursor: "", status: "standing" })).items.map(({ value }) => value).sort();

test("with truth maintenance off, pages still follow sources; switched on, it catches up", async () => {
  amendSettings({ IBID_TRUTH: "off" });
  const grant = await newSpace();
  const [{ id }] = await compile(grant, {
    "a.md": "Heron runs in Oslo.",
    "2024-01-05.md": "Heron launches on 1 May.",
    "2024-02-05.md": "Heron launches on 12 June.",
  });
  await withdrawSource(grant, id);
  await untilIdle(grant);
  expect(await standing(grant)).toEqual(["1 May", "12 June"]);
  expect((await getArticle(grant, "heron")).citations.map(({ quote }) => quote).join()).toMatch(/^(?!.*Oslo).*1 May/);
  amendSettings({ IBID_TRUTH: "on" });
  await wakeLagging();
  await untilIdle(grant);
  expect(await standing(grant)).toEqual(["12 June"]);
});

test("when the outbox's numbers begin again, readers rewind, even once the new numbers have passed their cursors", async () => {
  const grant = await newSpace();
  await compile(grant, { "2024-01-05.md": "Heron launches on 1 May." });
  await db().outboxEvent.deleteMany({ where: { spaceId: grant.spaceId } });
  await compile(grant, {
    "2024-02-05.md": "Heron launches on 12 June.",
    ...Object.fromEntries([1, 2, 3, 4].map((at) => [`${at}.md`, `Wren passed check ${at}.`])),
  });
  expect((await standing(grant)).filter(Boolean)).toEqual(["12 June"]);
});

test("the sweep puts near names to the model once, and what it merges can be undone for good", async () => {
  amendSettings({ OPENAI_BASE_URL: stub.url });
  const numberOf = (names, wanted: string) => names.find(({ name }) => name === wanted)?.number;
  Object.assign(stub.script, {
    extract: readScripted,
    match: ({ pairs }) => ({ pairs: pairs.map(({ number }) => ({ pair: number, answer: "same" })) }),
    alias: ({ names }) => ({
      aliases: [
        { predicate: numberOf(names, "stipend") ?? 0, sameAs: numberOf(names, "bursary") ?? 0 },
        { predicate: 1, sameAs: 0 },
      ],
    }),
  });
  const grant = await newSpace();
  await compile(grant, {
    "2024-01-05.md": "Billing stipend is 500.",
    "2024-02-05.md": "Billing service bursary is 50.",
  });
  const sweep = () => openSweeps().then(() => untilIdle(grant));
  await sweep();
  expect([await standing(grant), (await listReview(grant, true)).duplicates]).toMatchObject([
    ["50"],
    [{ state: "same", by: "model" }],
  ]);
  await setPredicate(grant, { name: "stipend", sameAs: null });
  await sweep();
  expect([await standing(grant), stub.callsTo("match").length]).toEqual([["50", "500"], 1]);
});
