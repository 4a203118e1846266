import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { read as readPdf } from "@/lib/documents/readers/pdf";
import { drawPdf, line, OFF_LAYER, type PdfSheet, picture, show, showLines, showRows } from "../support/files/pdf";
import { renderNote } from "../support/read-note";

const read = (...file: Parameters<typeof drawPdf>) => renderNote(drawPdf(...file), "a.pdf");
const textOf = async (page: string | PdfSheet, extras = {}) => (await read([page], extras)).text;

describe("struck text", () => {
  // Each letter is 5 points wide, so "£70" lies from 145 to 160.
  const FEE = show("A bed is £70 £85 a night.");
  const STRIKE = line(145, 603, 160, 603);

  test.each<[string, string | PdfSheet]>([
    ["a stroke", FEE + STRIKE],
    ["a stroke drawn first", STRIKE + FEE],
    ["a thin rectangle", `${FEE} 145 602.5 15 0.6 re f`],
    ["two lines", FEE + line(145, 602, 160, 602) + line(145, 604, 160, 604)],
    ["a scaled stroke", `${FEE} 0.5 0 0 0.5 100 300 cm ${line(90, 606, 120, 606)}`],
    ["a rectangle on slanted text", `0.866 0.5 -0.5 0.866 350 -100 cm ${FEE} 145 602.5 15 0.6 re f`],
    ["a stroke on a turned page", { content: FEE + STRIKE, keys: "/Rotate 90" }],
    ["a line from corner to corner", FEE + line(145, 598, 160, 609)],
    ["a row of slashes", FEE + show("///", { x: 145 })],
    ["a stroke in a form", `${FEE} /Strike Do`],
    [
      "an annotation",
      {
        content: FEE,
        annotations: ["/Subtype /StrikeOut /Rect [145 598 160 609] /QuadPoints [145 609 160 609 145 598 160 598]"],
      },
    ],
    [
      "a pen",
      {
        content: FEE,
        annotations: [
          "/Subtype /Ink /C [1 0 0] /Rect [140 598 165 609] /InkList [[145 603 150 603.5 155 602.6 160 603]]",
        ],
      },
    ],
  ])("%s strikes the words that it crosses", async (_, page) => {
    expect(await textOf(page, { forms: { Strike: STRIKE } })).toBe("A bed is ~~£70~~ £85 a night.");
  });

  test.each<[string, string | PdfSheet]>([
    ["an underline", FEE + line(145, 598.5, 160, 598.5)],
    ["an overline", FEE + line(145, 608, 160, 608)],
    ["a highlight", `q 1 1 0 rg 145 598 15 11 re f Q ${FEE}`],
    [
      "a highlighter",
      {
        content: FEE,
        annotations: [
          "/Subtype /Highlight /C [1 1 0] /Rect [145 598 160 609] /QuadPoints [145 609 160 609 145 598 160 598]",
        ],
      },
    ],
    ["a rule across the page", line(20, 603, 590, 603) + FEE],
    ["a chart's line through a label", FEE + line(120, 580, 190, 630)],
    ["the side of a frame", `${FEE} 145 603 15 40 re S`],
    ["a line behind the words' own patch", `${STRIKE} q 1 g 95 595 140 16 re f Q ${FEE}`],
    ["a line on a layer that is off", `${FEE} /OC /Off BDC ${STRIKE} EMC`],
  ])("%s strikes nothing", async (_, page) => {
    expect(await textOf(page)).toBe("A bed is £70 £85 a night.");
  });

  test("a line that starts with a sentence strikes it, however far it goes on", async () => {
    expect(await textOf(show("Dogs may stay.") + line(100, 603, 400, 603))).toBe("~~Dogs may stay.~~");
  });

  test("a strike goes on over the end of a line", async () => {
    const lines = showLines(["The hostel closes for the whole of the", "winter. It opens in May."]);
    expect(await textOf(lines + line(100, 603, 290, 603) + line(100, 591, 135, 591))).toBe(
      "~~The hostel closes for the whole of the winter.~~ It opens in May.",
    );
  });
});

describe("raised and lowered text", () => {
  test.each([
    ["smaller and higher", show("3", { x: 145, y: 604, size: 6 }), "It has 10³ beds."],
    ["above the line's letters", show("3", { x: 145, y: 607, size: 6 }), "It has 10³ beds."],
    ["a text rise at full size", show("3", { x: 145, with: "4 Ts" }), "It has 10³ beds."],
    ["lower", show("2", { x: 145, y: 598, size: 6 }), "It has 10₂ beds."],
    ["a letter", show("n", { x: 145, y: 604, size: 6 }), "It has 10^(n) beds."],
    ["on the baseline", show("3", { x: 145, y: 600.2 }), "It has 103 beds."],
  ])("%s", async (_, mark, text) => {
    expect(await textOf(show("It has 10") + mark + show(" beds.", { x: 150 }))).toBe(text);
  });

  test("a mark may be drawn after the rest of the page", async () => {
    const lines = show("A bed is £85") + show("Ask for Ines.", { y: 550 });
    expect(await textOf(lines + show("2", { x: 160, y: 604, size: 6 }))).toBe("A bed is £85²\n\nAsk for Ines.");
  });

  test("an exponent may be longer than its number", async () => {
    expect(await textOf(show("2") + show("128", { x: 105, y: 604, size: 7 }))).toBe("2¹²⁸");
  });

  test("a footnote goes to the end, and cuts no sentence", async () => {
    const first = show("A bed is £85") + show("1", { x: 160, y: 604, size: 6 }) + show(" and the price", { x: 163 });
    const note = show("1", { y: 90, size: 8 }) + show("With breakfast.", { x: 115, y: 90, size: 8 });
    const { text } = await read([first + note, show("holds until May.")]);
    expect(text).toBe("A bed is £85¹ and the price holds until May.\n\n**Notes**\n\n1. With breakfast.");
  });
});

describe("hidden text", () => {
  const SHOWN = show("The hostel has forty beds.", { y: 650 });
  const SECRET = show("It is for sale.");

  test.each([
    ["on a layer that is off", `/OC /Off BDC /Span BMC EMC ${SECRET} EMC`],
    ["without ink", show("It is for sale.", { with: "3 Tr" })],
    ["off the page", show("It is for sale.", { x: 700 })],
    ["outside its frame", `0 0 50 50 re W n ${SECRET}`],
    ["white on nothing", `1 g ${SECRET}`],
    ["too small to see", show("It is for sale.", { size: 0.2 })],
    ["under a white box", `${SECRET} 1 g 95 595 100 16 re f`],
    ["under a picture", SECRET + picture(95, 595, 100, 16)],
  ])("text %s is left out and named", async (_, content) => {
    expect(await read([SHOWN + content])).toMatchObject({
      text: "The hostel has forty beds.",
      unread: ["1 hidden passage on page 1 was left out."],
    });
  });

  test.each<[string, string | PdfSheet]>([
    ["a black box over it", `${show("It cost 9000 in all.")} 139 597 22 12 re f`],
    ["a black box behind it", `139 597 22 12 re f ${show("It cost 9000 in all.")}`],
    ["a broad stroke", `${show("It cost 9000 in all.")} 12 w ${line(139, 603, 161, 603)}`],
    [
      "an annotation",
      {
        content: show("It cost 9000 in all."),
        annotations: ["/Subtype /Square /Rect [139 597 161 609] /AP << /N APPEARANCE(139 597 22 12 re f) >>"],
      },
    ],
  ])("a redaction by %s shows as a bar", async (_, page) => {
    expect(await read([page])).toMatchObject({
      text: "It cost ███ in all.",
      unread: [expect.stringContaining("hidden")],
    });
  });

  test("a redaction that took its words out of the file shows as a bar", async () => {
    const sentence = show("It cost") + show("in all.", { x: 165 });
    expect(await textOf(`${sentence} 139 597 22 12 re f`)).toBe("It cost ███ in all.");
  });

  test("a sentence goes on past a hidden word, and takes in what is typed over that", async () => {
    const page = `${show("It cost 9000 in all.")} ${show("Ask for Ines.", { y: 550 })} q 1 g 139 597 22 12 re f Q`;
    expect(await textOf(page)).toBe("It cost in all.\n\nAsk for Ines.");
    expect(await textOf(`${page} ${show("8500", { x: 140 })}`)).toBe("It cost 8500 in all.\n\nAsk for Ines.");
  });

  test.each([
    ["on a layer that is on", `/OC /On BDC ${SECRET} EMC`],
    ["white on a dark box", `95 595 100 16 re f 1 g ${SECRET}`],
    ["white on a picture", `${picture(95, 595, 100, 16)} 1 g ${SECRET}`],
    ["under a faint box", `${SECRET} /Faint gs 95 595 100 16 re f`],
    ["under a highlighter's box", `${SECRET} /Multiply gs 1 1 0 rg 95 595 100 16 re f`],
    ["inside a frame", `${SECRET} 90 590 110 26 re 91 591 108 24 re f*`],
    ["drawn again over a panel", `${SECRET} q 0.8 g 95 595 100 16 re f Q ${SECRET}`],
    ["drawn twice to be bold", SECRET + show("It is for sale.", { x: 100.3 })],
  ])("text %s is read", async (_, content) => {
    expect(await read([content])).toMatchObject({ text: "It is for sale.", unread: [] });
  });

  test("the unseen text of a scan is the scan's text", async () => {
    const scan = picture(0, 0, 612, 792);
    const pages = [
      scan + show("One is over it.", { with: "3 Tr" }),
      scan + show("So is the next.", { with: "3 Tr" }),
      show("One is under it.") + scan,
    ];
    expect(await read(pages)).toMatchObject({
      text: "One is over it.\n\nSo is the next.\n\nOne is under it.",
      unread: [],
    });
  });
});

describe("annotations", () => {
  test("links, typed notes and comments are kept, and hidden ones are not", async () => {
    const annotations = [
      "/Subtype /Link /Rect [119 597 166 609] /A << /S /URI /URI (https://example.org/rules) >>",
      `/Subtype /FreeText /Rect [95 540 300 565] /Contents (No dogs.) /AP << /N APPEARANCE(${show("No dogs.", { y: 550 })}) >>`,
      "/Subtype /FreeText /Rect [95 500 300 520] /Contents (No cats.)",
      "/Subtype /Text /Rect [300 600 320 620] /T (Ines) /Contents (Are these current?)",
      "/Subtype /Text /F 2 /Rect [300 500 320 520] /Contents (Hidden by its flag.)",
      `/Subtype /Text /OC ${OFF_LAYER} /Rect [300 400 320 420] /Contents (Hidden by its layer.) /AP << /N APPEARANCE(0 g) >>`,
    ];
    expect((await textOf({ content: show("See the rules first."), annotations })).split("\n\n")).toEqual([
      "See [the rules](https://example.org/rules) first.",
      "No dogs.",
      "No cats.",
      "**Comments**",
      "- Ines: Are these current?",
    ]);
  });
});

describe("pictures", () => {
  async function readPictures(pages: string[]) {
    const kept: Uint8Array[] = [];
    const { parts, warnings } = await readPdf({
      bytes: drawPdf(pages),
      keepPicture: (bytes) => `p${kept.push(bytes)}`,
    });
    return { parts, warnings, kept, blocks: parts.map(({ markdown }) => markdown) };
  }
  const around = (middle: string) => show("Above it.") + show("Below it.", { y: 400 }) + middle;

  test("a picture lies between its paragraphs, and a running logo or an icon is none", async () => {
    const logo = picture(100, 740, 60, 30);
    const { blocks } = await readPictures([
      logo + around(picture(100, 450, 160, 100)),
      logo + show("Next.") + picture(150, 600, 10, 10),
    ]);
    expect(blocks).toEqual(["Above it.", "![](p1)", "Below it.", "Next."]);
  });

  test.each([
    ["cropped away", `100 450 70 100 re W n ${picture(100, 450, 160, 100)}`],
    ["blacked out", `${picture(100, 450, 160, 100)} 170 440 100 120 re f`],
  ])("what is %s is not in the picture", async (_, content) => {
    const { kept } = await readPictures([around(content)]);
    const [red, , blue] = (await sharp(kept[0]).stats()).channels;
    expect([red.max, blue.max]).toEqual([255, 0]);
  });

  test("pictures past a page's fiftieth are reported", async () => {
    const many = Array.from({ length: 51 }, (_, at) =>
      picture(100 + (at % 10) * 26, 430 + Math.floor(at / 10) * 26, 24, 24),
    );
    const { kept, warnings } = await readPictures([around(many.join(""))]);
    expect([kept.length, warnings]).toEqual([50, [expect.stringContaining("Pictures on page 1 were left out")]]);
  });

  test("an icon in a line is read by its name, and is reported when it has none", async () => {
    const row = `${show("Boiler")}/Figure << /MCID 0 >> BDC ${picture(134, 599, 10, 10)} EMC`;
    const figure = "/S /Figure /Alt (failed)";
    const named = await read([{ content: row, keys: "/StructParents 0" }], { tag: figure });
    expect(named).toMatchObject({ text: "Boiler failed", warnings: [] });
    expect(await read([row])).toMatchObject({ text: "Boiler", warnings: [expect.stringContaining("Icons on page 1")] });
  });

  test("a drawn chart is a picture, and its labels say nothing", async () => {
    const axis = ["0", "20", "40", "60"].map((text, at) => show(text, { x: 120 - text.length * 5, y: 450 + at * 30 }));
    const bars = `${line(125, 453, 300, 453)} 140 453 30 50 re f 200 453 30 80 re f`;
    const names = show("May", { x: 145, y: 440 }) + show("June", { x: 205, y: 440 });
    const { parts, warnings } = await readPictures([around(axis.join("") + bars + names)]);
    expect(parts.map(({ markdown, voice }) => [markdown, voice])).toEqual([
      ["Above it.", undefined],
      ["![Chart](p1)", undefined],
      ["0 · 20 · 40 · 60 · May · June", "silent"],
      ["Below it.", undefined],
    ]);
    expect(warnings).toEqual(["The values in charts on page 1 were not read."]);
  });

  test("a shaded table of years is no chart", async () => {
    const rows = [["Year", "Beds"], ...[2024, 2023, 2022, 2021].map((year) => [`${year}`, `${year % 7}`])];
    const { blocks } = await readPictures([`q 0.9 g 130 560 130 20 re f 130 520 110 20 re f Q ${showRows(rows)}`]);
    expect(blocks).toEqual([expect.stringContaining("| 2022 | 6 |")]);
  });
});

test("a picture that is too large to decode is named", async () => {
  const small = drawPdf([show("The quay is long.") + picture(100, 450, 160, 100)]).toString("latin1");
  const huge = Buffer.from(small.replace("/Width 16 /Height 1 ", "/Width 20000 /Height 9000 "), "latin1");
  expect(await renderNote(huge, "plan.pdf")).toMatchObject({
    text: "The quay is long.",
    unread: ["1 picture of over 150 million pixels could not be shown."],
  });
});
