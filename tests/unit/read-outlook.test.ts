import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import rewriteHolder from "@/lib/documents/rewrite-holder.thread";
import { type Msg, makeMsg, packRtf } from "../support/files/msg";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const read = (message: Msg) => renderNote(makeMsg(message), "a.msg");

test("a message has its subject, its sender's own day, and names in place of Exchange's addresses", async () => {
  const rendered = await read({
    properties: {
      "0037": "Of\x07fice move",
      "0C1A": "Okoro, Ana",
      "0C1F": "/O=FIRM/OU=GROUP/CN=RECIPIENTS/CN=ANA",
      "007D": "Date: Mon, 4 Mar 2024 23:30:00 -0930\r\n",
      1000: "We move in May.\r\n\r\nVon: Bo Lind\r\nGesendet: Freitag, 1. März 2024 08:00\r\nAn: Ana Okoro\r\nBetreff: Umzug\r\n\r\nWe move in June.",
    },
    recipients: [
      { 3001: "Bo Lind", "0C15": 1 },
      { 3001: "/o=Firm/cn=cy", "39FE": "cy@example.test", "0C15": 2 },
      { 3001: "Di Blind", "0C15": 3 },
    ],
  });
  expect(rendered).toMatchObject({ title: "Office move", author: "Ana Okoro", date: "2024-03-04" });
  expect(rendered.text).toMatch(/To: Bo Lind\s+Cc: cy@example.test\s+Date/);
  expect(paragraphsOf(rendered)).toMatchObject([
    { speaker: "Ana Okoro" },
    { speaker: "Bo Lind", repeated: { date: "2024-03-01" } },
  ]);
});

const HTML = "<p>The fee is <s>£450</s> £520.</p>";

test.each([
  ["HTML in a code page", { 1013: iconv.encode(HTML, "cp1252"), "3FDE": 1252 }],
  ["HTML as a string", { 1013: HTML }],
  [
    "HTML wrapped in RTF",
    {
      1009: packRtf(
        String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1 {\*\htmltag <p>}The fee is {\*\htmltag <s>}\'a3450{\*\htmltag </s>} \'a3520.\htmlrtf\par\htmlrtf0}`,
      ),
    },
  ],
  ["RTF", { 1009: packRtf(String.raw`{\rtf1\ansi The fee is {\strike \'a3450} \'a3520.\par}`) }],
])("a body of %s is read, and not its plain copy", async (_form, body) => {
  const rendered = await read({ properties: { 1000: "The fee is £450 £520.", ...body } });
  expect(rendered.text).toContain("The fee is ~~£450~~ £520.");
});

test("a damaged formatted body is named, and the plain one read", async () => {
  const rendered = await read({ properties: { 1000: "We move in May.", 1009: Buffer.alloc(20, 0xfe) } });
  expect([wordingOf(rendered), rendered.unread]).toEqual([["We move in May."], [expect.stringContaining("damaged")]]);
});

test.each([
  ["its code page", { "3FFD": 1251 }],
  ["its locale", { "3FF1": 0x419 }],
])("an old message's strings are decoded by %s", async (_way, hint) => {
  const rendered = await read({ properties: { "1000001E": iconv.encode("Переезд в мае.", "cp1251"), ...hint } });
  expect(wordingOf(rendered)).toEqual(["Переезд в мае."]);
});

const SECRET = "Fenwold bids nine million. ".repeat(200);
const INNER: Msg = {
  properties: { 1000: "See the offer." },
  attachments: [
    { name: "fenwold.txt", content: SECRET },
    { name: "menu.txt", content: "Lunch is soup." },
  ],
};
const OUTER: Msg = {
  properties: { 1013: '<p>See below.</p><img src="cid:plan@x" alt="Plan">' },
  attachments: [
    { name: "plan.png", content: "picture", id: "plan@x" },
    { name: "Offer", message: INNER },
  ],
};

test("attached files and messages are sources, and a picture in the text is shown there", async () => {
  const outer = await read(OUTER);
  expect(outer.text).toContain("![Plan](picture:");
  expect(outer.enclosures).toMatchObject([{ name: "Offer.msg", findings: [{ value: "2024-03-05" }] }]);
  const inner = await renderNote(outer.enclosures[0].bytes, "Offer.msg");
  expect(inner).toMatchObject({ date: "2024-03-05", enclosures: [{ name: "fenwold.txt" }, { name: "menu.txt" }] });
});

test("nothing of an erased attachment stays in a message, or in the one around it", async () => {
  const rewrite = (bytes: Uint8Array, { name, bytes: before }, after: Uint8Array | null) =>
    rewriteHolder({ name: "a.msg", format: "msg", bytes, maxFileBytes: 1e6, changes: [{ name, before, after }] });
  const [offer] = (await read(OUTER)).enclosures;
  const [secret] = (await renderNote(offer.bytes, "a.msg")).enclosures;
  const outer = Buffer.from(await rewrite(makeMsg(OUTER), offer, await rewrite(offer.bytes, secret, null)));
  expect([outer.includes("Fenwold"), outer.includes("fenwold", 0, "utf16le")]).toEqual([false, false]);
  const kept = await renderNote(outer, "a.msg");
  expect(kept.text).toContain("![Plan]");
  expect((await renderNote(kept.enclosures[0].bytes, "a.msg")).enclosures).toMatchObject([{ name: "menu.txt" }]);
});

/** Central European time, as MS-OXOCAL's TZREG. */
function makeZone(): Buffer {
  const zone = Buffer.alloc(48);
  zone.writeInt32LE(-60, 0);
  zone.writeInt32LE(-60, 8);
  for (const [at, value] of [0, 0, 10, 0, 5, 3, 0, 0, 0, 0, 0, 3, 0, 5, 2].entries())
    zone.writeUInt16LE(value, 12 + at * 2);
  return zone;
}

const appointment = (start: string, end: string, named = {}, properties = {}): Msg => ({
  properties: { "001A": "IPM.Appointment", 1000: "Bring gloves.", ...properties },
  named: {
    "820D": new Date(start),
    "820E": new Date(end),
    8208: "Mill Lane",
    8233: makeZone(),
    8234: "Oslo",
    ...named,
  },
});

test.each([
  ["in summer", appointment("2025-06-12T08:00Z", "2025-06-12T09:00Z"), "Start: 12 June 2025 at 10:00"],
  ["in winter", appointment("2025-10-26T08:00Z", "2025-10-26T09:00Z"), "Start: 26 October 2025 at 09:00"],
  ["of whole days", appointment("2025-06-11T22:00Z", "2025-06-13T22:00Z", { 8215: true }), "End: 13 June 2025\n"],
  ["that is cancelled", appointment("2025-06-12T08:00Z", "2025-06-12T09:00Z", { 8217: 5 }), "~~Bring gloves.~~"],
])("an appointment %s reads as its calendar shows it", async (_kind, message, shown) => {
  expect((await read(message)).text).toContain(shown);
});

test("a private appointment is left out", async () => {
  const message = appointment("2025-06-12T08:00Z", "2025-06-12T09:00Z", {}, { "0036": 2 });
  expect(await read(message)).toEqual({ refusal: "skipped", reason: "1 private entry was left out." });
});

test("a damaged message is read or refused, even when its sectors lead in a circle", async () => {
  const sound = makeMsg(OUTER);
  const circle = Buffer.from(sound);
  circle.writeInt32LE(0, (circle.readInt32LE(76) + 1) * 512);
  expect((await renderNote(circle, "a.msg")).reason).toContain("damaged");
  const flips = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { maxLength: 30 });
  const property = fc.asyncProperty(flips, async (changes) => {
    const bytes = Buffer.from(sound);
    for (const [at, value] of changes) bytes[at] = value;
    const { text, reason } = await renderNote(bytes, "a.msg");
    expect(text ?? reason).not.toContain("\0");
  });
  await fc.assert(property, { numRuns: 40 });
});
