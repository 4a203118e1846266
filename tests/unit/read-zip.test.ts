import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { expect, test } from "vitest";
import render from "@/lib/documents/render.thread";
import { makeZip } from "../support/make-files";
import { renderNote } from "../support/read-note";

const ID = "0123456789abcdef0123456789abcdef";
const list = async (zip: Uint8Array, maxFileBytes = 1000) => {
  const { enclosures } = await render({ name: "a.zip", format: "zip", bytes: zip, maxFileBytes });
  return enclosures.map(({ name, bytes, refusal }) => [
    name,
    refusal?.reason ?? (bytes && Buffer.from(bytes).toString()),
  ]);
};

/** Rewrites the unpacked size that a zip of one file declares. */
function declareSize(zip: Buffer, size: number): Buffer {
  zip.writeUInt32LE(size, 22);
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test("both parts of a Notion export are opened, and titles lose their ids", async () => {
  const zip = makeZip({
    "Part-1.zip": makeZip({ [`Plan ${ID}.md`]: "One." }),
    "Part-2.zip": makeZip({ ".trash/b.png": "x" }),
  });
  expect(await list(zip)).toEqual([
    [`Part-1/Plan ${ID}.md`, "One."],
    ["Part-2/.trash/b.png", "x"],
  ]);
  expect(await renderNote("One.", `Part-1/Plan ${ID}.md`)).toMatchObject({ title: "Plan", date: null });
});

test("names are cleaned, and stay distinct", async () => {
  const zip = makeZip({ "../../a.md": "1", "/a.md": "2", "C:\\x\\ü\u0007.md": "3", "Cafe\u0301.md": "4" });
  expect((await list(zip)).map(([name]) => name)).toEqual(["a.md", "a (2).md", "x/ü.md", "Café.md"]);
});

test("a file that is too large, too deep or damaged is listed beside the others", async () => {
  const deep = makeZip({ "b.zip": makeZip({ "c.zip": makeZip({ "d.md": "x" }) }) });
  expect(
    await list(makeZip({ "big.md": "x".repeat(1001), "a.zip": deep, "bad.zip": "nonsense", "ok.md": "Fine." })),
  ).toEqual([
    ["big.md", null],
    ["a/b/c.zip", expect.stringContaining("3 deep")],
    ["bad.zip", expect.stringContaining("damaged")],
    ["ok.md", "Fine."],
  ]);
});

test("a file that inflates past its declared size is stopped there", async () => {
  const zip = declareSize(makeZip({ "a.md": new Uint8Array(5_000_000) }), 10);
  expect(await list(zip)).toEqual([["a.md", expect.stringContaining("damaged")]]);
});

test.each([
  ["a.zip", () => declareSize(makeZip({ "inner.zip": "x" }), 600 * 2 ** 20), "500 MB"],
  ["a.docx", () => declareSize(makeZip({ "word/document.xml": "x" }), 600 * 2 ** 20), "500 MB"],
  [
    "a.zip",
    () => makeZip(Object.fromEntries(Array.from({ length: 20_001 }, (_, n) => [`${n}.md`, ""]))),
    "20,000 files",
  ],
])("%s past a limit is refused whole (%#)", async (name, make, limit) => {
  expect(await renderNote(make(), name)).toEqual({ refusal: "failed", reason: expect.stringContaining(limit) });
});

test("an encrypted archive is refused as encrypted", async () => {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { password: "secret", useWebWorkers: false });
  await writer.add("a.md", new TextReader("Hidden."));
  expect(await renderNote(await writer.close(), "a.zip")).toEqual({
    refusal: "failed",
    reason: expect.stringContaining("password"),
  });
});
