import { afterAll, beforeAll, expect, test } from "vitest";
import { call, formOf, signUp } from "../support/api";
import { makePicture, makeSvg } from "../support/files/picture";
import { inDatabase } from "../support/find-in-database";
import { startIbid } from "../support/ibid";

let ibid: Awaited<ReturnType<typeof startIbid>>;
beforeAll(async () => {
  ibid = await startIbid();
});
afterAll(() => ibid.dispose());

async function wiki() {
  const ana = await signUp(ibid.url);
  const [, , plan] = await ana.compile({
    "heron.md": "# Heron\n\nHeron is a booking system.\n\n![Plan](plan.png)\n\n![Map](map.svg)",
    "wren.md": "# Wren\n\nWren is a message queue.\n\n![Queue](queue.png)",
    "plan.png": await makePicture(10),
    "map.svg": makeSvg("<script>alert(1)</script>"),
    "queue.png": await makePicture(30),
  });
  const share = async (what: string, terms = {}) => (await ana.request("POST", `${what}shares`, terms)).body;
  return { ana, plan, share };
}

async function picturesOn(url: string, headers = {}) {
  const { body } = await call(url, "GET", undefined, headers);
  return Array.from(body.matchAll(/<img [^>]*src="([^"]+)/g), ([, src]) => new URL(src, url).href);
}
const statusesOf = (urls: string[], headers = {}) =>
  Promise.all(urls.map(async (url) => (await call(url, "GET", undefined, headers)).status));

test("a guest gets the pictures that the shared pages show, and only while they show them", async () => {
  const { ana, plan, share } = await wiki();
  const [article, whole] = [await share("articles/heron/"), await share("", { indexable: true })];
  const [own, [queue]] = [await picturesOn(article.url), await picturesOn(`${whole.url}/wren`)];
  expect(await statusesOf([...own, queue])).toEqual([200, 200, 200]);
  const { headers } = await call(own[1]);
  expect([headers.get("content-type"), headers.get("cache-control")]).toEqual(["image/png", "no-store"]);

  const drawnOnly = await share("articles/wren/", { wholeSources: false });
  const borrowed = [article, drawnOnly].map(({ url }) => queue.replace(whole.url, url));
  expect(await statusesOf([...borrowed, queue.replace("wren", "heron")])).toEqual([404, 404, 404]);

  const {
    rows: [map],
  } = await inDatabase(ibid.env.IBID_DATA_DIR, (db) =>
    db.query(`SELECT "claimId" AS id FROM "Evidence" WHERE "spaceId" = $1 AND wording::text LIKE '%map.svg%'`, [
      ana.spaceId,
    ]),
  );
  await ana.change("POST", "articles/heron/edits", { kind: "hide", claimId: map.id });
  expect(await statusesOf(own)).toEqual([200, 404]);
  await ana.request("DELETE", `sources/${plan.id}`);
  expect(await statusesOf(own)).toEqual([404, 404]);
  await ana.request("DELETE", `shares/${whole.id}`);
  expect(await statusesOf([queue])).toEqual([404]);
});

test("a link's password and expiry hold for its pictures, and a frozen link keeps the version that it had", async () => {
  const { ana, plan, share } = await wiki();
  const password = "open sesame now";
  const { id, url } = await share("articles/heron/", { password, frozen: true });
  const form = new URLSearchParams({ token: url.split("/").at(-1), password });
  const unlocked = await fetch(`${ibid.url}/api/unlock`, { method: "POST", body: form, redirect: "manual" });
  const key = { cookie: unlocked.headers.getSetCookie()[0].split(";")[0] };
  const pictures = await picturesOn(url, key);
  expect(await statusesOf(pictures)).toEqual([404, 404]);

  await ana.change("PUT", `sources/${plan.id}`, formOf({ "plan.png": await makePicture(20) }));
  expect(await picturesOn(url, key)).toEqual(pictures);
  expect(await statusesOf(pictures, key)).toEqual([200, 200]);
  await inDatabase(ibid.env.IBID_DATA_DIR, (db) =>
    db.query(`UPDATE "Share" SET "expiresAt" = '2020-01-01' WHERE id = $1`, [id]),
  );
  expect(await statusesOf(pictures, key)).toEqual([404, 404]);
});
