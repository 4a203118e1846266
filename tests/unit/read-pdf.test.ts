import { afterEach, expect, test, vi } from "vitest";
import which from "which";
import { paragraphsOf, sentencesOf, wordingOf } from "../support/list-rendered";
import { makePdf, type PdfLine } from "../support/make-files";
import { renderNote } from "../support/read-note";

const read = (...file: Parameters<typeof makePdf>) => renderNote(makePdf(...file), "a.pdf");

afterEach(() => vi.unstubAllEnvs());

test("headings, lists and a table with a wrapped cell keep their shape", async () => {
  const { text, title } = await read([
    [
      { text: "Heron plan", size: 22, y: 90 },
      { text: "Steps", size: 15, y: 130 },
      { text: "• Pack the racks", y: 150 },
      { text: "• Label each cable", y: 164, x: 90 },
      { text: "• Drive to Oslo", y: 178 },
      ...[
        { text: "Task", y: 220 },
        { text: "Owner", y: 220, x: 250 },
        { text: "Move the billing", y: 236 },
        { text: "database", y: 249 },
        { text: "Bo", y: 236, x: 250 },
        { text: "Test", y: 265 },
        { text: "Cy", y: 265, x: 250 },
      ],
      { text: "That is the whole of the plan for the move, as it stands today.", y: 283 },
    ],
  ]);
  expect(title).toBe("Heron plan");
  expect(text.split("\n\n")).toEqual([
    "# Heron plan",
    "## Steps",
    "- Pack the racks\n  - Label each cable\n- Drive to Oslo",
    "| Task | Owner |\n| --- | --- |\n| Move the billing database | Bo |\n| Test | Cy |",
    "That is the whole of the plan for the move, as it stands today.",
  ]);
});

test("a sentence runs on over a page, past the running header and the page number", async () => {
  const frame = (page: number, lines: PdfLine[]): PdfLine[] => [
    ...lines,
    { text: "Harbour Ltd, internal", y: 40 },
    { text: `Handbook, sheet ${page}`, y: 760 },
  ];
  const rendered = await read([
    frame(1, ["The team agreed that the new and well-", "known store needs a complete migra-"]),
    frame(2, ["tion before June. It costs 40k."]),
    frame(3, ["Bo owns it."]),
  ]);
  expect(sentencesOf(rendered).map(({ text, place }) => [text, place.page])).toEqual([
    ["The team agreed that the new and well-known store needs a complete migration before June.", 1],
    ["It costs 40k.", 2],
    ["Bo owns it.", 3],
  ]);
  expect(rendered.places.map(({ start }) => rendered.text.slice(start, start + 4))).toEqual(["The ", "tion", "Bo o"]);
});

test.each(["column by column", "line by line"])("two columns drawn %s are read in order", async (order) => {
  const columns = [
    [
      "The first column begins at the top and",
      "then goes on for a few more lines that",
      "are all about as long as each other, and",
    ],
    [
      "the second takes up the same sentence",
      "and carries it further down the page so",
      "that it can come to an end just here.",
    ],
  ];
  const lines = columns.flatMap((texts, column) =>
    texts.map((text, row) => ({ text, x: 72 + column * 240, y: 100 + row * 14 })),
  );
  const drawn = order === "line by line" ? lines.toSorted((a, b) => a.y - b.y) : lines;
  expect(wordingOf(await read([drawn]))).toEqual([columns.flat().join(" ")]);
});

test("a scan that cannot be read is named, and a blank page is not", async () => {
  vi.stubEnv("PATH", "");
  const rendered = await read([["Heron runs in Oslo."], "scan", []]);
  expect(rendered.unread).toEqual(["Page 2 was not read: it is a scan, and tesseract is not installed."]);
  expect(paragraphsOf(rendered)).toHaveLength(1);
  expect(await read(["scan", "scan"])).toEqual({
    refusal: "failed",
    reason: expect.stringContaining("Pages 1–2 were not read"),
  });
});

test.skipIf(!which.sync("tesseract", { nothrow: true }))("tesseract reads a scan", async () => {
  // An optional package of pdf.js, which only OCR needs.
  const { createCanvas, GlobalFonts } = await import("@napi-rs/canvas");
  const [width, height] = [850, 1100];
  GlobalFonts.registerFromPath("node_modules/pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf", "Scan");
  const context = createCanvas(width, height).getContext("2d");
  context.font = "36px Scan";
  context.fillText("The budget was approved.", 100, 200);
  const { data } = context.getImageData(0, 0, width, height);
  const pixels = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => data[(y * width + x) * 4 + 3] > 127),
  );
  const rendered = await read([["Heron runs in Oslo."], { pixels }, "scan"]);
  expect(sentencesOf(rendered).at(-1)).toMatchObject({ text: "The budget was approved.", place: { page: 2 } });
  expect(rendered.warnings).toEqual([expect.stringContaining("Page 2 was read by OCR")]);
  expect(rendered.unread).toEqual([expect.stringContaining("Page 3 was not read")]);
});

test("a stated date beats the creation stamp, and placeholders are not believed", async () => {
  const stamps = { title: "Microsoft Word - draft3.doc", author: "admin", created: "2024-06-01" };
  const rendered = await read([["Date: 5 March 2024", "Heron runs in Oslo."]], stamps);
  expect(rendered).toMatchObject({ title: "a", author: null, date: "2024-03-05" });
  expect(rendered.findings.filter(({ fault }) => fault).map(({ value }) => value)).toEqual([stamps.title, "admin"]);
  const unnamed = { ...stamps, title: "(anonymous)", author: "(anonymous)" };
  expect(await read([["Heron runs in Oslo."]], unnamed)).toMatchObject({
    title: "a",
    author: null,
    date: "2024-06-01",
  });
});

test("an encrypted PDF is refused as encrypted", async () => {
  const key = `<${"ab".repeat(32)}>`;
  const trailer = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  expect(await read([["Secret"]], {}, trailer)).toEqual({
    refusal: "failed",
    reason: expect.stringContaining("password"),
  });
});
