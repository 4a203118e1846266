import sharp from "sharp";
import { expect, test } from "vitest";
import { renderNote } from "../support/read-note";

const textOf = async (markdown: string): Promise<string> =>
  (await renderNote(markdown)).text.replace(/\n{3,}/g, "\n\n").trim();

test.each([
  "Use `%% a %%`, `<s>b</s>` and `==c==`.\n\n```mermaid\n%% note\nA --> B\n```\n\n    <!-- d --> [^1] ~e~\n",
  "A Vec<T> of <name> goes in <input>, as Box<S> and <table> do.\n",
  "It takes ~5 to ~10 days (~2-~3 weeks), in ~/a and ~/b.\n",
  "If a==b or c==d then 2^8 and 2^10-2^5 hold, as $x^2^y$ does. See ^this\n",
  "At 10:100:20 it is 50%% full, [sic] and [^a-z] :nothing: <!-- not closed\n",
  "---\nnote: a ==b== %%c%%\n---\n* [ ] Dig\n+ [x] Sow  \n\n☐ Sand ☑ Clay\n\n[a](https://a.test/~b~/c==d==) \\==e== [[f ~g~]]\n",
])("a file that needs nothing is left byte for byte (%#)", async (markdown) => {
  expect(await renderNote(markdown)).toMatchObject({ text: markdown, unread: [] });
});

test.each([
  ["inline", "Oak %%not ash%% stands.", "Oak stands."],
  ["over blocks", "Oak\n\n%%\n# Ash\n\n- Elm\n%%\n\nYew", "Oak\n\nYew"],
  ["in HTML", "Oak <!-- not\n\n    ash -->stands.", "Oak stands."],
  ["around a fence that is not closed", "<!--\n```\n-->\nOak ==stands==.", "Oak stands."],
  ["between rows", "| A |\n|-|\n<!-- | 1 | -->\n| 2 |", "| A |\n|-|\n| 2 |"],
  ["as a definition", "[//]: # (not ash)\n\nOak stands.", "Oak stands."],
  ["before a full stop", "Oak stands %%still%%.", "Oak stands."],
  ["by a critic", "Oak{>>or ash?<<} stands.", "Oak stands."],
])("a comment %s is left out and named", async (_where, markdown, text) => {
  expect(await textOf(markdown)).toBe(text);
  expect((await renderNote(markdown)).warnings).toEqual(["1 hidden comment was left out."]);
});

test("a comment that is never closed hides the rest, and the source is partly read", async () => {
  expect(await renderNote("Oak stands.\n\n%% Ash\n\nElm")).toMatchObject({
    text: "Oak stands.\n\n",
    unread: [expect.stringContaining("never closed")],
  });
});

test.each([
  ["highlights and block ids", "It is ==£4==. ^k3x9a1", "It is £4."],
  [
    "callouts",
    "> [!TIP]- Water\n> Do it early.\n\n> [!NOTE]\n> It rains.",
    "> **Tip:** Water\n>\n> Do it early.\n\n> **Note:**\n> It rains.",
  ],
  [
    "footnotes",
    "£30[^1][^vat] or £40^[Roughly.]\n\n[^1]: Yearly\n[^vat]: With tax.",
    "£30¹˒² or £40³\n\n¹ Yearly\n\n² With tax.\n\n³ Roughly.",
  ],
  [
    "struck tags",
    '<s>£1</s> <del>**£2** </del><span style="text-decoration:line-through">`£3`</span> £4',
    "~~£1~~ ~~**£2**~~ ~~`£3`~~ £4",
  ],
  [
    "struck blocks",
    "<del>\n\n## Oak\n\n- [ ] Dig\n\n| A |\n|-|\n| 1 |\n\n</del>",
    "## ~~Oak~~\n\n- [ ] ~~Dig~~\n\n| ~~A~~ |\n|-|\n| ~~1~~ |",
  ],
  [
    "a script",
    "Add <script>go()</script> or <img src=x onerror=go()>.",
    "Add <script>go()</script> or <img src=x onerror=go()>.",
  ],
  ["a struck class", "<style>.old{text-decoration:line-through}</style>\n\n<span class=old>£3</span> £4", "~~£3~~ £4"],
  ["one tilde", "It is ~£3~ £4, ~or free~.", "It is ~~£3~~ £4, ~~or free~~."],
  ["a critic's changes", "{--Old --}{++New++} {~~£3~>£4~~} {==now==}", "~~Old~~ New ~~£3~~ £4 now"],
  ["raised and lowered text", "10<sup>3</sup> 10^-3^ H~2~O CO<sub>2</sub>", "10³ 10⁻³ H₂O CO₂"],
  ["a hidden span with no end", "Oak<span hidden> and ash\n\nElm", "Oak\n\nElm"],
  ["a hidden block with no end", 'Oak\n\n<div style="display:none">\n\nAsh\n\nElm', "Oak"],
  ["hidden elements", 'Oak<span hidden> and ash</span>\n\n<div style="display:none">\n\nElm\n\n</div>', "Oak"],
  ["line breaks", "Oak<br>Ash\n\n| A |\n|-|\n| 1<br/>2 |", "Oak  \nAsh\n\n| A |\n|-|\n| 1 2 |"],
  ["folded sections", "<details>\n  <summary><b>Soil</b></summary>\n\n- Clay\n</details>", "**Soil**\n\n- Clay"],
  [
    "tables",
    "<table><tr><th>Tree<th>Price<tr><td>Oak<td><s>£3</s> £4</table>",
    "| Tree | Price |\n| --- | --- |\n| Oak | ~~£3~~ £4 |",
  ],
  [
    "pictures and links",
    '<p align="center"><img src="a b.png" alt="Oak"> <a href="https://a.test">Map</a></p>',
    "![Oak](a%20b.png) [Map](https://a.test)",
  ],
  ["task states", "- [X] Dig\n- [-] Sow\n  the beans\n- [/] Rake", "- [x] Dig\n- ~~Sow~~\n  ~~the beans~~\n- [ ] Rake"],
  [
    "typed and real boxes",
    '☑ Dig\n- ☐ Sow\n<input type="checkbox"> Rake\nIt rains.',
    "- [x] Dig\n- [ ] Sow\n- [ ] Rake\n\nIt rains.",
  ],
  ["shortcodes", "Dig :white_check_mark: Sow :x:", "Dig ✅ Sow ❌"],
  [
    "references",
    "[Map][m], [m] and ![Oak][]\n\n[M]: https://a.test\n[oak]: o.png",
    "[Map](https://a.test), [m](https://a.test) and ![Oak](o.png)\n\n[M]: https://a.test\n[oak]: o.png",
  ],
])("Markdown's %s read as they are shown", async (_what, markdown, text) => {
  expect(await textOf(markdown)).toBe(text);
});

test("a picture that a definition holds is kept, and its bytes are no text", async () => {
  const png = await sharp({ create: { width: 80, height: 60, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const { text, pictures } = await renderNote(
    `![][image1]\n\n[image1]: <data:image/png;base64,${png.toString("base64")}>`,
  );
  expect([text.trim(), pictures.length]).toEqual([expect.stringMatching(/^!\[\]\(picture:\w+\)$/), 1]);
});
