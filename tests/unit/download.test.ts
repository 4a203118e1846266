import { expect, test } from "vitest";
import { download } from "@/lib/sources/web/download";
import { startSite } from "../support/web-site";

test("by default a name that resolves to loopback is refused before any request", async () => {
  const site = await startSite((_request, response) => response.end("x"));
  const attempt = download(
    `http://localhost:${site.port}`,
    { etag: null, lastModified: null },
    { allowed: [], maxBytes: 9 },
  );
  await expect(attempt.finally(site.close)).rejects.toThrow("localhost is a private, loopback or link-local address");
  expect(site.requests).toEqual([]);
});
