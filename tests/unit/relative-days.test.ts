import { expect, test } from "vitest";
import { glossDays } from "@/lib/claims/gloss-days";
import validate from "@/lib/claims/validate.thread";
import { paragraphsOf } from "../support/list-rendered";
import { readNote, renderNote } from "../support/read-note";
import { settleNotes } from "../support/settle-notes";

const minutes = (text: string, day: string) =>
  `# Kiln meeting\n\nDate: ${day}\n\nPresent: Ana Okoro, Bo Lind\n\n${text}`;
const chat = (text: string, days: string[]) => days.map((day) => `${day}, 09:00 - Ana Okoro: ${text}`).join("\n");

// 5 March 2024 is a Tuesday.
test.each([
  ["The firing is tomorrow.", "tomorrow (6 March 2024)"],
  ["The firing is in two weeks.", "in two weeks (19 March 2024)"],
  ["The firing is on Friday.", "Friday (8 March 2024)"],
  ["The clay comes next week.", "next week (week of 11 March 2024)"],
  ["The clay came three days ago.", "three days ago (2 March 2024)"],
  ["We will fire on Monday next week.", "next week (11 March 2024)"],
  ["Bo to order clay by end of month.", "end of month (31 March 2024)"],
  ["Prices rise next month.", "next month (April 2024)"],
])("%j shows %j", async (sentence, shown) => {
  const { claims } = await readNote(minutes(sentence, "5 March 2024"));
  expect(glossDays(claims.at(-1))).toContain(shown);
});

test.each([
  "We met on Friday.",
  "We built it in two weeks.",
  "It is what we agreed on Friday.",
  "We will use Friday's figures.",
  "We will fire every Friday.",
  "We will fire on Friday 15 March.",
  "It is due in the last week of June.",
  "The firing day is Friday.",
  "> The firing is tomorrow.",
])("%j is given no day", async (sentence) => {
  const claim = (await readNote(minutes(sentence, "5 March 2024"))).claims.at(-1);
  expect(glossDays(claim)).toBe(claim.text);
});

const SENTENCES = [
  "The firing is in two weeks.",
  "The firing is on Friday.",
  "The firing moved to tomorrow.",
  "Bo to order clay by Friday.",
  "Bo to order clay by end of month.",
  "Bo will order more clay next week.",
  "- [ ] Morgen den Ton bestellen",
];

test.each(SENTENCES)("%j is one claim on one day, and two on two", async (sentence) => {
  const count = async (...days: string[]) => {
    const claims = await settleNotes(days.map((day, at) => [`${at}.md`, minutes(sentence, day)]));
    return claims.filter(({ text, sameAs }) => sentence.endsWith(text) && !sameAs).length;
  };
  expect([await count("5 March 2024", "5 March 2024"), await count("5 March 2024", "9 April 2024")]).toEqual([1, 2]);
});

test.each(["Timesheets are due on Friday.", "Payment is due in 30 days.", "Orders arrive tomorrow."])(
  "%j in a dated policy is given no day",
  async (sentence) => {
    const claim = (await readNote(`# Terms\n\nDate: 5 March 2024\n\n${sentence}`, "terms.md")).claims.at(-1);
    expect(glossDays(claim)).toBe(sentence);
  },
);

test("the same holds of a chat's plain sentences", async () => {
  const claims = await settleNotes([
    ["chat.txt", chat("The new shelves arrive tomorrow.", ["23/05/2025", "23/05/2025", "27/05/2025"])],
  ]);
  expect(claims.map(({ wording }) => glossDays(wording))).toEqual([
    "The new shelves arrive tomorrow (24 May 2025).",
    "The new shelves arrive tomorrow (28 May 2025).",
  ]);
});

test("a tick in a later week still closes the task", async () => {
  const claims = await settleNotes([
    ["a.md", minutes("- [ ] Bo to order clay by Friday", "5 March 2024")],
    ["b.md", minutes("- [x] Bo to order clay by Friday", "12 March 2024")],
  ]);
  expect(claims.filter(({ kind }) => kind === "action").map(({ progress }) => progress)).toEqual(["done", "done"]);
});

test.each([
  ["marked for filling in", { kind: "fact", text: "The kiln is shut on {tomorrow|+1d}." }, "28 May 2025"],
  ["left as it is", { kind: "fact", text: "The kiln is shut tomorrow." }, "28 May 2025"],
  [
    "left in a value",
    { kind: "attribute", text: "It shuts tomorrow.", predicate: "closing date", value: "tomorrow" },
    "28 May 2025",
  ],
  ["left in a due date", { kind: "action", text: "Shut the kiln.", due: "tomorrow" }, "2025-05-28"],
  ["in a claim that is refused", { kind: "fact", text: "The kiln is shut for 99 days." }, "28 May 2025"],
])("a model's relative date that is %s counts from its own message", async (_how, candidate, day) => {
  const name = "chat.txt";
  const rendered = await renderNote(
    chat("The kiln is shut tomorrow.", ["23/05/2025", "23/05/2025", "27/05/2025"]),
    name,
  );
  const candidates = [1, 2, 3].map((number) => ({ ...candidate, sentences: [number] }));
  const parts = [{ paragraphs: paragraphsOf(rendered), candidates }];
  const [first, again, later] = validate({ source: { name, ...rendered }, parts, byModel: true }).accepted.claims;
  expect([again.id === first.id, later.id === first.id]).toEqual([true, false]);
  expect(later.wording.due ?? glossDays(later.wording)).toContain(day);
});
