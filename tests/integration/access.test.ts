import { afterAll, beforeAll, expect, test } from "vitest";
import { call, PASSWORD, signUp } from "../support/api";
import { startIbid } from "../support/ibid";

const LIMITS = { IBID_UPLOADS_PER_MINUTE: "4", IBID_ASKS_PER_MINUTE: "4" };

let ibid: Awaited<ReturnType<typeof startIbid>>;
beforeAll(async () => {
  ibid = await startIbid(LIMITS);
});
afterAll(() => ibid.dispose());

const post = (path: string, body: object) => call(`${ibid.url}/api/v1/${path}`, "POST", body);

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

test("limits on uploads, questions and a link's password hold across processes", async () => {
  const other = await startIbid({ ...LIMITS, IBID_DATA_DIR: ibid.env.IBID_DATA_DIR, IBID_ENGINE: "embedded" });
  try {
    const [ana, bo] = [await signUp(ibid.url), await signUp(ibid.url)];
    await ana.compile({ "heron.md": "Heron runs in Oslo." });
    const inTurn = async (count: number, send: (origin: string) => Promise<unknown>) => {
      const results = [];
      for (let turn = 0; turn < count; turn++) results.push(await send(turn % 2 ? other.url : ibid.url));
      return results;
    };
    const send = (path: string, body: object) => async (origin: string) =>
      (await call(`${origin}/api/v1/spaces/${ana.spaceId}/${path}`, "POST", body, ana.headers)).status;
    expect(await inTurn(5, send("ask", { question: "Where?" }))).toEqual([200, 200, 200, 200, 429]);
    expect(await inTurn(4, send("sources", { name: "a", text: "" }))).toEqual([202, 202, 202, 429]);
    const refused = await ana.request("POST", "ask", { question: "Where?" });
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await bo.request("POST", "ask", { question: "Where?" })).status).toBe(200);

    const { url } = (await ana.request("POST", "shares", { password: "right" })).body;
    const guess = (password: string) => async (origin: string) => {
      const body = new URLSearchParams({ token: url.split("/").at(-1), password });
      return (await fetch(`${origin}/api/unlock`, { method: "POST", body, redirect: "manual" })).headers
        .get("location")
        .split("=")[1];
    };
    expect(await inTurn(10, guess("wrong"))).toEqual(Array(10).fill("forbidden"));
    expect(await guess("right")(other.url)).toBe("rate_limited");
  } finally {
    await other.pressCtrlC();
  }
});

test("every page has a strict policy with a nonce of its own, and an uploaded page is only ever a download", async () => {
  const [first, second] = [await call(`${ibid.url}/sign-in`), await call(`${ibid.url}/sign-in`)];
  const policy = first.headers.get("content-security-policy");
  const [, nonce] = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(policy);
  expect(new Set(first.body.match(/<script[^>]*>/g).map((tag) => /nonce="(.*?)"/.exec(tag)?.[1]))).toEqual(
    new Set([nonce]),
  );
  expect(second.headers.get("content-security-policy")).not.toContain(nonce);
  expect(policy).toContain("frame-ancestors 'none'");

  const ana = await signUp(ibid.url);
  const [{ id }] = await ana.upload({ "page.html": "<script>alert(1)</script>" });
  expect(Object.fromEntries((await ana.request("GET", `sources/${id}/original`)).headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": 'attachment; filename="page.html"',
    "x-content-type-options": "nosniff",
  });
});
