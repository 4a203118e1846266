import { expect, test } from "vitest";
import rewriteHolder from "@/lib/documents/rewrite-holder.thread";
import { makeIcs } from "../support/files/ics";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { type Mail, makeMail, makeMbox } from "../support/make-files";
import { renderNote } from "../support/read-note";

const read = (mail: Mail) => renderNote(makeMail(mail), "a.eml");
const voicesOf = (rendered) =>
  paragraphsOf(rendered).map(({ sentences, speaker, repeated }) => [sentences[0].text, speaker, repeated?.date]);

test("subject, sender, the sender's own day, the body once, and the attachments", async () => {
  const rendered = await read({
    subject: "=?UTF-8?Q?B=C3=BCroumzug?=",
    date: "Tue, 5 Mar 2024 23:30:00 -0800",
    text: "We move in May.\n\n-- \nAna Okoro\nHead of Heron",
    html: "<p>We move in May.</p>",
    attachments: [
      { name: "plan.md", content: "Pack." },
      { name: "logo.png", content: "x", type: "image/png", inline: true },
    ],
  });
  expect(rendered).toMatchObject({
    title: "Büroumzug",
    author: "Ana Okoro",
    date: "2024-03-05",
    people: ["Ana Okoro"],
  });
  expect(paragraphsOf(rendered)).toMatchObject([
    { speaker: "Ana Okoro", written: true, sentences: [{ text: "We move in May." }] },
  ]);
  expect(rendered.enclosures).toMatchObject([{ name: "plan.md", findings: [{ field: "date", value: "2024-03-05" }] }]);
});

const BO = "On Mon, Mar 4, 2024 at 9:12 AM Bo Lind <bo@example.test> wrote:";
const ANA = "On 1 Mar 2024, at 08:00, Ana Okoro <ana@example.test> wrote:";
const asHtml = (line: string): string => line.replace("<", "&lt;");
const outlook = (from: string, sent: string): string => `From: ${from}\nSent: ${sent}\nTo: Team\nSubject: Heron\n`;

test.each([
  ["nested marks", { text: `Thanks\n\n${BO}\n> No, Thursday.\n>\n> ${ANA}\n>> Ship Monday.` }],
  [
    "a wrapped attribution",
    { text: `Thanks\n\n${BO.replace("<", "<\n")}\n\n> No, Thursday.\n> ${ANA}\n> > Ship Monday.` },
  ],
  [
    "Outlook's blocks",
    {
      text: `Thanks\n\n-----Original Message-----\n${outlook("Lind, Bo <bo@example.test>", "Monday, March 4, 2024 9:12 AM")}
No, Thursday.\n\nBest regards,\nBo\n\n________________\n${outlook("Ana Okoro [mailto:ana@example.test]", "01 March 2024 08:00")}\nShip Monday.`,
    },
  ],
  [
    "blockquotes",
    {
      html: `<div>Thanks</div><div>${asHtml(BO)}</div><blockquote><div>No, Thursday.</div>${asHtml(ANA)}<blockquote>Ship Monday.</blockquote></blockquote>`,
    },
  ],
  [
    "bold HTML headers and a German attribution",
    {
      html: `<p>Thanks</p><hr><p><b>From: </b>Bo Lind<br><b>Sent:</b> 4 March 2024 09:12<br><b>To:</b> Cy</p><p>No, Thursday.</p>
<p>Am 01.03.2024 um 08:00 schrieb Ana Okoro:</p><blockquote>Ship Monday.</blockquote>`,
    },
  ],
])("earlier messages quoted with %s stay their authors'", async (_way, body) => {
  const rendered = await read({ from: "Cy Varga <cy@example.test>", ...body });
  expect(voicesOf(rendered)).toEqual([
    ["Thanks", "Cy Varga", undefined],
    ["No, Thursday.", "Bo Lind", "2024-03-04"],
    ["Ship Monday.", "Ana Okoro", "2024-03-01"],
  ]);
  expect(paragraphsOf(rendered).filter(({ quoted, written }) => quoted || !written)).toEqual([]);
  expect(rendered.date).toBe("2024-03-05");
});

test("answers between quotes are the sender's", async () => {
  expect(
    voicesOf(await read({ text: `${BO}\n> Is it late?\n\nIt is on time.\n\n> And the cost?\nIt costs 40k.` })),
  ).toEqual([
    ["Is it late?", "Bo Lind", "2024-03-04"],
    ["It is on time.", "Ana Okoro", undefined],
    ["And the cost?", "Bo Lind", "2024-03-04"],
    ["It costs 40k.", "Ana Okoro", undefined],
  ]);
});

test("thanks at the top of a mail is no signature, and a postscript is not part of one", async () => {
  const text = "Thanks!\n\nHeron ships Monday\n\nCheers,\nAna\n\nPS: The budget is 40k.";
  expect(wordingOf(await read({ text }))).toEqual(["Thanks!", "Heron ships Monday", "PS: The budget is 40k."]);
});

test("a declared Windows-1252 is honoured, and a wrong declaration is reported", async () => {
  const mail = (charset: string) =>
    renderNote(
      Buffer.from(
        `From: a@example.test\nContent-Type: text/plain; charset=${charset}\n\nCaf\xe9 costs 5 \x80`,
        "latin1",
      ),
      "a.eml",
    );
  expect(wordingOf(await mail("windows-1252"))).toEqual(["Café costs 5 €"]);
  expect(await mail("utf-8")).toMatchObject({
    unread: [expect.stringContaining("encoding")],
    text: expect.not.stringContaining("\uFFFD"),
  });
});

test("a mailbox yields its messages, which keep their names and bytes as it grows", async () => {
  const mails = [{ text: "One." }, { text: "Two." }, { subject: "Re: a/b", text: "Three." }];
  const [shorter, longer] = await Promise.all(
    [2, 3].map((count) => renderNote(makeMbox(mails.slice(0, count)), "a.mbox")),
  );
  expect(longer.text).toBe("");
  expect(longer.enclosures.map(({ name }) => name)).toEqual([
    "2024-03-05 Heron.eml",
    "2024-03-05 Heron (2).eml",
    "2024-03-05 Re a b.eml",
  ]);
  expect(longer.enclosures.slice(0, 2)).toEqual(shorter.enclosures);
  expect(wordingOf(await renderNote(longer.enclosures[1].bytes, "b.eml"))).toEqual(["Two."]);
});

test.each([
  "Fra: Bo Lind\nSendt: 4. marts 2024 09:12\nTil: Ana Okoro\nEmne: Heron\n\n",
  "Lähettäjä: Bo Lind <bo@example.test>\nLähetetty: maanantai 4. maaliskuuta 2024 9.12\nVastaanottaja: Ana Okoro\nAihe: Heron\n\n",
  "Oddi wrth: Bo Lind <bo@example.test>\nAnfonwyd: 4 Mawrth 2024 09:12\nAt: Ana Okoro\nPwnc: Heron\n\n",
  "差出人: Bo Lind <bo@example.test>\n送信日時: 2024年3月4日 9:12\n宛先: Ana Okoro\n件名: Heron\n\n",
  "-------- Doorgestuurd --------\nTitel: Plan\nDatum: Mon, 4 Mar 2024 09:12:00 +0100\nAfzender: Bo Lind <bo@example.test>\nAan: ana@example.test\n\n",
  "Date: Mon, 4 Mar 2024 09:12:00 +0100\nSubject: Plan\nFrom: Bo Lind <bo@example.test>\nTo: ana@example.test\n\n",
  "man. 4. mar. 2024 kl. 09:12 skrev Bo Lind <bo@example.test\n>:\n\n> ",
  "W dniu 4.03.2024 o 09:12, Bo Lind pisze:\n> ",
  "Bo Lind <bo@example.test>, 4 Mar 2024 Pzt, 09:12 tarihinde şunu yazdı:\n> ",
  "Bo Lind schrieb am 04.03.24 um 09:12:\n> ",
  "пн, 4 мар. 2024 г. в 09:12, Bo Lind <bo@example.test>:\n> ",
  "2024年3月4日(月) 9:12 Bo Lind <bo@example.test>:\n> ",
  "On 03/04/2024 9:12 AM, Bo Lind wrote:\n> ",
])("what follows %j is Bo's, of 4 March", async (lead) => {
  const rendered = await read({ subject: "SV: Heron", text: `It ships in June.\n\n${lead}Budget: £40,000` });
  expect(voicesOf(rendered)).toEqual([
    ["It ships in June.", "Ana Okoro", undefined],
    ["Budget: £40,000", "Bo Lind", "2024-03-04"],
  ]);
});

test("a forward's header may be a table, and an indent is no quote", async () => {
  const rows = ["Subject:</th><td>Plan", "Date:</th><td>Mon, 4 Mar 2024 09:12:00 +0100", "From:</th><td>Bo Lind"];
  const html = `<blockquote style="margin:0 0 0 40px;border:none">It ships in June.</blockquote>
    <div>-------- Forwarded Message --------<table>${rows.map((row) => `<tr><th>${row}</td></tr>`).join("")}</table>
    <pre wrap="">It ships\nin May.</pre></div>`;
  expect(voicesOf(await read({ html }))).toEqual([
    ["It ships in June.", "Ana Okoro", undefined],
    ["It ships in May.", "Bo Lind", "2024-03-04"],
  ]);
});

test("the HTML is read, since the plain alternative lacks its marks", async () => {
  const html = `<p>The fee is <s>£450</s> £520<sup>1</sup>.</p><p style="display:none">Preview</p>
    <ul><li><input type="checkbox" checked> Book the hall</li></ul>
    <table><tr><th>Room</th><th>Seats</th></tr><tr><td>Annex</td><td>40</td></tr></table>`;
  const { text, warnings } = await read({
    html,
    text: "The fee is £450 £5201.\nPreview\nBook the hall\nRoom Seats Annex 40",
  });
  expect(text).toMatch(/~~£450~~ £520¹.*\[x\] Book the hall.*\| Annex \| 40 \|/s);
  expect([text.includes("Preview"), warnings]).toEqual([false, ["1 hidden element was left out."]]);
});

test("what only the plain alternative says is shown and not asserted, unless it has other figures", async () => {
  const text = "The hall is booked.\n\nReply by post if you prefer.\n\nThe fee is about £450.";
  const rendered = await read({ html: "<p>The hall is <b>booked</b>.</p><p>The fee is £520.</p>", text });
  expect(wordingOf(rendered)).toEqual(["The hall is booked.", "The fee is £520."]);
  expect(rendered.text).toMatch(/other words:\s+Reply by post if you prefer.$/);
});

const multipart = (...parts: string[]): Buffer =>
  Buffer.from(
    `From: ana@example.test\nContent-Type: multipart/mixed; boundary=b\n\n${parts.map((part) => `--b\n${part}\n`).join("")}--b--\n`,
  );

test("a picture is shown where the text has it, unless it is hidden there, and any other is a source", async () => {
  const picture = (id: string): string =>
    `Content-Type: image/png\nContent-ID: <${id}@x>\nContent-Disposition: attachment; filename=${id}.png\n\n${id}`;
  const html = '<p>See <img src="cid:plan%40x" alt="Plan"></p><img src="cid:spy@x" style="display:none">';
  const rendered = await renderNote(
    multipart(`Content-Type: text/html\n\n${html}`, ...["plan", "spy", "photo"].map(picture)),
    "a.eml",
  );
  expect(rendered.text.match(/!\[\w*\]\(picture:/g)).toEqual(["![Plan](picture:"]);
  expect(rendered.enclosures).toMatchObject([{ name: "photo.png" }]);
});

test("an invitation that a mail holds twice is read once, and erased twice", async () => {
  const invitation = makeIcs([["SUMMARY:Kiln opening", "DTSTART:20250612T100000"]]);
  const bytes = multipart(
    "\nDo come.",
    `Content-Type: text/calendar; method=REQUEST\n\n${invitation}`,
    `Content-Type: application/octet-stream; name=invite.ics\n\n${invitation}`,
  );
  const { enclosures } = await renderNote(bytes, "a.eml");
  expect(enclosures).toMatchObject([{ name: "invitation.ics" }]);
  const changes = [{ name: "invitation.ics", before: enclosures[0].bytes, after: null }];
  const rewritten = await rewriteHolder({ name: "a.eml", format: "eml", bytes, maxFileBytes: 1e6, changes });
  expect(Buffer.from(rewritten).toString()).toMatch(/^(?!.*Kiln).*Do come/s);
});

test("control characters in headers and names are dropped", async () => {
  const rendered = await read({
    from: "=?utf-8?Q?Ana_O=00ko=1Bro?= <ana@example.test>",
    subject: "=?utf-8?Q?He=00ron?=",
    text: "Yes.\n\nOn 4 Mar 2024, at 09:00, Bo Li\0nd <bo@example.test> wrote:\n> Shall we?",
    attachments: [{ name: "=?utf-8?Q?pl=00an.txt?=", content: "Pack." }],
  });
  expect(rendered).toMatchObject({
    title: "Heron",
    people: ["Ana Okoro", "Bo Lind"],
    enclosures: [{ name: "plan.txt" }],
  });
  expect(JSON.stringify(rendered)).not.toContain("\\u00");
});

const message = (subject: string, header = "To: bo@example.test"): string =>
  `${header}\nFrom: ana@example.test\nSubject: ${subject}\n\nFrom Monday\nPrice: £5\n\n`;

test.each([
  "From \n",
  "From - Tue Mar  5 09:00:00 2024\r\n",
  "From 17@xxx Tue Mar 05 09:00:00 +0000 2024\n",
  "From ana at example.test  Tue Mar  5 09:00:00 2024\n",
  "From MAILER-DAEMON\n",
  "From ana@example.test Tue, 5 Mar 2024 09:00 +0100\n",
  "\x01\x01\x01\x01\n",
])("messages are parted by %j, and not by a sentence that begins with From", async (separator) => {
  const { enclosures } = await renderNote(separator + message("One") + separator + message("Two"), "a.mbox");
  expect(enclosures.map(({ name }) => name)).toEqual(["undated One.eml", "undated Two.eml"]);
  expect(Buffer.from(enclosures[0].bytes).toString()).toBe(`${message("One").trim()}\n`);
});

test.each([
  ["X-Mozilla-Status: 000b", "deleted"],
  ["X-Mozilla-Status2: 00200000", "deleted"],
  ["X-Status: AD", "deleted"],
  ["X-Evolution: 0000002a-0012", "deleted"],
  ["X-Gmail-Labels: Opened,Trash", "deleted"],
  ["X-Gmail-Labels: =?UTF-8?Q?Ge=C3=B6ffnet,Papierkorb?=", "deleted"],
  ["X-Gmail-Labels: Spam,Unread", "junk"],
  ["X-Mozilla-Keys: $label1 junk", "junk"],
  ["X-Spam-Flag: YES", "junk"],
  ["X-Gmail-Labels: Drafts", "draft"],
  ["X-Status: T", "draft"],
  ["X-Mozilla-Status: 0013\nX-Mozilla-Keys: nonjunk\nStatus: RO\nX-Status: AF", null],
  ["X-Spam-Status: No, score=1\nX-Evolution: 0000002a-0010", null],
  ["X-Spam-Flag: YES\nX-Gmail-Labels: Inbox,Trash collection", null],
])("in a mailbox, a message with %j is %s", async (header, kind) => {
  const [{ name, refusal }] = (await renderNote(`From \n${message("Fenwold", header)}`, "a.mbox")).enclosures;
  expect([name, refusal]).toEqual(
    kind
      ? [`undated ${kind} message.eml`, { refusal: "skipped", reason: expect.stringContaining(kind) }]
      : ["undated Fenwold.eml", undefined],
  );
});

test.each([
  ["Mail/Trash.mbox", "skipped"],
  ["Junk E-mail.mbox", "skipped"],
  ["Deleted Items/offer.eml", "skipped"],
  ["Mail/Junk sale.mbox", undefined],
  ["Trash.eml", undefined],
])("mail in %s is %s", async (name, refusal) => {
  expect((await renderNote(`From \n${message("Fenwold")}`, name)).refusal).toBe(refusal);
});

test("a message that is saved by itself is skipped if deleted, and read with a warning if a draft", async () => {
  expect((await renderNote(message("A", "X-Mozilla-Status: 0008"), "a.eml")).reason).toContain("deleted");
  expect((await renderNote(message("A", "X-Unsent: 1"), "a.eml")).warnings).toEqual([expect.stringContaining("draft")]);
});
