import { expect, test } from "vitest";
import { drawPdf, line, OFF_LAYER, show, showRows } from "../support/files/pdf";
import { readNote, renderNote } from "../support/read-note";

const read = (content: string, annotations: string[] = []) => renderNote(drawPdf([{ content, annotations }]), "a.pdf");

const widget = (x: number, y: number, width: number, keys: string): string =>
  `/Subtype /Widget /T (f${x}-${y}) /DA (/Text 10 Tf) /Rect [${x} ${y - 3} ${x + width} ${y + 9}] ${keys}`;
const typed = (x: number, y: number, value: string, keys = ""): string =>
  widget(x, y, 70, `/FT /Tx /V (${value}) ${keys}`);
const states = (on: string): string => `/AP << /N << /${on} APPEARANCE(0 g) /Off APPEARANCE(1 g) >> >>`;
const box = (x: number, y: number, isTicked: boolean): string => {
  const state = isTicked ? "/Yes" : "/Off";
  return widget(x, y, 12, `/FT /Btn /V ${state} /AS ${state} ${states("Yes")}`);
};
const radio = (x: number, own: string, chosen: string): string =>
  widget(
    x,
    600,
    12,
    `/Parent << /FT /Btn /Ff 32768 /T (r) /V /${chosen} >> /AS /${own === chosen ? own : "Off"} ${states(own)}`,
  );

test.each<[string, string, string[], string]>([
  ["a value after its label", show("Guest"), [typed(250, 600, "Ines Roca")], "Guest: Ines Roca"],
  ["a value under its label", show("Guest"), [typed(100, 585, "Ines Roca")], "Guest: Ines Roca"],
  [
    "a value with only a name of its own",
    show("Booking", { y: 700 }),
    [typed(100, 500, "Ines Roca", "/TU (Guest)")],
    "Booking\n\nGuest: Ines Roca",
  ],
  [
    "two values on a line",
    show("From:") + show("To:", { x: 220 }),
    [typed(130, 600, "May"), typed(240, 600, "June")],
    "From: May To: June",
  ],
  ["a value in a sentence", show("We stay ______________ nights."), [typed(140, 600, "four")], "We stay four nights."],
  [
    "a number as it is shown",
    show("Paid:"),
    [typed(130, 600, "1200", `/AP << /N APPEARANCE(${show("£1,200.00", { x: 132 })}) >>`)],
    "Paid: £1,200.00",
  ],
  [
    "a choice by its words",
    show("Room:"),
    [widget(130, 600, 70, "/FT /Ch /Ff 131072 /V (d) /Opt [[(s) (Single)] [(d) (Double)]]")],
    "Room: Double",
  ],
  [
    "a blank where nothing is filled in",
    show("We stay ____ nights."),
    [widget(140, 600, 20, "/FT /Tx")],
    "We stay \\_\\_\\_\\_ nights.",
  ],
  ["no password", show("Code:"), [typed(130, 600, "1234", "/Ff 8192")], "Code:"],
  [
    "boxes before their labels",
    show("Towel", { x: 116 }) + show("Locker", { x: 116, y: 586 }),
    [box(100, 600, true), box(100, 586, false)],
    "☑ Towel\n\n☐ Locker",
  ],
  ["a box far after its label", show("Needs a towel"), [box(400, 600, false)], "☐ Needs a towel"],
  [
    "boxes after their labels",
    show("Yes") + show("No", { x: 140 }),
    [box(120, 600, false), box(155, 600, true)],
    "☐ Yes ☑ No",
  ],
  [
    "radio buttons",
    show("Pays by") + show("card", { x: 166 }) + show("cash", { x: 216 }),
    [radio(150, "A", "B"), radio(200, "B", "B")],
    "Pays by ☐ card ☑ cash",
  ],
  [
    "choices that are drawn last",
    show("Pays by") + show("Signed", { y: 500 }) + show("Card", { x: 116, y: 584 }),
    [box(100, 584, true)],
    "Pays by\n\n☑ Card\n\nSigned",
  ],
  ["a field over a printed box", show("☐  Towel"), [box(97, 600, true)], "☑ Towel"],
])("a form gives %s", async (_, content, annotations, text) => {
  expect((await read(content, annotations)).text).toBe(text);
});

test("fields in a table stay in their columns", async () => {
  const labels = showRows([["Night", "Guests", "Paid"], ["Friday"], ["Sunday"]]);
  const { text } = await read(labels, [
    typed(184, 566, "12"),
    box(264, 566, true),
    typed(184, 546, "7"),
    box(264, 546, false),
  ]);
  expect(text.split("\n").slice(2)).toEqual(["| Friday | 12 | ☑ |", "| Sunday | 7 | ☐ |"]);
});

test("the answers of a printed form, which are drawn last, follow their labels", async () => {
  const labels = show("Guest: __________") + show("Room:", { y: 570 });
  const answers = show("Ines", { x: 140, y: 602, font: "Bold" }) + show("Double", { x: 140, y: 571, font: "Bold" });
  expect((await read(labels + answers)).text).toBe("Guest: **Ines**\n\nRoom: **Double**");
});

test("an answer that is drawn last fills its blank in a sentence", async () => {
  const form = show("We stay ________ nights.") + show("Signed", { y: 550 });
  expect((await read(form + show("four", { x: 150, y: 601 }))).text).toBe("We stay four nights.\n\nSigned");
});

test("an answer on a drawn line follows its label", async () => {
  const form = show("Guest") + line(135, 599, 300, 599) + show("Signed", { y: 550 });
  expect((await read(form + show("Ines", { x: 140, y: 601, font: "Bold" }))).text).toBe("Guest **Ines**\n\nSigned");
});

test("a typed box that is drawn apart from its label keeps it", async () => {
  const content = show("☐") + show("Signed", { y: 550 }) + show("Towel", { x: 116 });
  expect((await read(content)).text).toContain("☐ Towel");
});

test("hidden fields are left out and named", async () => {
  const hidden = ["/F 2", "/F 32", `/OC ${OFF_LAYER} /AP << /N APPEARANCE(0 g) >>`];
  expect(
    await read(
      show("Rate:"),
      hidden.map((keys, at) => typed(130, 600 - at * 20, "staff", keys)),
    ),
  ).toMatchObject({
    text: "Rate:",
    unread: ["3 hidden form fields on page 1 were left out."],
  });
});

test("an XFA form is named", async () => {
  const file = drawPdf([show("Please wait.")], { catalogue: "/AcroForm << /Fields [] /XFA [(template) 6 0 R] >>" });
  expect((await renderNote(file, "a.pdf")).unread).toEqual([expect.stringContaining("XFA")]);
});

const LABEL = show("Towel", { x: 116 });
const SQUARE = "100 599 9 9 re S ";

test.each([
  ["Wingdings' ticked box", show("\xfe", { font: "Wingdings" }), "- [x] Towel"],
  ["Wingdings' empty box", show("\xa8", { font: "Wingdings" }), "- [ ] Towel"],
  ["ZapfDingbats' empty box", show("o", { font: "Zapf" }), "- [ ] Towel"],
  ["ZapfDingbats' tick", show("4", { font: "Zapf" }), "✔ Towel"],
  ["a typed box with a cross typed in it", show("☐") + show("X"), "- [x] Towel"],
  ["a drawn box", SQUARE, "☐ Towel"],
  ["a drawn box made of two fills", "q 100 599 9 9 re f 1 g 101 600 7 7 re f Q", "☐ Towel"],
  ["a drawn box with a pale fill", "q 0.8 0.85 1 rg 100 599 9 9 re B Q", "☐ Towel"],
  ["a drawn box far after its label", "400 599 9 9 re S", "☐ Towel"],
  ["a drawn box with a tick", `${SQUARE} 102 603 m 104 601 l 108 607 l S`, "☑ Towel"],
  ["a drawn box with a cross", SQUARE + line(100, 599, 109, 608) + line(100, 608, 109, 599), "☑ Towel"],
  ["a drawn box with a typed tick", SQUARE + show("4", { x: 102, font: "Zapf" }), "☑ Towel"],
  ["a coloured square, which is a key", "q 1 0 0 rg 100 599 9 9 re B Q", "Towel"],
  ["a drawn bullet", "106 602 3 3 re f", "- Towel"],
])("%s", async (_, mark, text) => {
  expect((await read(`${mark} ${LABEL}`)).text).toBe(text);
});

test("what an unticked box says does not stand", async () => {
  const content =
    show("The guest has paid in full.", { x: 116 }) + show("The guest brings a bicycle.", { x: 116, y: 586 });
  const { claims } = await readNote(
    drawPdf([{ content, annotations: [box(100, 600, false), box(100, 586, true)] }]),
    "a.pdf",
  );
  expect(claims.map(({ text }) => text)).toEqual([expect.stringContaining("brings a bicycle")]);
});
