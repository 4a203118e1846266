import { expect, test } from "vitest";
import { paragraphsOf, sentencesOf } from "../support/list-rendered";
import { makeDocx, makeEpub, makePptx, makeXlsx } from "../support/make-files";
import { renderNote } from "../support/read-note";

const TASKS = [
  ["Task", "Owner", "Due"],
  ["Migrate", "Bo", "3 June"],
];
const ROW = "Task: Migrate; Owner: Bo; Due: 3 June";

test("a Word table keeps its columns and loses a tracked deletion", async () => {
  const rendered = await renderNote(makeDocx([{ table: [TASKS[0], ["Migrate", "{-Cy-}Bo", "3 June"]] }]), "a.docx");
  expect(paragraphsOf(rendered).map(({ cells }) => Object.fromEntries(cells))).toEqual([
    { Task: "Migrate", Owner: "Bo", Due: "3 June" },
  ]);
  expect(rendered.text).not.toContain("Cy");
});

test("a Word file keeps headings, lists and footnotes, and its first section is not its title", async () => {
  const blocks = [{ heading: "Aims" }, "Heron is late.{^By a week.^}", { heading: "Steps" }, { item: "Pack" }];
  const properties = { title: "Heron plan", author: "Ana Okoro", created: "2024-03-05T10:00:00Z" };
  expect(await renderNote(makeDocx(blocks, properties), "a.docx")).toMatchObject({
    text: "## Aims\n\nHeron is late.\\[1]\n\n## Steps\n\n- Pack\n\n1. By a week.",
    ...{ title: "Heron plan", author: "Ana Okoro", date: "2024-03-05" },
  });
});

test("slides come in the order shown, with their tables and notes", async () => {
  const slides = [
    { title: "Heron" },
    { title: "Work", table: TASKS, notes: "Bo agreed." },
    { picture: true },
    { bullets: ["It ships."] },
  ];
  const rendered = await renderNote(makePptx(slides), "a.pptx");
  expect(sentencesOf(rendered).map(({ text, place }) => [text, place.slide])).toEqual([
    [ROW, 2],
    ["Bo agreed.", 2],
    ["It ships.", 4],
  ]);
  expect(rendered).toMatchObject({ title: "Heron", unread: ["Slide 3 was not read: it holds only pictures."] });
});

test("a workbook shows its figures as Excel does, sheet by sheet, and names a hidden sheet", async () => {
  const figures = [{ value: 45356, format: "m/d/yy" }, { value: 0.125, format: "0.0%" }, 123456789012, 0.1 + 0.2];
  const sheets = { Tasks: TASKS, Costs: [["Day", "Share", "Id", "Sum"], figures], Old: [["stale"]] };
  const rendered = await renderNote(makeXlsx(sheets, ["Old"]), "a.xlsx");
  expect(sentencesOf(rendered).map(({ text, place }) => [text, place.sheet])).toEqual([
    [ROW, "Tasks"],
    ["Day: 2024-03-05; Share: 12.5%; Id: 123456789012; Sum: 0.3", "Costs"],
  ]);
  expect(rendered).toMatchObject({ date: null, unread: ["Sheet “Old” was not read: it is hidden."] });
});

test("a book's chapters follow its spine", async () => {
  const chapters = ["<h2>One</h2><div>First line</div><div>Second line</div>", '<h2><a id="x"/>Two</h2><p>End.</p>'];
  expect(
    await renderNote(makeEpub(chapters, { title: "Guide", author: "Bo Lind", created: "2024-03-05" }), "a.epub"),
  ).toMatchObject({
    text: "# Guide\n\n## One\n\nFirst line\n\nSecond line\n\n## Two\n\nEnd.",
    ...{ title: "Guide", author: "Bo Lind", date: "2024-03-05" },
  });
});

test("RTF keeps its code pages, lists and tables, and hides what Word hides", async () => {
  const rtf = String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset128 B;}}{\info{\author Bo Lind}}
{\header Page}{\*\generator x;}\pard\outlinelevel0 Costs\par\pard\f0 Caf\'e9 {\deleted never }costs 5 \u8364? {\f1\'97\'5c\'8e\'5a}\par
{\listtext 1.\tab}Pack\par\pard\intbl Task\cell Owner\cell\row Migrate\cell Bo\cell\row\pard Done.}`;
  expect(await renderNote(rtf, "a.rtf")).toMatchObject({
    text: "## Costs\n\nCafé costs 5 € 予算\n\n1. Pack\n\n| Task | Owner |\n| --- | --- |\n| Migrate | Bo |\n\nDone.",
    author: "Bo Lind",
  });
  expect((await renderNote(rtf.slice(0, -4), "a.rtf")).unread).toEqual([expect.stringContaining("cut short")]);
});
