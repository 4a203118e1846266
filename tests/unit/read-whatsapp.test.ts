import { expect, test } from "vitest";
import { dayOf } from "@/lib/documents/said";
import { paragraphsOf } from "../support/list-rendered";
import { makeDocx } from "../support/make-files";
import { renderNote } from "../support/read-note";
import { settleNotes } from "../support/settle-notes";

const NAME = "WhatsApp Chat with Potters.txt";
const saidIn = (rendered) =>
  paragraphsOf(rendered).flatMap(({ speaker, sentences }) => sentences.map(({ text }) => `${speaker}> ${text}`));
const chatOf = (...stamps: string[]) => stamps.map((stamp) => `${stamp} - Ana Okoro: hello`).join("\n");

test.each([
  "23/05/2025, 17:04 - ",
  "5/23/25, 5:04\u202fPM - ",
  "23/5/25, 5:04 p.\u00a0m. - ",
  "23.05.25, 17:04 - ",
  "23-05-2025 17:04 - ",
  "23.5.2025 klo 17.04 - ",
  "2025/5/23 下午5:04 - ",
  "2025. 5. 23. 오후 5:04 - ",
  "٢٣\u200f/٥\u200f/٢٠٢٥، ٥:٠٤ م - ",
  "23/5/68 17:04 - ",
  "[23/05/2025, 17:04:09] ",
  "\u200e[5/23/25, 5:04:09\u202fPM] ",
  "[17:04, 23/05/2025] ",
])("a message stamped %j has its day, time and sender", async (stamp) => {
  const chat = await renderNote(`${stamp}~\u202fAna Okoro:\u00a0the van is back`, NAME);
  expect(chat.date).toBe("2025-05-23");
  expect(paragraphsOf(chat)).toMatchObject([
    { speaker: "Ana Okoro", said: { day: "2025-05-23", time: expect.stringMatching(/^17:04/) } },
  ]);
});

test("twelve at night is before twelve at noon", async () => {
  const chat = await renderNote(chatOf("5/23/25, 12:10 AM", "5/23/25, 12:10 PM"), NAME);
  expect(paragraphsOf(chat).map(({ said }) => said.time)).toEqual(["00:10", "12:10"]);
});

test.each([
  ["a later day past the twelfth", chatOf("03/04/2025, 09:00", "03/25/2025, 09:00"), "2025-03-04"],
  ["the order of its days", chatOf("11/02/2025, 09:00", "01/03/2025, 09:00"), "2025-02-11"],
  ["a run of days", chatOf("03/04/2025, 09:00", "04/04/2025, 09:00", "06/04/2025, 09:00"), "2025-04-03"],
  ["a picture's name", "03/04/2025, 09:00 - Ana Okoro: IMG-20250304-WA0001.jpg (file attached)", "2025-03-04"],
])("whether the day comes first is settled by %s", async (_sign, text, date) => {
  expect((await renderNote(text, NAME)).date).toBe(date);
});

test("where nothing settles it, the chat says so, and the date that a person gives it dates each message", async () => {
  const chat = await renderNote(chatOf("03/04/2025, 09:00", "05/06/2025, 09:00"), NAME);
  const daysIf = (date) => paragraphsOf(chat).map(({ said }) => dayOf(said, date));
  expect(chat.date).toBeNull();
  expect(chat.warnings).toContainEqual(expect.stringContaining("3 April 2025 or 4 March 2025"));
  expect([null, "2025-04-03", "2025-03-04"].map(daysIf)).toEqual([
    [null, null],
    ["2025-04-03", "2025-06-05"],
    ["2025-03-04", "2025-05-06"],
  ]);
});

test.each([
  [
    "Android",
    "23/05/2025, 17:04 - ",
    [
      'Bo Lind changed the group name to "Pots: all of them"',
      "Bo Lind: <Medien ausgeschlossen>",
      "Bo Lind: This message was deleted",
      "Bo Lind: rota.pdf (file attached)",
      "Ana Okoro: Clay is here\nBo Lind: fetch it <This message was edited>",
    ],
  ],
  [
    "iOS",
    "[23/05/2025, 17:04:09] ",
    [
      "Potters: \u200eAna Okoro added you",
      "Bo Lind: \u200eimage absente",
      "Bo Lind: \u200e<attached: 00000012-rota.pdf>",
      "Ana Okoro: Clay is here\nBo Lind: fetch it \u200e<This message was edited>",
      "Bo Lind: \u200eThis message was deleted.",
    ],
  ],
])("what %s writes itself is shown, and is nobody's word", async (_phone, stamp, messages) => {
  const chat = await renderNote(messages.map((message) => stamp + message).join("\r\n"), "_chat.txt");
  expect(saidIn(chat)).toEqual(["Ana Okoro> Clay is here", "Ana Okoro> Bo Lind: fetch it"]);
  expect(chat.people).toEqual(["Ana Okoro"]);
  expect(chat.text).toMatch(/was deleted/);
  expect(chat.text).toMatch(/Attached: .*rota\.pdf/);
});

test.each([
  ["Clay costs ~£4~ *£5* _now_", "Clay costs ~~£4~~ **£5** *now*"],
  ["~5 or ~6 of my_big_pots", "~5 or ~6 of my_big_pots"],
  ["see https://a.test/_x_/~y~z", "see <https://a.test/_x_/~y~z>"],
  ["# of pots\n* bowls\n2. jugs", "\\# of pots\n\n- bowls\n2. jugs"],
  ["IMG-20250523-WA0001.jpg (file attached)\nThe kiln", "![](IMG-20250523-WA0001.jpg)\n\nThe kiln"],
  ["\u200e<attached: 00000003-PHOTO.jpg>", "![](00000003-PHOTO.jpg)"],
])("the message %j is written %j", async (message, markdown) => {
  expect((await renderNote(`23/05/2025, 17:04 - Ana Okoro: ${message}`, NAME)).text).toContain(markdown);
});

test.each([
  ["pasted", "Potters.md", (lines) => lines.join("\n")],
  ["inside a note", "notes.md", (lines) => `# Van\n\n${lines.join("\n\n")}\n\n## Next\n\nNothing.`],
  ["in a Word file", "chat.docx", makeDocx],
])("a chat that is %s has its days", async (_how, name, write) => {
  const lines = ["[23/05/2025, 17:04] Ana Okoro: the van is back", "[02/06/2025, 08:00] Priya Nwosu: good news"];
  const paragraphs = paragraphsOf(await renderNote(write(lines), name));
  expect(paragraphs.flatMap(({ said }) => said?.day ?? [])).toEqual(["2025-05-23", "2025-06-02"]);
});

test.each([
  ["another day", ["23/05/2025, 17:04", "24/05/2025, 08:00"]],
  ["the same day", ["23/05/2025, 09:04", "23/05/2025, 17:00"]],
  ["the same minute", ["23/05/2025, 09:04", "23/05/2025, 09:04"]],
  ["a day that is not known", ["03/04/2025, 17:04", "05/06/2025, 08:00"]],
])("a value from %s replaces an earlier one, whoever gives it", async (_when, [first, second]) => {
  for (const sender of ["Ana Okoro", "Bo Lind"]) {
    const text = `${first} - Ana Okoro: The glaze costs £9.\n${second} - ${sender}: The glaze costs £7.`;
    const claims = await settleNotes([[NAME, text]]);
    expect(claims.map(({ status }) => status)).toEqual(["superseded", "standing"]);
  }
});

test("a value that comes back on the same day stands, even against words of change", async () => {
  const prices = ["costs £9", "now costs £7", "costs £9"];
  const text = prices.map((price, at) => `23/05/2025, 09:0${at} - Ana Okoro: The glaze ${price}.`).join("\n");
  expect((await settleNotes([[NAME, text]])).map(({ status }) => status)).toEqual(["standing", "superseded"]);
});

test("what a message quotes is not its sender's value", async () => {
  const text = "23/05/2025, 09:00 - Ana Okoro: > The glaze costs £9.\nIs that so?";
  expect((await settleNotes([[NAME, text]])).filter(({ predicate }) => predicate)).toEqual([]);
});

test("a nickname in quotes is a sender, a sender's deed is not, and typed angle brackets stay", async () => {
  const lines = [
    "Bo Lind: Sign it as <your own name>",
    "Bo Lind changed the group description to: Pots",
    'Cy "Clay" Dunn: The kiln is lit.',
  ];
  const chat = await renderNote(lines.map((line) => `23/05/2025, 17:04 - ${line}`).join("\n"), NAME);
  expect(saidIn(chat)).toEqual(["Bo Lind> Sign it as <your own name>", 'Cy "Clay" Dunn> The kiln is lit.']);
});
