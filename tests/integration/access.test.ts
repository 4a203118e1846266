import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { call, PASSWORD, readEvents, signUp } from "../support/api";
import { startIbid } from "../support/ibid";

let ibid: Awaited<ReturnType<typeof startIbid>>;
beforeAll(async () => {
  ibid = await startIbid();
});
afterAll(() => ibid.dispose());

const post = (path: string, body: object) => call(`${ibid.url}/api/v1/${path}`, "POST", body);

/** Every route of a space, read from the file tree, so that a new one is tested without being listed. */
function listSpaceRoutes() {
  const root = "app/api/v1/spaces/[spaceId]";
  return readdirSync(root, { recursive: true })
    .filter((file) => file.endsWith("route.ts"))
    .flatMap((file) =>
      [...readFileSync(`${root}/${file}`, "utf8").matchAll(/export const (\w+)/g)].map(([, method]) => ({
        method,
        route: file.replace("/route.ts", ""),
      })),
    );
}

/** What a viewer may do besides read. An empty question gets as far as being refused for what it is. */
const FOR_VIEWERS = { "POST ask": 400, "DELETE conversations/[id]": 204 };

test("every route of a space refuses guests, strangers, viewers' changes and another space's ids", async () => {
  const [ana, viewer, stranger] = [await signUp(ibid.url), await signUp(ibid.url), await signUp(ibid.url)];
  const [source] = await ana.compile({
    "heron.md": "Heron runs in Oslo. Log retention is 30 days.",
    "logs.md": "Log retention is 14 days.",
  });
  const [dispute] = (await ana.get("review")).disputes;
  const truthIds = { disputes: dispute.id, claims: dispute.claims[0].id, entities: dispute.claims[0].subjectId };
  const share = (await ana.request("POST", "articles/heron/shares", {})).body;
  await ana.request("POST", "members", { email: viewer.email, role: "viewer" });
  const asked = await viewer.inSpace(ana.spaceId).request("POST", "ask", { question: "Where does Heron run?" });
  const routes = listSpaceRoutes();
  expect(routes.length).toBeGreaterThan(15);
  for (const { method, route } of routes) {
    const id = {
      ...truthIds,
      sources: source.id,
      shares: share.id,
      members: viewer.id,
      conversations: asked.body.id,
      articles: 1,
    }[route.split("/")[0]];
    const path = `${route.replace("[id]", id).replace("[slug]", "heron")}?q=oslo`;
    const statusOf = async (base: string, headers: object) => {
      const response = await fetch(`${base}/${path}`, { method, headers, body: method === "GET" ? undefined : "{}" });
      await response.body?.cancel();
      return `${method} ${route} ${response.status}`;
    };
    expect(await statusOf(ana.base, {})).toBe(`${method} ${route} 401`);
    expect(await statusOf(ana.base, stranger.headers)).toBe(`${method} ${route} 404`);
    expect(await statusOf(ana.base, viewer.headers)).toBe(
      `${method} ${route} ${FOR_VIEWERS[`${method} ${route}`] ?? (method === "GET" ? 200 : 403)}`,
    );
    if (route.includes("[")) expect(await statusOf(stranger.base, stranger.headers)).toBe(`${method} ${route} 404`);
  }
  for (const list of ["sources", "claims", "articles"]) expect(await stranger.list(list)).toEqual([]);
  expect((await stranger.get("search?q=oslo")).items).toEqual([]);
});

test("a removed member's open progress stream ends", async () => {
  const [ana, bo] = [await signUp(ibid.url), await signUp(ibid.url)];
  await ana.request("POST", "members", { email: bo.email, role: "viewer" });
  const stream = readEvents(`${ana.base}/events`, bo.headers);
  expect((await stream.next()).value).toMatchObject({ idle: true });
  expect((await ana.request("DELETE", `members/${bo.id}`)).status).toBe(204);
  await ana.upload({ "secret.md": "Heron runs in Oslo." });
  expect((await stream.next()).done).toBe(true);
});

test("an address has one account whatever its case, and ten wrong passwords lock it for a while", async () => {
  const account = { email: "Cy@Example.test", password: PASSWORD, name: "Cy" };
  expect((await post("accounts", account)).status).toBe(201);
  expect((await post("accounts", { ...account, email: " cy@example.TEST" })).status).toBe(409);
  for (let round = 0; round < 12; round++) expect((await post("tokens", account)).status).toBe(201);
  const guesses = await Promise.all(
    Array.from({ length: 14 }, () => post("tokens", { ...account, password: "wrong" })),
  );
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  expect(await post("tokens", account)).toMatchObject({ status: 429, body: { error: { code: "rate_limited" } } });
});

test.each([
  ["POST", "sources", { name: "a", text: "b", date: "5 March" }, "date: must be a date such as"],
  ["POST", "sources", { name: "a\u0000", text: "b" }, "name: must not contain control characters"],
  ["POST", "sources", { name: "a" }, "text:"],
  ["POST", "sources", undefined, "not valid JSON"],
  ["POST", "sources", new FormData(), "upload"],
  ["GET", "articles?limit=201", undefined, "limit:"],
  ["GET", "articles/%00", undefined, "NUL"],
  ["DELETE", "sources/x?erase=maybe", undefined, "erase: must be true or false"],
  ["POST", "sources", { url: "file:///notes.md" }, "url: must start with http"],
  ["POST", "sources", { url: "notes" }, "url: must start with http"],
  ["PUT", "budget", { dailyCost: 5 }, "needs a price"],
])("%s %s with %j is refused with its cause", async (method, path, body, message) => {
  const ana = await signUp(ibid.url);
  const error = { code: "invalid_request", message: expect.stringContaining(message) };
  expect(await ana.request(method, path, body)).toMatchObject({ status: 400, body: { error } });
});

test("lists go page by page without loss", async () => {
  const ana = await signUp(ibid.url);
  await ana.upload({ "a.md": "", "b.md": "", "c.md": "" });
  const first = await ana.get("sources?limit=2");
  const second = await ana.get(`sources?limit=2&cursor=${first.nextCursor}`);
  expect([[...first.items, ...second.items].map(({ name }) => name), second.nextCursor]).toEqual([
    ["a.md", "b.md", "c.md"],
    null,
  ]);
});
