import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, test } from "vitest";
import { signUp } from "../../support/api";
import { startIbid } from "../../support/ibid";
import { startSite } from "../../support/web-site";

let ibid: Awaited<ReturnType<typeof startIbid>>;
let site: Awaited<ReturnType<typeof startSite>>;
let forbidden: Awaited<ReturnType<typeof startSite>>;
const cities = { "/watched": "Oslo", "/heron": "Oslo" };

beforeAll(async () => {
  forbidden = await startSite((_request, response) => response.end("Secret runs in Oslo."), "127.0.0.2");
  site = await startSite(({ url, headers }, response) => {
    const redirect = { "/old": "/heron", "/loop": "/loop", "/inward": forbidden.url, "/file": "file:///notes.md" }[url];
    const etag = `"${cities[url]}"`;
    if (redirect) response.writeHead(302, { location: redirect }).end();
    else if (url === "/huge")
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(3_000_000, 97)));
    else if (url === "/logo") response.writeHead(200, { "content-type": "video/mp4" }).end("x");
    else if (!cities[url]) response.writeHead(404).end();
    else if (headers["if-none-match"] === etag) response.writeHead(304).end();
    else
      response
        .writeHead(200, { etag, "content-type": "text/html; charset=windows-1252" })
        .end(Buffer.from(`<h1>Caf\xe9</h1><p>Heron runs in ${cities[url]}.</p>`, "latin1"));
  });
  ibid = await startIbid({
    IBID_ALLOW_ADDRESSES: "127.0.0.1, ::1",
    IBID_REFRESH_HOURS: "0.0001",
    IBID_MAX_FILE_MB: "1",
  });
});
afterAll(() => Promise.all([ibid.dispose(), site.close(), forbidden.close()]));

async function add(url: string) {
  const ana = await signUp(ibid.url);
  const [{ id }] = (await ana.change("POST", "sources", { url })).items;
  return {
    ana,
    id,
    source: () => ana.get(`sources/${id}`),
    claims: async () => (await ana.list("claims")).map(({ text }) => text),
  };
}

test.concurrent("a page that changes is picked up unasked", async ({ expect }) => {
  const { claims } = await add(`${site.url}/watched`);
  expect(await claims()).toEqual(["Heron runs in Oslo."]);
  cities["/watched"] = "Lima";
  await expect.poll(claims, { timeout: 150_000, interval: 500 }).toEqual(["Heron runs in Lima."]);
});

test.concurrent("a page is read through a redirect, checked conditionally, and kept when a check fails", async ({
  expect,
}) => {
  const url = `http://localhost:${site.port}/old`;
  const { ana, id, source, claims } = await add(`${url}#top`);
  expect(await source()).toMatchObject({ status: "done", title: "Café", url });
  expect((await ana.change("POST", "sources", { url })).items).toMatchObject([{ id, duplicate: true }]);
  expect(site.requests.findLast((request) => request.url === "/heron")["if-none-match"]).toBe('"Oslo"');
  expect((await source()).lifecycle.find(({ name }) => name === "render").attempts).toHaveLength(1);
  cities["/heron"] = undefined;
  await ana.change("POST", `sources/${id}/reprocess`);
  expect([(await source()).warnings, await claims()]).toEqual([
    expect.arrayContaining([expect.stringContaining("answered 404")]),
    ["Heron runs in Oslo."],
  ]);
});

test.concurrent.for([
  ["/missing", "answered 404"],
  ["/loop", "redirects more than"],
  ["/file", "not a web page"],
  ["/huge", "the limit is 1 MB"],
  ["/logo", "video/mp4"],
])("%s fails with its cause", async ([page, reason], { expect }) => {
  expect(await (await add(site.url + page)).source()).toMatchObject({
    status: "failed",
    reason: expect.stringContaining(reason),
  });
});

test.concurrent("an address that is not allowed is never asked, directly, in disguise or by a redirect", async ({
  expect,
}) => {
  for (const url of [
    forbidden.url,
    `http://2130706434:${forbidden.port}`,
    `http://[::ffff:127.0.0.2]:${forbidden.port}`,
    `${site.url}/inward`,
  ]) {
    expect(await (await add(url)).source()).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("IBID_ALLOW_ADDRESSES"),
    });
  }
  expect(forbidden.requests).toEqual([]);
});
