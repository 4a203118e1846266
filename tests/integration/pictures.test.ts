import { rename } from "node:fs/promises";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { authorize } from "@/lib/access/authorize";
import { deleteSpace } from "@/lib/access/delete-space";
import { answerQuote, quoteAwaiting } from "@/lib/claims/plan/held-sources";
import { listPictures } from "@/lib/documents/markdown/list-pictures";
import { findPictures } from "@/lib/documents/pictures/find-pictures";
import { getText } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { eraseEverywhere } from "@/lib/removal/erase-everywhere";
import { setBudget } from "@/lib/sources/budget/set-budget";
import { correctSource } from "@/lib/sources/correct-source";
import { findFiles } from "@/lib/sources/read-files";
import { receiveSources } from "@/lib/sources/receive-sources";
import { replaceSource } from "@/lib/sources/replace-source";
import { retrySource } from "@/lib/sources/retry-source";
import { syncSources } from "@/lib/sources/sync-sources";
import { getSource, listLiveSources } from "@/lib/sources/view-sources";
import { restoreSource, withdrawSource } from "@/lib/sources/withdraw-source";
import { resumeAffordable } from "@/lib/wiki/write/resume-affordable";
import { makeHugePicture, makePicture } from "../support/files/picture";
import { findInSpace } from "../support/find-in-database";
import { makeFolder, removeFolder } from "../support/ibid";
import { compile, newSpace, untilIdle, withDatabase } from "../support/in-process";
import { makeMail, makeZip } from "../support/make-files";
import { Misbehaviour, startModelStub } from "../support/model-stub";

withDatabase({ dispatcher: true });

let grant: Awaited<ReturnType<typeof newSpace>>;
beforeEach(async () => {
  grant = await newSpace();
});

const named = async (name: string) => (await listLiveSources(grant)).find((source) => source.name === name);

/** For each picture in a source's text, its width or why it is not drawn. */
async function shownIn(name: string) {
  const { id: sourceId } = await named(name);
  const refs = listPictures((await getText(grant, sourceId)).text).map(({ address }) => ({ sourceId, address }));
  return (await findPictures(grant.spaceId, refs)).map(({ width, fault }) => width ?? fault);
}

const listTitles = async () =>
  (await db().article.findMany({ where: { spaceId: grant.spaceId, published: true } })).map(({ title }) => title);

test("a note finds the pictures that came before it and after it, under either name, and only in its own space", async () => {
  await compile(await newSpace(), [["v/other.png", await makePicture(99)]]);
  await compile(grant, [
    ["v/img/Üb İi.png", await makePicture(10)],
    ["v/huge.png", await makeHugePicture(20_000)],
    ["v/phone.heic", "x"],
  ]);
  const addresses = [
    "img/%C3%BCb%20%C4%B0I.png",
    "a/logo.png",
    "b/logo.png",
    "other.png",
    "huge.png",
    "phone.heic",
    "https://x.test/a.png",
  ];
  await compile(grant, {
    "v/heron.md": `Heron runs in Oslo.\n\n${addresses.map((one) => `![](${one})`).join("\n\n")}`,
  });
  expect(await shownIn("v/heron.md")).toEqual([10, "missing", "missing", "missing", "large", "format", "remote"]);

  const logo = await makePicture(20);
  await compile(grant, [
    ["v/a/logo.png", logo],
    ["v/b/logo.png", logo],
  ]);
  expect((await shownIn("v/heron.md")).slice(0, 3)).toEqual([10, 20, 20]);
  expect([await named("v/img/Üb İi.png"), await named("v/a/logo.png")]).toMatchObject([
    { mode: "retrieval" },
    { mode: "retrieval" },
  ]);
  expect(await listTitles()).toEqual(["Heron"]);
});

test("a picture follows its file through replacing, withdrawing, restoring and erasing", async () => {
  const note = `Heron runs in Oslo.\n\n![[plan.png|300]]\n\n![](data:image/png;base64,${(await makePicture(30)).toString("base64")})`;
  await compile(grant, [["v.zip", makeZip({ "notes/heron.md": note, "files/plan.png": await makePicture(10) })]]);
  const { id } = await named("files/plan.png");
  await replaceSource(grant, id, [{ name: "plan.png", format: "picture", bytes: await makePicture(20) }]);
  await untilIdle(grant);
  expect(await shownIn("notes/heron.md")).toEqual([20, 30]);
  await withdrawSource(grant, id);
  expect(await shownIn("notes/heron.md")).toEqual(["missing", 30]);
  await restoreSource(grant, id);
  expect(await shownIn("notes/heron.md")).toEqual([20, 30]);

  await eraseEverywhere(grant, id);
  const where = { spaceId: grant.spaceId };
  expect(await db().picture.findMany({ where })).toMatchObject([{ width: 30 }]);
  await eraseEverywhere(grant, (await named("notes/heron.md")).id);
  await untilIdle(grant);
  expect([await findInSpace(grant.spaceId, "IHDR"), await findInSpace(grant.spaceId, "plan.png")]).toEqual([[], []]);
});

test("a mail's attached picture is shown, gets no page, needs no attention, and goes with its space", async () => {
  const attachments = [{ name: "view.png", type: "image/png", content: await makePicture(10) }];
  await compile(grant, [["a.eml", makeMail({ text: "Heron runs in Oslo.", attachments })]]);
  expect(await shownIn("view.png")).toEqual([10]);
  expect(await named("view.png")).toMatchObject({ status: "done", gap: null });
  expect((await listTitles()).join()).not.toMatch(/view/i);
  await deleteSpace(await authorize(grant.actorId, grant.spaceId, "space:write"), { confirm: "Test" });
  expect(await db().picture.count({ where: { spaceId: grant.spaceId } })).toBe(0);
});

test("a note that is moved with its pictures in a compiled folder keeps them", async () => {
  const folder = makeFolder({ "a/heron.md": "Heron runs in Oslo.\n\n![](./x.png)", "a/x.png": await makePicture(10) });
  await syncSources(grant, await findFiles(folder));
  await untilIdle(grant);
  await rename(`${folder}/a`, `${folder}/b`);
  await syncSources(grant, await findFiles(folder));
  await untilIdle(grant);
  removeFolder(folder);
  expect(await shownIn("b/heron.md")).toEqual([10]);
});

test("a file that an earlier release did not support is read on Retry, or when it is added again", async () => {
  const files = { "v/a.png": await makePicture(10), "v/b.png": await makePicture(20) };
  const uploads = Object.entries(files).map(([name, bytes]) => ({ name, format: null, bytes }));
  const [first, second] = await receiveSources(grant, uploads);
  expect(first).toMatchObject({ gap: "unsupported", retryable: true });
  await retrySource(grant, first.id);
  expect(await compile(grant, [["v/b.png", files["v/b.png"]]])).toMatchObject([{ id: second.id }]);
  expect([await shownIn("v/a.png"), await shownIn("v/b.png")]).toEqual([[10], [20]]);
});

describe("with a model", () => {
  const NOTICE = "Quillfrost closes on 3 May.";
  let stub: Awaited<ReturnType<typeof startModelStub>>;
  beforeAll(async () => {
    stub = await startModelStub();
    amendSettings({ OPENAI_BASE_URL: stub.url });
  });
  afterAll(() => stub.close());
  beforeEach(() => {
    stub.reset();
    stub.script.picture = () => ({ seesPicture: true, text: NOTICE, makesStatements: true });
  });
  const addPicture = async (more = {}) => {
    const upload = { name: "notice.png", format: "picture", bytes: await makePicture(), ...more };
    const [{ id }] = await receiveSources(grant, [upload]);
    await untilIdle(grant);
    return id;
  };
  const isCompiled = async () => (await findInSpace(grant.spaceId, "Quillfrost")).includes("ArticleVersion.content");

  test("a picture's words are compiled, leave the wiki once a note shows it, and go when it is erased", async () => {
    const id = await addPicture();
    expect(stub.callsTo("picture")).toMatchObject([{ picture: expect.stringMatching(/^data:image\/jpeg;base64,/) }]);
    expect(await isCompiled()).toBe(true);
    const where = { spaceId: grant.spaceId, id };
    await compile(grant, { "heron.md": "Heron runs in Oslo.\n\n![](notice.png)" });
    expect(await db().source.findFirst({ where })).toMatchObject({ mode: "retrieval", planId: null });
    await correctSource(grant, id, { mode: "graph" });
    await compile(grant, { "wren.md": "Wren runs in Lima.\n\n![](notice.png)" });
    expect(await getSource(grant, id)).toMatchObject({ mode: "graph", status: "done" });
    expect(stub.callsTo("picture")).toHaveLength(1);
    await eraseEverywhere(grant, id);
    await untilIdle(grant);
    expect(await findInSpace(grant.spaceId, "Quillfrost")).toEqual([]);
  });

  test("nothing is spent on a picture before its estimate is approved, or while the budget has no room", async () => {
    const owner = await authorize(grant.actorId, grant.spaceId, "space:write");
    const id = await addPicture({ confirm: true });
    expect(await shownIn("notice.png")).toEqual([40]);
    expect((await quoteAwaiting(grant)).tokens).toBeGreaterThan(2500);
    await setBudget(owner, { dailyTokens: 100 });
    await answerQuote(grant, true);
    await untilIdle(grant);
    expect([(await getSource(grant, id)).gap, stub.calls]).toEqual(["budget", []]);
    await setBudget(owner, { dailyTokens: 1_000_000 });
    await resumeAffordable(grant.spaceId);
    await untilIdle(grant);
    expect(await isCompiled()).toBe(true);
  });

  test.each([
    ["answers 400", new Misbehaviour({ status: 400, message: "Images are not accepted." })],
    ["answers 404", new Misbehaviour({ status: 404 })],
    ["answers 500", new Misbehaviour({ status: 500 })],
    ["drops it", { seesPicture: false, text: NOTICE, makesStatements: true }],
  ])("when the server %s to a picture, the picture is shown, and nothing pauses", async (_, answer) => {
    stub.script.picture = (_input, { picture }) => (picture ? answer : {});
    const id = await addPicture();
    const warnings = expect.arrayContaining([expect.stringContaining("may not take pictures")]);
    expect(await getSource(grant, id)).toMatchObject({ status: "done", warnings });
    expect(await db().breaker.count({ where: { failures: { gt: 0 } } })).toBe(0);
    expect([await shownIn("notice.png"), await findInSpace(grant.spaceId, "Quillfrost")]).toEqual([[40], []]);
  });
});
