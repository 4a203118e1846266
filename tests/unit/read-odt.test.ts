import { expect, test } from "vitest";
import {
  box,
  cell,
  covered,
  frame,
  h,
  list,
  look,
  makeOdf,
  type OdfParts,
  p,
  row,
  STRUCK,
  span,
  style,
  table,
} from "../support/files/odf";
import { paint } from "../support/files/picture";
import { wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const level = (depth: number, format: string, settings = "", kind = "list-level-style-number") =>
  `<text:${kind} text:level="${depth}" style:num-format="${format}" ${settings}/>`;
const bullets = (name: string, character: string, inside = "") =>
  `<text:list-style style:name="${name}"><text:list-level-style-bullet text:level="1" text:bullet-char="${character}">${inside}</text:list-level-style-bullet></text:list-style>`;

const STYLES = {
  shared: [
    style("paragraph", "Old", STRUCK),
    style("paragraph", "Title"),
    style("text", "Secret", look('text:display="none"')),
    style("paragraph", "Secret", look('text:display="none"')),
  ].join(""),
  styles: [
    style("paragraph", "P1", "", 'style:parent-style-name="Old"'),
    style("paragraph", "loop", STRUCK, 'style:parent-style-name="loop"'),
    style("text", "out", STRUCK),
    style("text", "in", look('style:text-line-through-style="none"')),
    style("text", "up", look('style:text-position="super 58%"')),
    style("text", "down", look('style:text-position="-33% 58%"')),
    style("text", "level", look('style:text-position="0% 100%"')),
    style("text", "T1", "", 'style:parent-style-name="Secret"'),
    style("text", "wings", look('fo:font-family="Wingdings"')),
    style("table", "gone", '<style:table-properties table:display="false"/>'),
    style("graphic", "half", '<style:graphic-properties fo:clip="rect(0in, 0in, 0in, 0.5in)"/>'),
    `<text:list-style style:name="steps">${level(1, "1", 'style:num-suffix="."')}${level(2, "a", 'style:num-prefix="(" style:num-suffix=")"')}</text:list-style>`,
    `<text:list-style style:name="legal">${level(1, "I", 'text:start-value="4"')}${level(2, "1", 'text:display-levels="2"')}</text:list-style>`,
    bullets("open", "☐"),
    bullets("done", "\uf0fe", look('fo:font-family="Wingdings"')),
  ].join(""),
};
const read = (body: string, parts: OdfParts = {}) =>
  renderNote(makeOdf("text", body, { ...STYLES, ...parts }), "a.odt");
const STEPS = 'text:style-name="steps"';

test.each([
  ["a struck span", p(`${span("out", "£8")} £9`), "~~£8~~ £9"],
  ["an inherited strike, and its end", p(`£8 ${span("in", "£9")}`, "P1"), "~~£8~~ £9"],
  ["a style that inherits from itself", p("£8", "loop"), "~~£8~~"],
  [
    "raised and lowered digits",
    p(`£70${span("up", "2")} for H${span("down", "2")}O ${span("level", "5")}`),
    "£70² for H₂O 5",
  ],
  ["spaces, tabs and breaks", p("1<text:s/>2<text:tab/>3<text:line-break/>4"), "1 2 3  \n4"],
  ["a link", p('<text:a xlink:href="https://example.test/a">Rota</text:a>'), "[Rota](https://example.test/a)"],
  ["a box in a symbol font", p(`${span("wings", "þ")} Pack`), "- [x] Pack"],
  ["a title above its headings", p("Heron", "Title") + h(1, "Aims"), "# Heron\n\n## Aims"],
  ["a text box, after its paragraph", p(`It ${box("In May.")}ships.`), "It ships.\n\nIn May."],
])("OpenDocument text keeps %s", async (_what, body, text) => {
  expect(await read(body)).toMatchObject({ text, unread: [] });
});

test.each([
  ["an inherited style", p(span("T1", "Secret."))],
  ["a paragraph's style", p("Secret.", "Secret")],
  ["a section", `<text:section text:display="none">${p("Secret.")}</text:section>`],
  [
    "a section's condition",
    `<text:section text:display="condition" text:condition="ooow:x" text:is-hidden="true">${p("Secret.")}</text:section>`,
  ],
  ["a field", p('<text:hidden-text text:is-hidden="true">Secret.</text:hidden-text>')],
  ["a field for the paragraph", p('Secret.<text:hidden-paragraph text:condition="ooow:1"/>')],
  [
    "a condition on a variable",
    `<text:user-field-decls><text:user-field-decl text:name="Stage" office:string-value="final"/></text:user-field-decls>${p(`<text:hidden-text text:condition='ooow:Stage NEQ "draft"' text:string-value="Secret."/>`)}`,
  ],
  ["a table's style", table([row(["Secret."])], 'table:style-name="gone"')],
  [
    "the style of a note's mark",
    p(span("Secret", `<text:note><text:note-body>${p("Secret.")}</text:note-body></text:note>`)),
  ],
])("text hidden by %s is left out and named", async (_means, body) => {
  const shown = `<text:section text:display="condition" text:condition="ooow:x">${p("It ships.")}</text:section>`;
  expect(await read(shown + body)).toMatchObject({ text: "It ships.", unread: ["1 hidden passage was left out."] });
});

test("tracked deletions are left out wherever their text is stored, and insertions stay", async () => {
  const region = (id: string, change: string) => `<text:changed-region text:id="${id}">${change}</text:changed-region>`;
  const range = (id: string, text: string) =>
    `<text:change-start text:change-id="${id}"/>${text}<text:change-end text:change-id="${id}"/>`;
  const changes = [
    region("a", `<text:deletion>${p("never")}</text:deletion>`),
    region("b", "<text:deletion/>"),
    region("c", "<text:insertion/>"),
  ];
  const body = p(`It <text:change text:change-id="a"/>ships in ${range("b", "April")}${range("c", "May")}.`);
  expect((await read(`<text:tracked-changes>${changes.join("")}</text:tracked-changes>${body}`)).text).toBe(
    "It ships in May.",
  );
});

test.each([
  [
    "letters under numbers",
    list(STEPS, p("Pack") + list("", "Tent", "Stove"), "Go"),
    "1. Pack\n   - (a) Tent\n   - (b) Stove\n2. Go",
  ],
  [
    "its start and outer numbers",
    list('text:style-name="legal"', p("Rent") + list("", "Due")),
    "- IV Rent\n  - IV.1 Due",
  ],
  [
    "its count when it goes on",
    list(STEPS, "Pack") + p("Then") + list(`${STEPS} text:continue-numbering="true"`, "Go"),
    "1. Pack\n\nThen\n\n2. Go",
  ],
  [
    "the count of the list that it names",
    list(`${STEPS} xml:id="a"`, "Pack", "Load") +
      p("Or") +
      list(STEPS, "Stay") +
      p("Then") +
      list(`${STEPS} text:continue-list="a"`, "Go"),
    "1. Pack\n2. Load\n\nOr\n\n1. Stay\n\nThen\n\n3. Go",
  ],
  [
    "an item's own start",
    list(STEPS, "Pack", "Go").replace("<text:list-item>", '<text:list-item text:start-value="7">'),
    "7. Pack\n8. Go",
  ],
  ["its boxes", list('text:style-name="done"', "Pack") + list('text:style-name="open"', "Go"), "- [x] Pack\n- [ ] Go"],
])("an OpenDocument list keeps %s", async (_what, body, text) => {
  expect((await read(body)).text).toBe(text);
});

test("headings keep the outline's numbers", async () => {
  const levels =
    level(1, "1", "", "outline-level-style") + level(2, "1", 'text:display-levels="2"', "outline-level-style");
  const body =
    h(1, "Preface", 'text:is-list-header="true"') + h(1, "Aims") + h(2, "Cost") + h(1, "Work") + h(2, "Staff");
  expect((await read(body, { shared: `<text:outline-style>${levels}</text:outline-style>` })).text).toBe(
    "## Preface\n\n## 1 Aims\n\n### 1.1 Cost\n\n## 2 Work\n\n### 2.1 Staff",
  );
});

const control = (xml: string) =>
  `<office:forms><form:form>${xml}</form:form></office:forms>${p('<draw:control draw:control="c"/>')}`;
const fieldmark = (type: string, ...params: string[][]) =>
  `<field:fieldmark field:type="vnd.oasis.opendocument.field.${type}">${params.map(([name, value]) => `<field:param field:name="${name}" field:value="${value}"/>`).join("")}</field:fieldmark>`;

test.each([
  [
    "a ticked box",
    control('<form:checkbox form:id="c" form:label="Insured" form:current-state="checked"/>'),
    "☑ Insured",
  ],
  [
    "a box that was unticked",
    control('<form:checkbox form:id="c" form:label="Insured" form:state="checked" form:current-state="unchecked"/>'),
    "☐ Insured",
  ],
  [
    "an option that was left",
    control(
      '<form:radio form:id="c" form:name="pay" form:label="Cash" form:selected="true"/><form:radio form:name="pay" form:current-selected="true"/>',
    ),
    "☐ Cash",
  ],
  ["what was typed", control('<form:text form:id="c" form:value="Name" form:current-value="Bo Lind"/>'), "Bo Lind"],
  [
    "a list's choice",
    control(
      '<form:listbox form:id="c"><form:option form:label="Dock"/><form:option form:label="Yard" form:current-selected="true"/></form:listbox>',
    ),
    "Yard",
  ],
  ["a box from Word", p(`${fieldmark("FORMCHECKBOX", ["Checkbox_Checked", "false"])}Insured`), "☐ Insured"],
  [
    "a choice from Word",
    p(
      fieldmark(
        "FORMDROPDOWN",
        ["Dropdown_ListEntry", "Dock"],
        ["Dropdown_ListEntry", "Yard"],
        ["Dropdown_Selected", "1"],
      ),
    ),
    "Yard",
  ],
  [
    "a content control",
    p('<loext:content-control loext:checkbox="true" loext:checked="true">☒</loext:content-control>Insured'),
    "☑ Insured",
  ],
  ["no prompt", p("Site: <text:placeholder>Choose one</text:placeholder>"), "Site:"],
])("an OpenDocument form shows %s", async (_what, body, text) => {
  expect((await read(body)).text).toBe(text);
});

test("notes and comments follow the text, and their marks join no number", async () => {
  const note = `<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body>${p("Before tax.")}</text:note-body></text:note>`;
  const comment = `<office:annotation><dc:creator>Bo</dc:creator><dc:date>2024-03-05</dc:date>${p("Too dear.")}</office:annotation>`;
  expect((await read(p(`It costs £70${note} a day.${comment}`))).text).toBe(
    "It costs £70¹ a day.\\[C1\\]\n\n**Notes**\n\n1. Before tax.\n\n**Comments**\n\n- \\[C1\\] Bo: Too dear.",
  );
});

test("a table's merged cells label all that they span, and a hidden row is named", async () => {
  const header = row([
    cell("Site", 'table:number-rows-spanned="2"'),
    cell("Staff", 'table:number-columns-spanned="2"'),
    covered("Stale"),
  ]);
  const rendered = await read(
    table([
      `<table:table-header-rows>${header}${row([covered(), "Day", "Night"])}</table:table-header-rows>`,
      row(["Dock", cell("5", 'table:number-columns-repeated="2"')]),
      row(["Yard", "1", "2"], 'table:visibility="collapse"'),
    ]),
  );
  expect(wordingOf(rendered)).toEqual(["Site: Dock; Staff Day: 5; Staff Night: 5"]);
  expect(rendered.unread).toEqual(["1 hidden row was left out."]);
});

test("a picture is kept as it is cropped, and a spacer or a hidden one is not", async () => {
  const image = '<draw:image xlink:href="Pictures/a.png"/>';
  const body = [
    p(frame(`${image}<svg:desc>The dock</svg:desc>`, 'draw:style-name="half"')),
    p(frame(image, 'svg:width="0.02cm"')),
    p(frame(image), "Secret"),
  ];
  const png = await paint(200, 100).withDensity(100).png().toBuffer();
  expect(await read(body.join(""), { files: { "Pictures/a.png": png } })).toMatchObject({
    text: expect.stringMatching(/^!\[The dock\]\(picture:\w+\)$/),
    pictures: [{ width: 150, height: 100 }],
  });
});

test("the file's properties give its title, date and author", async () => {
  const meta = `<office:meta><dc:title>Heron plan</dc:title><meta:initial-creator>Ana Okoro</meta:initial-creator><meta:creation-date>2024-03-05T10:00:00.123456789</meta:creation-date></office:meta>`;
  expect(await read(p("It ships."), { files: { "meta.xml": meta } })).toMatchObject({
    title: "Heron plan",
    author: "Ana Okoro",
    date: "2024-03-05",
  });
});

const repeat = (content: string) => table([row([cell(content), "b"], 'table:number-rows-repeated="900"')]);

test.each([
  ["repeats within repeats", makeOdf("text", repeat(repeat(repeat("a")))), "repeats more cells"],
  [
    "a password",
    makeOdf("text", "", {
      files: {
        "content.xml": Uint8Array.of(0, 255, 1),
        "META-INF/manifest.xml": "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>",
      },
    }),
    "password",
  ],
  ["another kind's content", makeOdf("spreadsheet", table([])), "not a real OpenDocument text"],
  [
    "endless repeats",
    makeOdf("text", table([row(["a", "b"], 'table:number-rows-repeated="999999999"')])),
    "repeats more cells",
  ],
])("a file with %s is refused with the cause", async (_what, bytes, cause) => {
  expect(await renderNote(bytes, "a.odt")).toEqual({ refusal: "failed", reason: expect.stringContaining(cause) });
});
