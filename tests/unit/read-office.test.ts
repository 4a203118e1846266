import { expect, test } from "vitest";
import { sentencesOf } from "../support/list-rendered";
import { makeEpub, makeXlsx } from "../support/make-files";
import { renderNote } from "../support/read-note";

const TASKS = [
  ["Task", "Owner", "Due"],
  ["Migrate", "Bo", "3 June"],
];
const ROW = "Task: Migrate; Owner: Bo; Due: 3 June";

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
