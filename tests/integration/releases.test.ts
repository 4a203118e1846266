import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../package.json";
import { call, PASSWORD, signUp } from "../support/api";
import { makeDataFolder, runIbid, startIbid } from "../support/ibid";
import { startModelStub } from "../support/model-stub";
import { readContent } from "../support/read-content";

const FOLDER = "tests/fixtures/releases";
const releases = readdirSync(FOLDER).flatMap((name) => /^(.+)\.zip$/.exec(name)?.[1] ?? []);

test("this release has its stored database; `npm run fixture` makes it", () => {
  expect(releases).toContain(version);
});

test.each(releases)(
  "the database of %s opens, reads as it did, takes new work, and is recompiled by a model",
  async (release) => {
    const { accounts, spaceId, share, content } = JSON.parse(readFileSync(`${FOLDER}/${release}.json`, "utf8"));
    const env = { IBID_DATA_DIR: makeDataFolder() };
    expect(await runIbid(["restore", `${FOLDER}/${release}.zip`], env)).toMatchObject({ code: 0 });
    const ibid = await startIbid(env);
    onTestFinished(ibid.dispose);

    // A client sends whatever its headers hold, so a new account's can act with a stored token.
    const client = await signUp(ibid.url);
    const space = client.inSpace(spaceId);
    const [owner, viewer] = accounts;
    expect((await space.request("GET", "articles")).status).toBe(404);
    Object.assign(client.headers, viewer.headers);
    expect((await space.request("POST", "sources", { name: "a.md", text: "A." })).status).toBe(403);
    Object.assign(client.headers, owner.headers);
    await space.idle();
    expect(await readContent(space)).toEqual(content);
    expect(content.claims.map(({ status }) => status)).toEqual(expect.arrayContaining(["superseded", "disputed"]));

    const signIn = await call(`${ibid.url}/api/v1/tokens`, "POST", { email: owner.email, password: PASSWORD });
    expect(signIn.status).toBe(201);
    expect((await call(ibid.url + share)).body).toContain("label printer");
    expect((await space.get("search?q=printer&in=passages")).items).toMatchObject([
      { text: "Wren is a label printer." },
    ]);

    await space.compile({ "2024-09-02 move.md": "Wren’s price is 7 €." });
    const prices = (await space.list("claims")).filter(({ text }) => text.includes("price"));
    expect(prices.map(({ text, status }) => `${/\d/.exec(text)} ${status}`).sort()).toEqual([
      "5 superseded",
      "7 standing",
    ]);
    expect((await space.get("articles/wren")).markdown).toMatch(/^(?=.*7 €)(?=.*spare rolls)/s);

    const slugs = (await space.list("articles")).map(({ slug }) => slug);
    await ibid.pressCtrlC();
    const stub = await startModelStub();
    onTestFinished(stub.close);
    onTestFinished((await startIbid({ ...ibid.env, OPENAI_BASE_URL: stub.url })).dispose);
    expect((await space.get("reprocess")).tokens).toBeGreaterThan(0);
    await space.change("POST", "reprocess");
    for (const slug of slugs)
      expect([slug, (await space.request("GET", `articles/${slug}`)).status]).toEqual([slug, 200]);
    expect((await call(ibid.url + share)).body).toMatch(/As recorded.*label printer[\s\S]*spare rolls/);
  },
);
