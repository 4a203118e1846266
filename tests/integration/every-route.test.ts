import { encodeReply } from "next/dist/compiled/react-server-dom-turbopack/client.edge";
import { afterAll, beforeAll, expect, test } from "vitest";
import { call, sessionOf, signUp } from "../support/api";
import { makePicture } from "../support/files/picture";
import { inDatabase } from "../support/find-in-database";
import { startIbid } from "../support/ibid";
import { listActions, listPages, listRoutes } from "../support/list-routes";
import { PAGES, ROUTES } from "./access-cases";

let ibid: Awaited<ReturnType<typeof startIbid>>;
beforeAll(async () => {
  ibid = await startIbid();
});
afterAll(() => ibid.dispose());

async function furnish() {
  const [ana, viewer, stranger] = [await signUp(ibid.url), await signUp(ibid.url), await signUp(ibid.url)];
  const [source] = await ana.compile({
    "heron.md": "Heron runs in Quillfrost. Log retention is 30 days.",
    "logs.md": "Log retention is 14 days.",
    "plan.png": await makePicture(),
  });
  await ana.addMember(viewer, "viewer");
  const [[dispute], [topic]] = [(await ana.get("review")).disputes, await ana.list("topics")];
  const anaSession = await sessionOf(ibid.url, ana.email);
  const ids = {
    ...{ disputes: dispute.id, claims: dispute.claims[0].id, entities: dispute.claims[0].subjectId },
    ...{ sources: source.id, members: viewer.id, users: ana.id, versions: 1, providers: "github" },
    edits: (await ana.change("POST", "articles/heron/edits", { kind: "note", text: "Ask Bo" })).id,
    shares: (await ana.request("POST", "articles/heron/shares", {})).body.id,
    invitations: (await ana.request("POST", "invitations", {})).body.id,
    conversations: (await viewer.inSpace(ana.spaceId).request("POST", "ask", { question: "Where?" })).body.id,
    tokens: (await ana.api("GET", "tokens")).body.items[0].id,
    pictures: await inDatabase(
      ibid.env.IBID_DATA_DIR,
      async (db) => (await db.query('SELECT id FROM "Picture" WHERE "spaceId" = $1', [ana.spaceId])).rows[0].id,
    ),
    sessions: await inDatabase(
      ibid.env.IBID_DATA_DIR,
      async (db) => (await db.query('SELECT id FROM "Session"')).rows[0].id,
    ),
  };
  const fill = (address: string, spaceId = ana.spaceId) =>
    `${ibid.url}${address
      .replace("[spaceId]", spaceId)
      .replace(/(\w+)\/\[id\]/, (_, kind) => `${kind}/${ids[kind]}`)
      .replace(/(\w+)\/\[slug\]/, (_, kind) => `${kind}/${kind === "topics" ? topic.slug : "heron"}`)
      .replace("[...nextauth]", "providers")
      .replace(/\[+[.\w]+\]+/g, "unknown")}?q=heron`;
  const callers = [
    { origin: ibid.url },
    await sessionOf(ibid.url, stranger.email),
    await sessionOf(ibid.url, viewer.email),
  ];
  const snapshot = async () => [
    await ana.articles(),
    ...(await Promise.all(["sources", "claims", "shares", "invitations"].map((list) => ana.list(list)))),
    (await call(`${ibid.url}/api/v1/spaces`, "GET", undefined, anaSession)).body,
  ];
  return { ana, stranger, ids, fill, callers, snapshot };
}

async function send(method: string, url: string, headers: object) {
  const response = await fetch(url, { method, headers, body: method === "GET" ? undefined : "{}", redirect: "manual" });
  const text = response.ok ? await response.body?.cancel() : await response.text();
  return { status: response.status, leaks: /Quillfrost|retention/.test(text ?? "") };
}

const form = (fields: Record<string, string>) => {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
};

test("every page, route and server action has a case, and gives a guest, a stranger and a viewer what it says", async () => {
  const { ana, stranger, ids, fill, callers, snapshot } = await furnish();
  const before = await snapshot();
  const askAll = async (method: string, address: string) => {
    const answers = [];
    for (const headers of callers) answers.push(await send(method, fill(address), headers));
    expect
      .soft(
        answers.slice(0, 2).some(({ leaks }) => leaks),
        `${method} ${address} leaks`,
      )
      .toBe(false);
    return answers.map(({ status }) => status);
  };

  expect(listPages().sort()).toEqual(Object.keys(PAGES).sort());
  for (const [address, statuses] of Object.entries(PAGES))
    expect.soft(await askAll("GET", address), address).toEqual(statuses);

  expect(listRoutes().sort()).toEqual(Object.keys(ROUTES).sort());
  for (const [route, statuses] of Object.entries(ROUTES)) {
    const [method, address] = route.split(" ");
    if (method !== "GET" && statuses[0] === 401) {
      const forged = await send(method, fill(address), { ...callers[2], origin: "http://elsewhere.test" });
      expect.soft(forged.status, `${route} from another site`).toBe(403);
    }
    expect.soft(await askAll(method, address), route).toEqual(statuses);
    if (/\[spaceId\].*\[/.test(address))
      expect
        .soft(
          (await send(method, fill(address, stranger.spaceId), stranger.headers)).status,
          `${route} with another space's id`,
        )
        .toBe(404);
  }

  // Each is aimed at what is Ana's, and ends in a redirect, a refusal that the form shows, a status or nothing.
  const guess = { email: ana.email, password: "only a guess", name: "Eve" };
  const ACTIONS = {
    signInAction: ["/forgot", [{}, form(guess)], ["refused", "refused", "refused"]],
    signUpAction: ["/forgot", [{}, form(guess)], ["refused", "refused", "refused"]],
    forgotAction: ["/forgot", [{}, form(guess)], ["refused", "refused", "refused"]],
    resetAction: ["/forgot", [{}, form({ ...guess, token: "x" })], ["refused", "refused", "refused"]],
    providerAction: ["/forgot", [{}, form({ provider: "credentials" })], ["refused", "refused", "refused"]],
    acceptAction: ["/forgot", [{}, form({ invitation: ids.invitations })], ["/sign-in", "refused", "refused"]],
    createTokenAction: ["/account", [null, form({ name: "x", spaceId: ana.spaceId })], ["/sign-in", 404, 404]],
    revokeTokenAction: ["/account", [ids.tokens], ["/sign-in", 200, 200]],
    revokeSessionAction: ["/account", [ids.sessions], ["/sign-in", 200, 200]],
    signOutAction: ["/account", [], ["/sign-in", "/sign-in", "/sign-in"]],
  };
  const actions = listActions();
  expect(Object.keys(actions).sort()).toEqual(Object.keys(ACTIONS).sort());
  for (const [name, [page, args, outcomes]] of Object.entries(ACTIONS)) {
    const act = async (headers: object) => {
      const init = { method: "POST", headers: { ...headers, "next-action": actions[name] }, redirect: "manual" };
      const response = await fetch(ibid.url + page, { ...init, body: await encodeReply(args) });
      const isRefused = /"error":"[^$]/.test(await response.text());
      return response.headers.get("x-action-redirect")?.split(/[?;]/)[0] ?? (isRefused ? "refused" : response.status);
    };
    expect
      .soft(await act({ ...callers[2], origin: "http://elsewhere.test" }), `${name} from another site`)
      .toBeGreaterThanOrEqual(400);
    expect.soft([await act(callers[0]), await act(callers[1]), await act(callers[2])], name).toEqual(outcomes);
  }
  expect(await snapshot()).toEqual(before);
});
