import { expect, test } from "vitest";
import { renderNote } from "../support/read-note";

const textOf = async (text: string, name: string): Promise<string> =>
  (await renderNote(text, name)).text.replace(/\n{3,}/g, "\n\n").trim();
const TREES = "| Tree | Age |\n| --- | --- |\n| Old oak | 90 |\n| Ash | 12 |";

test.each([
  [
    "a database's borders",
    "+---------+-----+\n| Tree    | Age |\n+---------+-----+\n| Old oak | 90  |\n| Ash     | 12  |\n+---------+-----+",
  ],
  [
    "drawn borders",
    "┌─────────┬─────┐\n│ Tree    │ Age │\n├─────────┼─────┤\n│ Old oak │ 90  │\n│ Ash     │ 12  │\n└─────────┴─────┘",
  ],
  [
    "a grid",
    "+------+-----+\n| Tree | Age |\n+======+=====+\n| Old  | 90  |\n| oak  |     |\n+------+-----+\n| Ash  | 12  |\n+------+-----+",
  ],
  ["rules around it", "=======  ===\nTree     Age\n=======  ===\nOld oak  90\n\nAsh      12\n=======  ==="],
  ["a rule under its header", "Tree     Age\n-------  ---\nOld oak   90\nAsh       12"],
  ["tabs", "Tree\tAge\nOld oak\t90\nAsh\t12"],
])("a table typed with %s keeps its columns", async (_how, table) => {
  for (const name of ["a.txt", "a.rst"])
    expect(await textOf(`${table}\n\nThey stand.`, name)).toBe(`${TREES}\n\nThey stand.`);
});

test.each(["a.txt", "a.rst"])("typed boxes and numbers in %s keep their state", async (name) => {
  const text = "[x] Dig\n☐ Sow\nIt rains.\n\n4. Rake\n7. Hoe\n\n```\n☐ Code\n```";
  expect(await textOf(text, name)).toBe("- [x] Dig\n- [ ] Sow\n\nIt rains.\n\n4. Rake\n7. Hoe\n\n```\n☐ Code\n```");
});

test.each([
  ["raised and lowered text", "10\\ :sup:`3` of H\\ :sub:`2`\\ O", "10³ of H₂O"],
  ["a struck role", ".. role:: old\n   :class: strike\n\n:old:`£3` :del:`£2` £4", "~~£3~~ ~~£2~~ £4"],
  ["footnotes", "£30 [#]_ or £40 [1]_\n\n.. [1] Yearly.\n.. [#] With tax.", "£30² or £40¹\n\n¹ Yearly.\n\n² With tax."],
  ["substitutions", "Dig |done|\n\n.. |done| unicode:: U+2705", "Dig ✅"],
  ["a figure", ".. figure:: img/old_oak.png\n   :alt: Oak\n\n   In May", "![Oak](img/old_oak.png)\n\nIn May"],
  ["counted items", "3. Dig\n#. Sow", "3. Dig\n4. Sow"],
  ["a diagram", ".. mermaid::\n\n   graph TD", "```mermaid\n   graph TD\n```"],
  [
    "a list table",
    ".. list-table::\n   :header-rows: 1\n\n   * - Tree\n     - Age\n   * - Old\n       oak\n     - 90\n   * - Ash\n     - 12",
    TREES,
  ],
  ["a CSV table", '.. csv-table::\n   :header: "Tree", "Age"\n\n   "Old oak", 90\n   Ash, 12', TREES],
  [
    "a cell that spans rows",
    "+-----+------+\n| Bed | Tree |\n+=====+======+\n| Top | Oak  |\n|     +------+\n|     | Ash  |\n+-----+------+",
    "| Bed | Tree |\n| --- | --- |\n| Top | Oak |\n| Top | Ash |",
  ],
])("reStructuredText shows %s as its built page would", async (_what, text, shown) => {
  expect(await textOf(text, "a.rst")).toBe(shown);
});

test("reStructuredText's comments are named, and its link targets are not", async () => {
  const { warnings } = await renderNote(".. _oak:\n\nOak stands.\n\n.. Ash fell.", "a.rst");
  expect(warnings).toEqual(["1 hidden comment was left out."]);
});
