import { expect, test } from "vitest";
import { makePicture } from "../support/files/picture";
import {
  cell,
  frame,
  group,
  line,
  makeDeck,
  picture,
  place,
  run,
  SLIDE,
  shape,
  table,
  title,
} from "../support/files/pptx";
import { sentencesOf, wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const read = (...deck: Parameters<typeof makeDeck>) => renderNote(makeDeck(...deck), "a.pptx");
const BODY = 'type="body" idx="1"';
const STRIKING = '<a:lvl1pPr><a:buNone/><a:defRPr strike="sngStrike"/></a:lvl1pPr>';
const dingbat = (character: string) => `<a:buFont typeface="Wingdings"/><a:buChar char="${character}"/>`;
const numbered = (type: string, start = 1) => `<a:buAutoNum type="${type}" startAt="${start}"/>`;

test("slides come in the order shown, with their tables and notes and without their footers", async () => {
  const tasks = table([
    [cell("Task"), cell("Owner")],
    [cell("Migrate"), cell("Bo")],
  ]);
  const slides = [
    title("Heron", "ctrTitle"),
    { shapes: title("Work") + tasks + title("For staff only.", "ftr"), notes: "Bo agreed." },
    { shapes: picture("p"), relations: { p: "../media/p.png" } },
    shape("It ships."),
  ];
  const rendered = await read(slides, { files: { "ppt/media/p.png": await makePicture() } });
  expect(sentencesOf(rendered).map(({ text, place }) => [text, place.slide])).toEqual([
    ["Task: Migrate; Owner: Bo", 2],
    ["Bo agreed.", 2],
    ["It ships.", 4],
  ]);
  expect(rendered).toMatchObject({ title: "Heron", unread: ["Slide 3 was not read: it holds only pictures."] });
});

test.each([
  ["its shape", shape(line(run("£8 ") + run("£9", 'strike="noStrike"')), { style: STRIKING }), {}],
  [
    "the layout",
    shape(line(run("£8 ") + run("£9", 'strike="noStrike"')), { role: BODY }),
    { layout: shape("Prompt", { role: BODY, style: STRIKING }) },
  ],
  ["the master", shape(line(run("£8 ") + run("£9", 'strike="noStrike"')), { role: BODY }), { bodyStyle: STRIKING }],
  ["a double line of its own", shape(line(run("£8 ", 'strike="dblStrike"') + run("£9"))), {}],
])("a slide's text is struck by %s", async (_means, shapes, template) => {
  expect((await read([shapes], template)).text).toBe("~~£8~~ £9");
});

test.each([
  ["raised digits", run("It costs £70") + run("2", 'baseline="30000"'), "It costs £70²"],
  ["lowered digits", run("H") + run("2", 'baseline="-25%"') + run("O"), "H₂O"],
  ["a link", run("Rota", "", '<a:hlinkClick r:id="web"/>'), "[Rota](https://example.test/rota)"],
  ["no link to another slide", run("Rota", "", '<a:hlinkClick r:id="layout"/>'), "Rota"],
  ["a box in a symbol font", run("\uf0a8 Sign", "", '<a:sym typeface="Wingdings"/>'), "- [ ] Sign"],
  [
    "an equation",
    "<a14:m><m:oMath><m:sSup><m:e><m:r><m:t>10</m:t></m:r></m:e><m:sup><m:r><m:t>3</m:t></m:r></m:sup></m:sSup></m:oMath></a14:m>",
    "10³",
  ],
])("a slide's line keeps %s", async (_what, runs, text) => {
  const relations = { web: "https://example.test/rota" };
  expect((await read([{ shapes: shape(line(runs)), relations }])).text).toBe(text);
});

test.each(["0", "false"])("a slide with show=%s goes with its notes, comments and pictures", async (show) => {
  const hidden = {
    show,
    shapes: title("Cuts") + picture("p"),
    notes: "Not yet.",
    comments: "<p:cm><p:text>Too soon.</p:text></p:cm>",
    relations: { p: "../media/p.png" },
  };
  const rendered = await read([hidden, shape("It ships.")], { files: { "ppt/media/p.png": await makePicture() } });
  expect(rendered).toMatchObject({ text: "It ships.", unread: ["1 hidden slide was left out."] });
  expect(sentencesOf(rendered)[0].place).toEqual({ slide: 2 });
});

const CHILDREN = '<a:chOff x="0" y="0"/><a:chExt cx="2000000" cy="500000"/>';

test.each([
  ["is hidden", shape("Secret.", { settings: 'hidden="1"' }), "shape"],
  ["is in a hidden group", group(shape("Secret."), { settings: 'hidden="1"' }), "shape"],
  ["lies right of the slide", shape("Secret.", { at: place(SLIDE.width, 0) }), "shape"],
  ["lies above the slide", shape("Secret.", { at: place(0, -600_000) }), "shape"],
  [
    "its group moves off the slide",
    group(shape("Secret.", { at: place(0, 0) }), { at: place(0, SLIDE.height, "", CHILDREN) }),
    "shape",
  ],
  ["its layout puts off the slide", shape("Secret.", { role: BODY }), "shape"],
  ["has no fill", shape(line(run("Secret.", "", "<a:noFill/>"))), "passage"],
])("text that %s is left out and named", async (_how, shapes, thing) => {
  const layout = shape("Prompt", { role: BODY, at: place(-3_000_000, 0) });
  expect(await read([shape("It ships.") + shapes], { layout })).toMatchObject({
    text: "It ships.",
    unread: [`1 hidden ${thing} was left out.`],
  });
});

test.each([
  ["hangs over the edge", shape("It ships.", { at: place(-1_000_000, 0) })],
  ["is turned onto the slide", shape("It ships.", { at: place(0, -600_000, 'rot="5400000"') })],
  [
    "its group moves onto the slide",
    group(shape("It ships.", { at: place(20_000_000, 0) }), {
      at: place(0, 0, "", CHILDREN.replace('x="0"', 'x="20000000"')),
    }),
  ],
])("text that %s is read", async (_how, shapes) => {
  expect(await read([shapes])).toMatchObject({ text: "It ships.", unread: [] });
});

test.each([
  [
    "numbers go on past a deeper list and an empty line",
    [
      line("Pack", numbered("arabicPeriod", 4)),
      line("Tent", numbered("alphaLcParenBoth"), 1),
      line("Stove", numbered("alphaLcParenBoth"), 1),
      line("", numbered("arabicPeriod", 4)),
      line("Leave", numbered("arabicPeriod", 4)),
      line("Lock up", numbered("romanUcPeriod", 9), 1),
    ],
    "4. Pack\n   - (a) Tent\n   - (b) Stove\n5. Leave\n   - IX. Lock up",
  ],
  [
    "numbers start again after a paragraph",
    [line("Pack", numbered("arabicParenR")), line("Then"), line("Leave", numbered("arabicParenR"))],
    "1. Pack\n\nThen\n\n1. Leave",
  ],
  ["boxes keep their state", [line("Pack", dingbat("þ")), line("Leave", dingbat("¨"))], "- [x] Pack\n- [ ] Leave"],
  [
    "a square beside a tick is an empty box",
    [line("Pack", dingbat("ü")), line("Leave", dingbat("q"))],
    "- [x] Pack\n- [ ] Leave",
  ],
  ["a square alone is a bullet", [line("It is light", dingbat("q"))], "- It is light"],
  [
    "ticks and crosses stay before their words",
    [line("Maps", dingbat("ü")), line("Radio", dingbat("û"))],
    "- ✓ Maps\n- ✗ Radio",
  ],
])("in a slide's list, %s", async (_what, lines, text) => {
  expect((await read([shape(lines.join(""))])).text).toBe(text);
});

test.each([
  ["numbers", numbered("alphaUcPeriod"), "- A. Pack\n- B. Leave"],
  ["squares, which are no boxes", dingbat("¨"), "- Pack\n- Leave"],
])("a list takes its master's %s", async (_what, bullet, text) => {
  const bodyStyle = `<a:lvl1pPr>${bullet}</a:lvl1pPr>`;
  expect((await read([shape(line("Pack") + line("Leave"), { role: BODY })], { bodyStyle })).text).toBe(text);
});

test("merged cells of a slide label all that they span, and covered text is left out", async () => {
  const rows = [
    [cell("Site", 'rowSpan="2"'), cell("Staff", 'gridSpan="2"'), cell("Stale", 'hMerge="1"')],
    [cell("", 'vMerge="1"'), cell("Day"), cell("Night")],
    [cell("Dock"), cell("12"), cell("5")],
  ];
  expect(wordingOf(await read([table(rows)]))).toEqual(["Site: Dock; Staff Day: 12; Staff Night: 5"]);
});

test("a slide's picture is kept as it is cropped, and not when it is hidden or cropped away", async () => {
  const shapes = [
    title("Site"),
    picture("p", { settings: 'descr="The dock"', crop: 'l="25000"' }),
    picture("p", { settings: 'hidden="1"' }),
    picture("p", { crop: 't="60000" b="40000"' }),
  ];
  const slide = { shapes: shapes.join(""), relations: { p: "../media/p.png" } };
  expect(await read([slide], { files: { "ppt/media/p.png": await makePicture(40, 30) } })).toMatchObject({
    text: expect.stringMatching(/^## Site\n\n!\[The dock\]\(picture:\w+\)$/),
    pictures: [{ width: 30, height: 30 }],
    unread: ["2 hidden shapes were left out."],
  });
});

test("a comment comes before its replies", async () => {
  const said = (text: string) => `<p188:txBody>${line(text)}</p188:txBody>`;
  const comments = `<p188:cm><p188:replyLst><p188:reply>${said("Yes.")}</p188:reply></p188:replyLst>${said("Sure?")}</p188:cm>`;
  expect((await read([{ shapes: title("Plan"), comments }])).text).toBe("## Plan\n\n**Comments**\n\nSure?\n\nYes.");
});

test("a diagram is the outline that its links give, even when they run in a circle", async () => {
  const point = (id: string, runs: string) => `<dgm:pt modelId="${id}"><dgm:t>${line(runs)}</dgm:t></dgm:pt>`;
  const link = (from: string, to: string, order: number) =>
    `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`;
  const points = point("c", run("Cy", 'strike="sngStrike"')) + point("b", "Bo") + point("a", "Ana") + point("root", "");
  const links = link("a", "c", 1) + link("a", "b", 0) + link("root", "a", 0) + link("b", "a", 0);
  const slide = { shapes: frame('<dgm:relIds r:dm="d"/>'), relations: { d: "../diagrams/data.xml" } };
  const files = { "ppt/diagrams/data.xml": `<dgm:dataModel>${points}${links}</dgm:dataModel>` };
  expect((await read([slide], { files })).text).toBe("- Ana\n  - Bo\n  - ~~Cy~~");
});
