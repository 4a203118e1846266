import { expect, test } from "vitest";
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
  expect(rendered.enclosures).toMatchObject([
    { name: "plan.md", findings: [{ field: "date", value: "2024-03-05" }] },
    { name: "logo.png", refusal: { refusal: "skipped" } },
  ]);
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
