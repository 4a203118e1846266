import fc from "fast-check";
import { expect, test } from "vitest";
import { findFormatOfType, formatOfPaste } from "@/lib/sources/formats";
import { sentencesOf, wordingOf } from "../support/list-rendered";
import { makeDocx, makeEpub, makeMail, makeMbox, makePdf, makePptx, makeXlsx, makeZip } from "../support/make-files";
import { renderNote } from "../support/read-note";

const asHtml = (lines: string[]): string =>
  lines.map((line) => `<p>${line.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`).join("");

const SAVERS: Record<string, (lines: string[]) => string | Uint8Array> = {
  "a.html": asHtml,
  "a.docx": (lines) => makeDocx(lines),
  "a.pptx": (bullets) => makePptx([{ bullets }]),
  "a.xlsx": (lines) => makeXlsx({ Notes: lines.map((line) => [line]) }),
  "a.csv": (lines) => lines.map((line) => `"${line}"`).join("\r\n"),
  "a.epub": (lines) => makeEpub([asHtml(lines)]),
  "a.pdf": (lines) => makePdf(lines.map((line) => [line])),
  "a.rtf": (lines) =>
    Buffer.from(`{\\rtf1 ${lines.map((line) => line.replaceAll("\\", "\\\\")).join("\\par ")}}`, "latin1"),
  "a.eml": (lines) => makeMail({ html: asHtml(lines) }),
  "a.srt": (lines) =>
    lines.map((line, at) => `${at}\n00:00:0${at},000 --> 00:00:09,000\n${line.replaceAll("&", "&amp;")}\n`).join("\n"),
};

test("the same note gives the same sentences in every format, whatever marks it holds", async () => {
  const word = fc.constantFrom(
    ..."Heron café # * ** _a_ 2*3*4 [x](y) [[z]] <em> &amp; | > 1) ~~ C:\\_d + ![".split(" "),
  );
  const line = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => `${words.join(" ")} ships.`);
  const property = fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 3 }), async (lines) => {
    for (const [name, save] of Object.entries(SAVERS)) {
      // In a PDF nothing tells a typed "*" or "1)" from a list's own.
      if (name === "a.pdf" && lines.some((text) => /^(\*|1\)) /.test(text))) continue;
      expect({ [name]: wordingOf(await renderNote(save(lines), name)) }).toEqual({ [name]: lines });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("damaged bytes give a refusal or a sound text, never an exception", async () => {
  const lines = ["Heron runs in Oslo.", "Bo owns the plan."];
  const files = [
    ...Object.entries(SAVERS).map(([name, save]) => [name, Buffer.from(save(lines))] as const),
    ["a.zip", makeZip({ "a.md": lines[0] })] as const,
    ["a.mbox", makeMbox([{ text: lines[0] }])] as const,
  ];
  const flips = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 5 });
  const property = fc.asyncProperty(
    fc.constantFrom(...files),
    flips,
    fc.option(fc.nat(), { freq: 2 }),
    async ([name, sound], changes, cut) => {
      const bytes = Buffer.from(sound.subarray(0, cut === null ? undefined : cut % sound.length));
      for (const [at, value] of changes) bytes[at % sound.length] = value;
      const rendered = await renderNote(bytes, name);
      if (rendered.refusal) return void expect(rendered.reason).toMatch(/^[A-Z].*\.$/);
      expect(rendered.text).not.toMatch(/[\0\uFFFD\p{Cs}]/u);
      expect(rendered.title).toBeTruthy();
      expect(sentencesOf(rendered).filter(({ start, end }) => start >= end || end > rendered.text.length)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

const OLD_OFFICE = Buffer.from("d0cf11e0a1b11ae1", "hex");

test.each([
  ["a.docx", makePdf([["x"]]), "a PDF"],
  ["a.pdf", "<!doctype html><p>Not found", "a web page"],
  ["a.txt", makeDocx(["x"]), "an Office file"],
  ["a.xlsx", makeDocx(["x"]), "not a real Excel workbook"],
  ["a.docx", OLD_OFFICE, "old Office format"],
  ["a.xlsx", Buffer.concat([OLD_OFFICE, Buffer.from("EncryptedPackage", "utf16le")]), "password"],
  ["a.docx", makeDocx(["x"]).subarray(0, 200), "damaged"],
  ["a.eml", "Just a note.", "not a mail"],
  ["a.vtt", "Just a note.", "no timed cues"],
])("a bad %s is refused with its cause (%#)", async (name, content, cause) => {
  expect(await renderNote(content, name)).toEqual({ refusal: "failed", reason: expect.stringContaining(cause) });
});

test.each([
  ["a.docx", makeDocx([""])],
  ["a.pdf", makePdf([[]])],
  ["a.xlsx", makeXlsx({ Sheet1: [] })],
  ["a.csv", ",,\n,,\n"],
  ["a.vtt", "WEBVTT\n"],
  ["a.zip", makeZip({})],
])("an empty %s is skipped", async (name, content) => {
  expect(await renderNote(content, name)).toEqual({ refusal: "skipped", reason: expect.stringContaining("empty") });
});

test("a paste is text whatever its name, and a media type may carry parameters", () => {
  expect(formatOfPaste("x.pdf", "Words.")).toBe("markdown");
  expect(formatOfPaste("x.csv", "a,b")).toBe("csv");
  expect(["Text/HTML; charset=utf-8", "video/mp4"].map(findFormatOfType)).toEqual(["html", null]);
});
