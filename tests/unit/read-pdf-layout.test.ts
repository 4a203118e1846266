import { describe, expect, test } from "vitest";
import { learnHyphens } from "@/lib/documents/readers/pdf/mend-lines";
import { drawPdf, line, show, showLines, showRows } from "../support/files/pdf";
import { renderNote } from "../support/read-note";

const textOf = async (...pages: string[]) => (await renderNote(drawPdf(pages), "a.pdf")).text;

describe("a hyphen at the end of a line", () => {
  const TYPESET = ["a docu-", "ment"];

  test.each([
    ["re-", "cover", TYPESET, "re-cover"],
    ["re-", "cover", [...TYPESET, "we recover it"], "recover"],
    ["re-", "cover", [...TYPESET, "we recover and re-cover it"], "re-cover"],
    ["20-", "30", TYPESET, "20-30"],
    ["20–", "30", [], "20–30"],
    ["break-", "fast", TYPESET, "breakfast"],
    ["break-", "fast", [], "break-fast"],
    ["dormi-", "tory", [], "dormitory"],
    ["DORMI-", "TORY", [], "DORMITORY"],
    ["self-", "catering", TYPESET, "self-catering"],
    ["Anglo-", "Irish", TYPESET, "Anglo-Irish"],
    ["e-", "mail", TYPESET, "e-mail"],
    ["peut-", "être", [], "peut-être"],
    ["Herber-", "gen", TYPESET, "Herbergen"],
    ["short-", "and long", TYPESET, "short- and long"],
    ["re\u00ad", "cover", [], "recover"],
  ])("%s and %s, beside %j, give %s", (before, after, others, joined) => {
    const { cut, glue } = learnHyphens([before, after, ...others])(before, after);
    expect(before.slice(0, before.length - cut) + glue + after).toBe(joined);
  });

  test("a range goes on from a short line", async () => {
    const lines = ["The hostel takes parties from schools and from clubs,", "of 20-", "30 people at a time."];
    expect(await textOf(showLines(lines))).toContain("of 20-30 people");
  });

  test("a font's only hyphen is a typed one, whatever the font calls it", async () => {
    const lines = ["The well\u00adworn sofa is one that we will re\u00ad", "cover in May."];
    expect(await textOf(showLines(lines))).toBe("The well-worn sofa is one that we will re-cover in May.");
  });
});

describe("right-to-left text", () => {
  const back = (text: string): string => [...text].reverse().join("");
  const fromRight = (seen: string, y = 600, right = 500): string => show(seen, { x: right - seen.length * 5, y });

  test.each([
    ["a number", `.${back("מיטות")} 1,200 ${back("יש לנו")}`, "יש לנו 1,200 מיטות."],
    ["Latin words", `.${back("בחדר")} Red Wifi 6 ${back("יש לנו")}`, "יש לנו Red Wifi 6 בחדר."],
    ["a Latin word at the start", `.${back("יש בחדר")} Wifi`, "Wifi יש בחדר."],
    ["a comma between a number and a Latin word", `.Wifi ,2021 ${back("מאז שנת")}`, "מאז שנת 2021, Wifi."],
    ["brackets named by their looks", `.(12 ${back("חדר")}) ${back("יש מקום")}`, "יש מקום (חדר 12)."],
    ["brackets named as typed", `.)12 ${back("חדר")}( ${back("יש מקום")}`, "יש מקום (חדר 12)."],
    ["a Hebrew percentage", `.15% ${back("הנחה של")}`, "הנחה של 15%."],
    ["an Arabic percentage and range", `.20-10 ${back("من")} %15 ${back("نسبة")}`, "نسبة 15% من 10-20."],
    ["Arabic digits and joined letters", `.١٢٥ ${back("ﺳﻻﻡ")}`, "سلام ١٢٥."],
    [
      "Hebrew in an English line",
      `The sign says ${back("חדר אוכל")} in 2 places.`,
      "The sign says חדר אוכל in 2 places.",
    ],
  ])("keeps its order around %s", async (_, seen, typed) => {
    expect(await textOf(fromRight(seen))).toBe(typed);
  });

  test("stretches may be drawn in the order of reading", async () => {
    const stretches =
      fromRight(back("יש לנו")) + fromRight("1,200", 600, 465) + fromRight(`.${back("מיטות")}`, 600, 435);
    expect(await textOf(stretches)).toBe("יש לנו 1,200 מיטות.");
  });

  test("lists and tables begin at the right", async () => {
    const list = fromRight(`${back("מגבות")} 12 .1`) + fromRight(`${back("סדינים")} .2`, 588);
    const rows = [
      ["חדר", "מיטות"],
      ["צפון", "8"],
    ].flatMap((cells, row) => cells.map((cell, at) => fromRight(back(cell), 540 - row * 16, 500 - at * 90)));
    expect(await textOf(list + rows.join(""))).toBe(
      "1. 12 מגבות\n2. סדינים\n\n| חדר | מיטות |\n| --- | --- |\n| צפון | 8 |",
    );
  });
});

test("a list keeps its numbers and letters, over a page", async () => {
  const item = (marker: string, text: string, y: number, x = 100) =>
    show(marker, { x, y }) + show(text, { x: x + 25, y });
  const first = item("7.", "Strip the beds", 600) + item("(a)", "Sheets", 588, 125);
  const second = item("(b)", "Blankets", 600, 125) + item("8.", "Lock up", 588);
  expect(await textOf(first, second)).toBe("7. Strip the beds\n   - (a) Sheets\n   - (b) Blankets\n8. Lock up");
});

test("numbers that count up beside sentences are a list", async () => {
  const rows = ["Strip the beds", "Lock the door"].map((words, at) => [`${at + 3}`, words]);
  expect(await textOf(showRows(rows))).toBe("3. Strip the beds\n4. Lock the door");
});

test("a heading or a price that rises with the page is no page number", async () => {
  const page = (count: number) =>
    show(`Step ${count}`, { y: 750, size: 18 }) + show("Ask at the desk.") + show(`It costs £4${count}.`, { y: 100 });
  expect(await textOf(page(1), page(2))).toMatch(/Step 1.*£41.*Step 2.*£42/s);
});

test("a watermark is no heading", async () => {
  const watermark = `q 0.7 0.7 -0.7 0.7 200 100 cm ${show("SAMPLE", { x: 0, y: 0, size: 60 })} Q `;
  expect(await textOf(watermark + show("The hostel has forty beds."))).toBe("SAMPLE\n\nThe hostel has forty beds.");
});

test.each([
  ["in one piece", (label: string, value: string, y: number) => show(`${label} ${value}`, { x: 350, y })],
  ["in two", (label: string, value: string, y: number) => show(label, { x: 350, y }) + show(value, { x: 420, y })],
])("a letterhead, an address and references %s are no table", async (_, field) => {
  const head = show("Hill Hostel", { y: 680, size: 20 }) + show("Receipt", { x: 400, y: 680 });
  const address = showLines(["Ines Roca", "2 Quay Street", "Whitby"]);
  const text = await textOf(head + address + field("Number:", "R7", 600) + field("Nights:", "4", 588));
  expect(text).toBe("# Hill Hostel\n\nReceipt\n\nInes Roca\n\n2 Quay Street\n\nWhitby\n\nNumber: R7\n\nNights: 4");
});

test("an initial or an amount is no list's number", async () => {
  expect(await textOf(show("I. Roca runs it.") + show("2.5 tonnes came.", { y: 560 }))).toBe(
    "I. Roca runs it.\n\n2.5 tonnes came.",
  );
});

test("a letter that is drawn after the rest of its line is read in its place", async () => {
  expect(await textOf(show("A bed is") + show("85 a night.", { x: 150 }) + show("£", { x: 145 }))).toBe(
    "A bed is £85 a night.",
  );
});

test("justified lines with wide spaces are no table", async () => {
  const lines = ["Travellers are always", "welcome to the", "communal kitchen here."];
  expect(await textOf(showLines(lines, { with: "15 Tw" }))).toBe(lines.join(" "));
});

describe("tables", () => {
  const BODY = [
    ["", "Beds", "Cots", "Beds", "Cots"],
    ["North", "8", "1", "9", "2"],
    ["Total", "8", "1", "9", "2"],
  ];
  const level = (y: number, from = 100) => line(from, y, 500, y);
  const upright = (x: number, from = 600) => line(x, from, x, 520);
  const RULES =
    [600, 560, 540, 520].map((y) => level(y)).join("") +
    level(580, 180) +
    [100, 180, 340, 500].map((x) => upright(x)).join("") +
    upright(260, 580) +
    upright(420, 580);
  const centred =
    show("Wing", { x: 104, y: 576 }) + show("Summer", { x: 219, y: 586 }) + show("Winter", { x: 379, y: 586 });

  test.each([
    ["ruled", RULES + centred],
    ["centred, with no rules", centred],
    ["set left, with no rules", showRows([["Wing", "Summer", "", "Winter"]])],
  ])("a header that is %s names each column with its group", async (_, header) => {
    const [names, , ...rows] = (await textOf(header + showRows(BODY, 580))).split("\n");
    expect(names).toMatch(/^\| Wing \| Summer\W+Beds \| Summer\W+Cots \| Winter\W+Beds \| Winter\W+Cots \|$/);
    expect(rows).toEqual(["| North | 8 | 1 | 9 | 2 |", "| Total | 8 | 1 | 9 | 2 |"]);
  });

  test("a table under another keeps its own header", async () => {
    const tables =
      showRows([
        ["Wing", "Beds"],
        ["North", "8"],
        ["South", "6"],
      ]) +
      showRows(
        [
          ["Meal", "Price"],
          ["Supper", "£9"],
        ],
        510,
      );
    expect((await textOf(tables)).split("\n\n").map((table) => table.split("\n")[0])).toEqual([
      "| Wing | Beds |",
      "| Meal | Price |",
    ]);
  });

  test.each([
    ["repeats its header", [["Wing", "Beds"]]],
    ["does not repeat its header", []],
  ])("a table that %s goes on over a page", async (_, repeated) => {
    const pages = [
      showRows([
        ["Wing", "Beds"],
        ["North", "8"],
      ]),
      showRows([...repeated, ["South", "6"], ["East", "4"]]),
    ];
    const { text, places } = await renderNote(drawPdf(pages), "a.pdf");
    expect(text).toBe("| Wing | Beds |\n| --- | --- |\n| North | 8 |\n| South | 6 |\n| East | 4 |");
    expect(text.slice(places[1].start)).toMatch(/^\| South/);
  });

  test("cells at the foot of a page are no page numbers or footers", async () => {
    const pages = ["North", "South"].map((wing, at) =>
      showRows(
        [
          ["Wing", "Beds", "Open"],
          [wing, `${8 - at * 2}`, "Yes"],
        ],
        80,
      ),
    );
    const text = await textOf(...pages.map((page) => show("Rooms") + page));
    for (const row of ["| North | 8 | Yes |", "| South | 6 | Yes |"]) expect(text).toContain(row);
  });

  test("a loss in brackets is no list's number", async () => {
    const cells = [
      ["Wing", "May", "June"],
      ["North", "(40)", "(35)"],
    ].flatMap((row, at) => row.map((text, column) => show(text, { x: 100 + column * 45, y: 600 - at * 20 })));
    expect(await textOf(cells.join(""))).toContain("| North | (40) | (35) |");
  });

  test("a figure on the last line is no page number", async () => {
    expect(await textOf(show("Rooms") + showRows([["Total", "140"]], 130))).toBe("Rooms\n\nTotal 140");
  });

  test("ruled tables that touch keep their own columns", async () => {
    const floors = [600, 580, 560, 540, 520].map((y) => line(100, y, 340, y));
    const walls = [
      line(100, 600, 100, 520),
      line(340, 600, 340, 520),
      line(180, 600, 180, 560),
      line(260, 560, 260, 520),
    ];
    const cells = showRows([
      ["Wing", "Beds"],
      ["North", "8"],
      ["Meal", "", "Price"],
      ["Supper", "", "£9"],
    ]);
    expect(await textOf([...floors, ...walls, cells].join(""))).toContain("| North | 8 |\n\n| Meal | Price |");
  });

  test("rules between columns alone do not make one row of many", async () => {
    const rules =
      [600, 580, 540].map((y) => line(100, y, 260, y)).join("") +
      [100, 180, 260].map((x) => line(x, 600, x, 540)).join("");
    expect(
      await textOf(
        rules +
          showRows([
            ["Wing", "Beds"],
            ["North", "8"],
            ["South", "6"],
          ]),
      ),
    ).toContain("| North | 8 |\n| South | 6 |");
  });
});
