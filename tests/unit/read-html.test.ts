import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { makeZip } from "../support/make-files";
import { renderNote } from "../support/read-note";

const textOf = async (html: string): Promise<string> => (await renderNote(html, "a.html")).text?.trim();
const styled = (css: string, body: string): string => `<style>${css}</style>${body}`;
const readsAs = async (_what: string, html: string, text: string) => expect(await textOf(html)).toBe(text);
const png = (background: string) =>
  sharp({ create: { width: 80, height: 60, channels: 3, background } })
    .png()
    .toBuffer();

describe("structure", () => {
  test.each([
    ["items that are never closed", "<ul><li><p>Oak<li><b>Ash<li></b>Elm</ul>", "- Oak\n- **Ash**\n- Elm"],
    [
      "cells that are never closed",
      "<table><tr><th>Tree<th><p>Age<tr><td><i>Oak<td>90</table>",
      "| Tree | Age |\n| --- | --- |\n| *Oak* | 90 |",
    ],
    ["crossed tags", "<p><s>Oak <i>and</s> ash</i> stand.", "~~Oak *and*~~ *ash* stand."],
    ["a tag that outlives its paragraph", "<p><s>Oak<p>Ash</s> Elm", "~~Oak~~\n\n~~Ash~~ Elm"],
    ["a tag that ends inside a paragraph", "<s><p>Oak</s> ash</p>Elm", "~~Oak~~ ash\n\nElm"],
    ["a stray end tag", "<div>Oak</span></td> and ash</div>", "Oak and ash"],
    ["very deep nesting", `${"<div>".repeat(5000)}Oak`, "Oak"],
    ["code and its language", '<pre><code class="language-sh">a &lt; b<br>  c</code></pre>', "```sh\na < b\n  c\n```"],
    ["a diagram", '<pre class="mermaid">graph TD\nA-->B</pre>', "```mermaid\ngraph TD\nA-->B\n```"],
    ["terms", "<dl><dt>Girth<dd>4 m<dt>Age:<dd>90</dl>", "- Girth: 4 m\n- Age: 90"],
    ["a folded section", "<details><summary>Soil</summary>It is clay.</details>", "Soil\n\nIt is clay."],
    [
      "a table for layout",
      "<table><tr><td><h2>Soil</h2><td>Clay<tr><td><h2>Light</h2><td>Shade</table>",
      "## Soil\n\nClay\n\n## Light\n\nShade",
    ],
    [
      "a cell that spans rows",
      "<table><tr><th>Bed<th>Tree<tr><td rowspan=2>North<td>Oak<tr><td>Ash</table>",
      "| Bed | Tree |\n| --- | --- |\n| North | Oak |\n| North | Ash |",
    ],
  ])("%s", readsAs);
});

describe("struck and raised text", () => {
  const prices = "<p id=p><span class=a>£3</span> £4";
  test.each([
    ["by tag", "<strike>£3</strike> <del>£2</del> £4", "~~£3~~ ~~£2~~ £4"],
    ["by attribute", '<span style="TEXT-DECORATION: underline line-through">£3</span> £4', "~~£3~~ £4"],
    [
      "by class",
      styled("<!-- @import 'x'; p{color:} #p .a{text-decoration-line:line-through} -->", prices),
      "~~£3~~ £4",
    ],
    ["by a nested rule", styled("p{& .a{text-decoration:line-through}}", prices), "~~£3~~ £4"],
    [
      "from a parent, whatever the child says",
      styled("p{text-decoration:line-through}.a{text-decoration:none}", prices),
      "~~£3 £4~~",
    ],
    [
      "not when a weightier rule undoes it",
      styled("#p .a{text-decoration:none}.a{text-decoration:line-through}", prices),
      "£3 £4",
    ],
    [
      "by an important rule",
      styled(".a{text-decoration:line-through!important}#p .a{text-decoration:none}", prices),
      "~~£3~~ £4",
    ],
    [
      "not in print, on a phone or under the pointer",
      styled("@media print{.a{display:none}}@media(max-width:600px){.a{display:none}}.a:hover{display:none}", prices),
      "£3 £4",
    ],
    ["not by a rule that a stray mark spoils", styled("h1&gt; *{text-decoration:line-through}", prices), "£3 £4"],
    ["in code", "<pre><s>rate 3</s>\nrate 4</pre>", "~~rate 3~~  \nrate 4"],
    [
      "raised and lowered by tag",
      styled("sup{vertical-align:baseline}", "£30<sup>2</sup> for CO<sub>2</sub>"),
      "£30² for CO₂",
    ],
    ["raised by class", styled(".n{vertical-align:super}", "10<span class=n>3</span> seeds"), "10³ seeds"],
    ["raised by shifting", '£30<span style="position:relative;top:-4pt">2</span>', "£30²"],
    ["a formula", "<math><msup><mn>10</mn><mn>3</mn></msup></math> seeds", "10³ seeds"],
  ])("%s", readsAs);
});

test.each([
  "hidden",
  "class=gone",
  "class=sr-only",
  'style="visibility:hidden"',
  'style="opacity:0"',
  'style="font-size:0"',
  'style="color:#FFF"',
  'style="max-height:0;overflow:hidden"',
  'style="position:absolute;left:-9999px"',
  'style="position:absolute;clip:rect(0,0,0,0)"',
])("an element with %s is left out and named", async (attribute) => {
  const page = styled(".gone{display:none}", `<p>Oak stands.</p><div ${attribute}><p>Ash <b>fell</b>.</p></div>`);
  expect(await renderNote(page, "a.html")).toMatchObject({
    text: "Oak stands.\n",
    warnings: ["1 hidden element was left out."],
  });
});

test.each([
  '<div style="font-size:0"><p style="font-size:14px">Oak stands.</p></div>',
  '<div style="visibility:hidden"><p style="visibility:visible">Oak stands.</p></div>',
  '<div style="background:#123"><p style="color:white">Oak stands.</p></div>',
  '<p style="opacity:0;animation:appear 1s forwards">Oak stands.</p>',
  '<body style="display:none"><p aria-hidden=true>Oak stands.</p>',
])("text that only seems hidden is kept (%#)", async (page) => {
  expect(await renderNote(page, "a.html")).toMatchObject({ text: "Oak stands.\n", warnings: [] });
});

describe("lists", () => {
  const wordItem = (level: number, marker: string, words: string): string =>
    `<p style="mso-list:l0 level${level} lfo1"><![if !supportLists]><span style="mso-list:Ignore">${marker}<span>&nbsp; </span></span><![endif]>${words}</p>`;
  const counted = `ol{list-style-type:none}.start{counter-reset:a 3}.lst-kix_x-0>li{counter-increment:a}.lst-kix_x-1>li{counter-increment:b}
    .lst-kix_x-0>li:before{content:"" counter(a,decimal) ". "}.lst-kix_x-1>li:before{content:counter(a) "." counter(b)}`;
  test.each([
    ["a start and a value", "<ol start=4><li>Dig<li value=9>Sow<li>Rake</ol>", "4. Dig\n9. Sow\n10. Rake"],
    ["reversed", "<ol reversed><li>Dig<li>Sow</ol>", "2. Dig\n1. Sow"],
    [
      "letters and numerals",
      '<ol type=A start=2><li>Dig<ol style="list-style:lower-roman" start=4><li>Sow</ol></ol>',
      "- B. Dig\n  - iv. Sow",
    ],
    ["Word's", wordItem(1, "3.", "Dig") + wordItem(2, "o", "Sow"), "3. Dig\n   - Sow"],
    ["Word's boxes", wordItem(1, '<font face="Wingdings">þ</font>', "Dig"), "- [x] Dig"],
    [
      "Google's",
      styled(counted, '<ol class="lst-kix_x-0 start"><li>Dig</ol><ol class="lst-kix_x-1"><li>Sow</ol>'),
      "4. Dig\n   - 4.1 Sow",
    ],
  ])("%s", readsAs);

  test.each([
    ["GitHub", "<ul><li><input type=checkbox checked disabled> Dig<li><input type=checkbox disabled> Sow</ul>"],
    ["Confluence", '<ul class="inline-task-list"><li class="checked">Dig<li>Sow</ul>'],
    ["Jira", '<div data-task-state="DONE">Dig</div><div data-task-state="TODO">Sow</div>'],
    [
      "Notion",
      styled(
        ".done{text-decoration:line-through}",
        '<ul><li><div class="checkbox checkbox-on"></div> <span class=done>Dig</span></ul><ul><li><div class="checkbox checkbox-off"></div> Sow</ul>',
      ),
    ],
    [
      "a newer Evernote",
      "<ul class=en-todolist><li data-checked=true><input type=checkbox class=list-bullet-todo><div>Dig</div><li><div>Sow</div></ul>",
    ],
    ["Evernote", '<div><en-todo checked="true"/>Dig</div><div><en-todo/>Sow</div>'],
    [
      "Google Docs",
      "<ul><li role=checkbox aria-checked=true><img aria-roledescription=checkbox alt=checked><p>Dig<li role=checkbox aria-checked=false><p>Sow</ul>",
    ],
    ["a typist", "<p>☑ Dig<br>☐ Sow"],
  ])("the tasks of %s keep their state", async (_program, html) => {
    expect(await textOf(html)).toBe("- [x] Dig\n- [ ] Sow");
  });
});

describe("controls and icons", () => {
  const cell = (icon: string): string => `<p>Drainage ${icon}`;
  test.each([
    [
      "radios",
      "<p>Soil: <label><input type=radio>Sand</label><label><input type=radio checked>Clay</label>",
      "Soil: ☐ Sand ☑ Clay",
    ],
    ["a box after its label", "<p><label for=a>It is fenced</label><input id=a type=checkbox>", "☐ It is fenced"],
    ["a box in a cell of its own", "<table><tr><td><input type=checkbox><td>It is fenced</table>", "☐ It is fenced"],
    ["a box beside a block", "<input type=checkbox><div>It is fenced</div>", "☐ It is fenced"],
    [
      "typed answers",
      '<p>Plot: <input value="12"><input placeholder="13"><input type=hidden value=14> <textarea>By the gate</textarea>',
      "Plot: 12 By the gate",
    ],
    ["a choice", "<p>Soil: <select><option>Sand<option selected>Clay</select>", "Soil: Clay"],
    ["no choice", '<p>Soil: <select><option value="">Choose<option>Clay</select>', "Soil:"],
    ["an emoticon", cell('<img class=emoticon src="/images/icons/emoticons/error.png" alt="">'), "Drainage ❌"],
    ["an emoji", cell('<img class=emoji src="/e/1.png" alt=":warning:">'), "Drainage ⚠️"],
    ["an icon font", cell('<i class="fa fa-check"></i>'), "Drainage ✅"],
    ["a drawn icon", cell('<svg class="octicon octicon-x"><path d="M0 0"/></svg>'), "Drainage ❌"],
    ["an icon with a word", cell('<img src="p.svg" width=16 height=16 alt="Blocker">'), "Drainage Blocker"],
    ["a lozenge", '<p>Drainage<span class="status-macro aui-lozenge">AT RISK</span>', "Drainage AT RISK"],
  ])("%s", readsAs);
});

test("pictures are kept with their captions, and tracking pixels are not", async () => {
  const held = (await png("red")).toString("base64");
  const { text, pictures } = await renderNote(
    `<figure><img alt="Oak" src="data:image/png;base64,${held}"><figcaption>In May</figcaption></figure>
    <p><img src="blank.gif" data-src="files/ash.png"><img src="https://t.test/o.gif" width=1 height=1><img hidden src="elm.png">`,
    "a.html",
  );
  expect(text).toMatch(/^!\[Oak\]\(picture:\w+\)\n\nIn May\n\n!\[\]\(files\/ash\.png\)\n$/);
  expect(pictures).toHaveLength(1);
});

test("an article keeps its styles, numbers and ticks when the rest of the page is cut away", async () => {
  const prose =
    "<p>The orchard lies on a slope, drains well, and has been tended by the same three families for years.</p>";
  const page = styled(
    ".old{text-decoration:line-through}",
    `<div class=post>${prose.repeat(10)}<div>A tree is <span class=old>£3</span> £4.</div><ol start=7><li><input type=checkbox checked>Dig</ol>${prose.repeat(10)}</div>
    <div class=sidebar><p>Our other orchards</p></div>`,
  );
  const text = await textOf(page);
  expect(text).toContain("A tree is ~~£3~~ £4.\n\n7. [x] Dig");
  expect(text).not.toContain("other orchards");
});

test("an export is dated by its own line, and its banners and footer assert nothing", async () => {
  const { nodes, ...rendered } = await renderNote(
    `<div class="cookie-banner">We use cookies.</div><div role=banner>Spring sale</div>
    <div id=main-header><h1 class=pagetitle><span id=title-text>Farm : Orchard</span></h1></div>
    <div class=page-metadata>Created by <span class=author>Ana Okoro</span> on Feb 02, 2023, last modified by Bo on Apr 05, 2024</div>
    <p>Oak stands.</p><div id=footer>Document generated by Confluence on Jun 01, 2025</div>`,
    "a.html",
  );
  expect(rendered).toMatchObject({ title: "Orchard", author: "Ana Okoro", date: "2024-04-05" });
  const sentences = nodes.flatMap((node) => node.content ?? []).flatMap(({ sentences }) => sentences);
  expect(sentences.map(({ text }) => text)).toEqual(["Oak stands."]);
});

test.each([
  [
    "Notion",
    "<table><tr class=property-row-created_time><th>Made<td>@April 5, 2024 9:00 AM<tr class=property-row-created_by><th>By<td><span class=user><b>A</b>Ana Okoro</table>",
  ],
  [
    "Word",
    "<!--[if gte mso 9]><xml><o:Author>Ana Okoro</o:Author><o:Created>2024-04-05T09:00:00Z</o:Created></xml><![endif]-->",
  ],
  ["Evernote", '<meta itemprop=created content=20240405T090000Z><meta itemprop=author content="Ana Okoro">'],
])("a page that %s saved has its author and date", async (_program, stamp) => {
  expect(await renderNote(`${stamp}<p>Oak stands.`, "a.html")).toMatchObject({
    author: "Ana Okoro",
    date: "2024-04-05",
  });
});

test.each([
  ["an error page", "<title>404 Not Found</title><h1>Not Found</h1><p>The requested URL was not found on this server."],
  ["an error page", "<h1>502 Bad Gateway</h1><hr>nginx"],
  ["access was refused", "<title>Drive</title><h1>You don’t have permission to view this</h1><p>Contact the owner."],
  [
    "sign in",
    "<h1>Welcome back</h1><form><label>Email<input></label><label>Password<input type=password></label></form>",
  ],
  ["a check on the browser", "<title>Just a moment...</title><p>We need to review the security of your connection."],
])("a page that is only %s is skipped, and says so (%#)", async (reason, page) => {
  expect(await renderNote(page, "a.html")).toEqual({ refusal: "skipped", reason: expect.stringContaining(reason) });
});

test.each([
  "<p>Visitors sign in at the gate.",
  "<h1>Access denied</h1><p>The council refused a second entrance on Mill Lane.",
  "<h1>Runbook: 502 Bad Gateway</h1><p>Please restart the router by the gate.",
  "<h1>404 Mill Lane</h1><p>Please leave your parcels at the gate.",
  "<h1>Sign in</h1><ol><li>Open the rota.<li>Type your name at the gate.</ol>",
])("a short real page is read (%#)", async (page) => {
  expect(await textOf(page)).toMatch(/gate|Mill Lane/);
});

test("a book is read with its style sheets and pictures", async () => {
  const book = makeZip({
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": '<package><item id="a" href="text/a.xhtml"/><itemref idref="a"/></package>',
    "text/a.xhtml": `<link rel="stylesheet" href="../css/book.css"/><p><a id="top"/><span class="old">£3</span> £4<a epub:type="noteref">1</a></p>
      <p class="draft">Ash fell.<img src="../ash.png"/></p><img alt="Oak" src="../old%20oak.png"/>`,
    "css/book.css": '@import url("marks.css"); .draft{display:none}',
    "css/marks.css": ".old{text-decoration:line-through}",
    "old oak.png": await png("green"),
    "ash.png": await png("grey"),
  });
  expect(await renderNote(book, "a.epub")).toMatchObject({
    text: expect.stringMatching(/^~~£3~~ £4¹\n\n!\[Oak\]\(picture:\w+\)$/),
    pictures: [expect.anything()],
    warnings: expect.arrayContaining(["1 hidden element was left out."]),
  });
});
