import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { searchSpace } from "@/lib/search/search-space";
import { openEmbedding } from "@/lib/search/vectors/store-vectors";
import { receiveSources } from "@/lib/sources/receive-sources";
import { withdrawSource } from "@/lib/sources/withdraw-source";
import { DUTIFUL } from "../support/dutiful-model";
import { compile, newSpace, receive, untilIdle, withDatabase } from "../support/in-process";
import { Misbehaviour, startModelStub } from "../support/model-stub";

withDatabase({ dispatcher: true });
let stub: Awaited<ReturnType<typeof startModelStub>>;
let grant: Awaited<ReturnType<typeof newSpace>>;
beforeAll(async () => {
  stub = await startModelStub();
});
afterAll(() => stub.close());
beforeEach(async () => {
  grant = await newSpace();
});
afterEach(() => {
  stub.reset();
  amendSettings({ OPENAI_BASE_URL: "", IBID_EMBEDDINGS: "off" });
});

const search = (q: string, more = {}) => searchSpace(grant, { q, limit: 10, in: "passages", ...more });
const titles = async (q: string, more = {}) => (await search(q, more)).map(({ title }) => title.toLowerCase());
const marked = async (q: string) =>
  (await search(q)).flatMap(({ text, highlights }) => highlights.map((span) => text.slice(...span)));

test("a disputed value is marked in every kind of hit, and nothing else is", async () => {
  await compile(grant, {
    "2024-02-01 plan.md": "# Heron\n\nHeron's budget is £30,000.\n\nHeron runs in Oslo.",
    "2024-02-01 review.md": "# Review\n\nHeron's budget is £45,000.",
  });
  const marks = async (q: string) =>
    new Set((await search(q, { in: undefined })).map(({ type, disputed }) => `${type} ${disputed}`));
  expect(await marks("budget")).toEqual(new Set(["article true", "claim true", "passage true"]));
  expect(await marks("Oslo")).toEqual(new Set(["article false", "claim false", "passage false"]));
});

test("F8, stems, accents and phrases, each with its highlight", async () => {
  await compile(grant, {
    "zh.md": "下周完成数据迁移测试",
    "ja.md": "来週の会議で予算を決める",
    "other.md": "移动和搬迁。",
    "a.md": "The café is migrating its red wine list.",
    "b.md": "The wine is red.",
  });
  expect([await marked("迁移"), await marked("予算"), await marked("CAFE migrations")]).toEqual([
    ["迁移"],
    ["予算"],
    ["café", "migrating"],
  ]);
  expect([
    await titles('"red wine"'),
    (await titles("red wine")).sort(),
    await titles("zebra"),
    await titles("?!"),
  ]).toEqual([["a"], ["a", "b"], [], []]);
});

test("titles are found through a typo and while being typed; a rare word outweighs a common one", async () => {
  await compile(grant, {
    "k.md": "# Kingfisher\n\nKingfisher is a kiosk.",
    "p.md": "# Plover\n\nPlover is a kiosk printer.",
    "w.md": "# Wren\n\nWren is a kiosk too, a kiosk of kiosks.",
  });
  for (const q of ["kingfsiher", "kingfishr", "kingf"])
    expect(await titles(q, { in: "articles" })).toEqual(["kingfisher"]);
  expect((await titles("kiosk printer"))[0]).toBe("plover");
});

test("a superseded claim ranks below and is marked, and no article shows it; filters narrow by source, person and date", async () => {
  const [plan] = await compile(grant, {
    "2024-02-01 plan.md": "Heron launches on 1 May.",
    "2024-03-01 rollout.md": "The Heron launch moves to 12 June.",
    "2024-04-01 call.md": "Bo Lind: The Heron launch needs a banner.\n\nAna Okoro: The banner is ordered.",
  });
  const claims = await search("Heron launches", { in: "claims" });
  expect([claims[0].superseded, claims.at(-1)]).toMatchObject([
    false,
    { text: "Heron launches on 1 May.", superseded: true },
  ]);
  expect(JSON.stringify(await search("Heron 1 May", { in: "articles" }))).not.toContain("1 May");
  expect(await search("launch", { sourceId: plan.id })).toMatchObject([{ sourceId: plan.id, superseded: true }]);
  expect(await search("launch", { person: "Bo Lind" })).toMatchObject([{ date: "2024-04-01" }]);
  expect(await search("launch", { from: "2024-02-15", to: "2024-03-15" })).toMatchObject([{ date: "2024-03-01" }]);
});

test("a question whose answer needs two documents finds both, though one shares no word with it", async () => {
  const others = Array.from({ length: 8 }, (_, at) => [
    `other ${at}.md`,
    `The desk of the owner of system ${at} is tidy.`,
  ]);
  await compile(grant, [
    ["first.md", "Mirela Voss is the owner of the billing system."],
    ["second.md", "Mirela Voss moved to Tromsø."],
    ...others,
  ]);
  expect((await titles("Which town has the owner of the billing system?")).slice(0, 2)).toEqual(["first", "second"]);
});

test("a source is searchable before it is extracted, and its terms all go when it does", async () => {
  amendSettings({ OPENAI_BASE_URL: stub.url });
  const release = stub.hold("extract");
  const [{ id }] = await receive(grant, [["a.md", "Heron runs in Oslo."]]);
  await expect.poll(() => titles("oslo")).toEqual(["a"]);
  release();
  await untilIdle(grant);
  await withdrawSource(grant, id);
  await untilIdle(grant);
  expect(await db().searchTerm.count({ where: { spaceId: grant.spaceId } })).toBe(0);
});

const useEmbedder = (model: string, embed) => {
  amendSettings({ OPENAI_BASE_URL: stub.url, IBID_EMBEDDINGS: "openai", IBID_EMBEDDING_MODEL: model });
  stub.script.embed = embed;
};
const store = (files: Record<string, string>) =>
  receiveSources(
    grant,
    Object.entries(files).map(([name, text]) => ({
      name,
      format: "markdown",
      bytes: Buffer.from(text),
      mode: "retrieval",
    })),
  );
const models = async () =>
  (await db().embedding.findMany({ where: { spaceId: grant.spaceId } })).map(({ model }) => model);

test("a new model re-embeds in the background, keywords work throughout, and vectors never mix", async () => {
  /** Puts dogs on one axis and all else on another. */
  const byAxes = (size: number, dogs: number, rest: number) => (text: string) =>
    Array.from({ length: size }, (_, at) => Number(at === (/dog|puppy/.test(text) ? dogs : rest)));
  useEmbedder("small", byAxes(4, 0, 1));
  await store({ "dog.md": "The dog sleeps.", "tax.md": "The tax is due." });
  await untilIdle(grant);
  expect(await titles("puppy")).toEqual(["dog"]);
  for (const [model, embed] of [
    ["large", byAxes(8, 0, 1)],
    ["swapped", byAxes(8, 1, 0)],
  ]) {
    let release: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    useEmbedder(model, (text: string) => (text.includes("\n") ? released.then(() => embed(text)) : embed(text)));
    await openEmbedding();
    expect([await titles("puppy"), await titles("tax")]).toEqual([[], ["tax"]]);
    release();
    await untilIdle(grant);
    expect([await titles("puppy"), await models()]).toEqual([["dog"], Array(2).fill(`openai:${model}`)]);
  }
  stub.script.embed = () => new Misbehaviour({ status: 503 });
  expect(await titles("tax")).toEqual(["tax"]);
});

test("a vector that arrives after its source was withdrawn is not kept", async () => {
  useEmbedder("small", DUTIFUL.embed);
  const release = stub.hold("embed");
  const [{ id }] = await store({ "heron.md": "The heron waits." });
  await expect.poll(() => JSON.stringify(stub.callsTo("embed"))).toContain("The heron waits.");
  await withdrawSource(grant, id);
  await expect.poll(() => db().searchEntry.count({ where: { spaceId: grant.spaceId } })).toBe(0);
  release();
  await untilIdle(grant);
  expect(await models()).toEqual([]);
});
