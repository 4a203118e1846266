import { expect, test } from "vitest";
import { box, frame, list, look, makeOdf, p, page, row, STRUCK, span, style, table } from "../support/files/odf";
import { sentencesOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const listStyle = (name: string, kind: string, settings: string) =>
  `<text:list-style style:name="${name}"><text:list-level-style-${kind} text:level="1" ${settings}/></text:list-style>`;
const STYLES = {
  shared: style("presentation", "Plain-outline1") + style("presentation", "Plain-outline2", STRUCK),
  styles: [
    style("drawing-page", "skipped", '<style:drawing-page-properties presentation:visibility="hidden"/>'),
    style("presentation", "pr1", "", 'style:parent-style-name="Plain-outline1"'),
    style("graphic", "gr1", STRUCK),
    style("graphic", "clear", '<style:graphic-properties draw:fill="none"/>'),
    style("graphic", "navy", '<style:graphic-properties draw:fill="solid" draw:fill-color="#000080"/>'),
    style("text", "white", look('fo:color="#ffffff"')),
    style("text", "up", look('style:text-position="30% 58%"')),
    listStyle("letters", "number", 'style:num-format="a" style:num-suffix=")" text:start-value="2"'),
    listStyle("open", "bullet", 'text:bullet-char="☐"'),
    listStyle("done", "bullet", 'text:bullet-char="✔"'),
  ].join(""),
};
const read = (...pages: string[]) => renderNote(makeOdf("presentation", pages.join(""), STYLES), "a.odp");
const as = (role: string, text: string) => box(text, `presentation:class="${role}"`);
const notes = (text: string) => `<presentation:notes>${as("notes", text)}</presentation:notes>`;
const SIZE = 'svg:width="6cm" svg:height="1cm"';

test("OpenDocument slides keep their numbers, tables and notes, and a hidden one is only named", async () => {
  const tasks = frame(
    `${table([row(["Task", "Owner"]), row(["Migrate", "Bo"])])}<draw:image xlink:href="Pictures/preview.svm"/>`,
  );
  const rendered = await read(
    page(as("title", "Heron") + as("subtitle", "")),
    page(as("title", "Cuts") + notes("Not yet."), 'draw:style-name="skipped"'),
    page(tasks + as("title", "Work") + as("footer", "For staff only.") + notes("Bo agreed.")),
  );
  expect(sentencesOf(rendered).map(({ text, place }) => [text, place.slide])).toEqual([
    ["Task: Migrate; Owner: Bo", 3],
    ["Bo agreed.", 3],
  ]);
  expect(rendered).toMatchObject({ title: "Heron", unread: ["1 hidden slide was left out."] });
  expect(rendered.text).not.toMatch(/Cuts|Not yet/);
});

test.each([
  ["its shape's strike", `<draw:custom-shape draw:style-name="gr1">${p("£8")}</draw:custom-shape>`, "~~£8~~"],
  [
    "the strike of its outline level",
    box(list("", p("Rent") + list("", "£8")), 'presentation:style-name="pr1"'),
    "- Rent\n  - ~~£8~~",
  ],
  ["raised digits", box(p(`£70${span("up", "2")}`)), "£70²"],
  [
    "numbers, which an empty item does not take",
    box(list('text:style-name="letters"', "Pack", p(""), "Go")),
    "- b) Pack\n- c) Go",
  ],
  ["ticks", box(list('text:style-name="done"', "Pack") + list('text:style-name="open"', "Go")), "- [x] Pack\n- [ ] Go"],
  ["what is turned onto it", box("Up", `${SIZE} draw:transform="rotate (1.5708) translate (1cm 23cm)"`), "Up"],
  [
    "its comments",
    `<officeooo:annotation><dc:creator>Bo</dc:creator>${p("Sure?")}</officeooo:annotation>`,
    "**Comments**\n\nSure?",
  ],
])("an OpenDocument slide keeps %s", async (_what, shapes, text) => {
  expect(await read(page(shapes))).toMatchObject({ text, unread: [] });
});

test.each([
  ["is hidden", box("Secret.", 'drawooo:display="none"')],
  ["is only printed", `<draw:g draw:display="printer">${box("Secret.")}</draw:g>`],
  ["is on a hidden layer", box("Secret.", 'draw:layer="drafts"')],
  ["lies beside the slide", `<draw:g>${box("Secret.", `${SIZE} svg:x="12in" svg:y="1cm"`)}</draw:g>`],
  ["is turned away from the slide", box("Secret.", `${SIZE} draw:transform="rotate (-1.5708) translate (2cm 23cm)"`)],
])("a shape that %s is left out and named", async (_how, shape) => {
  expect(await read(page(box("It ships.") + shape))).toMatchObject({
    text: "It ships.",
    unread: ["1 hidden shape was left out."],
  });
});

const WHITE_WORDS = box(p("It ships.") + p(span("white", "In June.")), 'draw:style-name="clear"');

test("white words on a white slide are left out and named", async () => {
  const { text, unread } = await read(page(WHITE_WORDS));
  expect([text, unread]).toEqual(["It ships.", ["1 hidden passage was left out."]]);
});

test.each([
  ["a filled shape", '<draw:g><draw:rect draw:style-name="navy"/></draw:g>'],
  ["a shape whose fill is not known", "<draw:rect/>"],
  ["a picture", frame('<draw:image xlink:href="../sky.png"/>', 'draw:style-name="clear"')],
])("white words are read on a slide with %s", async (_what, shape) => {
  expect((await read(page(shape + WHITE_WORDS))).text).toContain("In June.");
});
