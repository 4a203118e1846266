import { expect, test } from "vitest";
import { findSubjectName } from "@/lib/claims/subject-names";
import { readNote } from "../support/read-note";

const read = async (text: string) => (await readNote(text, "2024-03-05.md")).claims;

test.each([
  ["Heron is a booking system.", { kind: "concept", subject: "Heron" }],
  ["Ana Okoro leads Heron.", { kind: "relation", subject: "Heron", predicate: "lead", value: "Ana Okoro" }],
  ["Billing is owned by Bo Lind.", { subject: "Billing", predicate: "owner", value: "Bo Lind" }],
  ["Bo Lind owns the launch day runbook.", { subject: "Launch day runbook", predicate: "owner" }],
  ["Tickets cost £12 for students.", { subject: "Tickets", predicate: "price for students", value: "£12" }],
  ["Heron depends on Tillpoint for payments.", { subject: "Heron", predicate: "depends on", value: "Tillpoint" }],
  ["Action: Priya to book the hall. Status: Complete", { kind: "action", value: "done" }],
  ["Heron runs in Oslo.", { kind: "relation", subject: "Heron", predicate: "runs in", value: "Oslo" }],
  ["Heron launches on 1 May.", { kind: "event", subject: "Heron", predicate: "launch date", value: "1 May" }],
  ["The Heron launch moves to 12 June.", { subject: "Heron", predicate: "launch date", value: "12 June" }],
  ["The Heron launch was postponed from 1 May to 12 June.", { predicate: "launch date", value: "12 June" }],
  ["Log retention is 30 days.", { kind: "attribute", subject: "Log", predicate: "retention", value: "30 days" }],
  ["## Sync\n\n## Wren\n\nThe budget is 40k.", { subject: "Wren", predicate: "budget", value: "40k" }],
  ["We decided to use Go because the team knows it.", { kind: "decision", rationale: "the team knows it" }],
  [
    "Decision: drop the old API. Rationale: nobody calls it.",
    { kind: "decision", text: "Drop the old API.", rationale: "nobody calls it" },
  ],
  ["We agreed to use Postgres instead of Kafka.", { kind: "decision", replaces: "Kafka" }],
  ["Bo Lind will write the plan by Friday.", { kind: "action", owner: "Bo Lind", due: "2024-03-08", value: "open" }],
  ["- [x] Priya to book the hall", { kind: "action", owner: "Priya", value: "done" }],
  ["TODO: renew the certificate (Bo)", { kind: "action", owner: "Bo" }],
  [
    "| Task | Owner | Due |\n|-|-|-|\n| Migrate | Bo | 3 June |",
    { kind: "action", text: "Migrate", owner: "Bo", due: "2024-06-03" },
  ],
  ["Der Plan ist seit Montag fertig.", { kind: "fact" }],
  ["Steps:\n\n1. Pack\n2. Drive\n3. Unpack", { kind: "list", ordered: true, items: ["Pack", "Drive", "Unpack"] }],
  ["The parser is slow. It reads each file twice.", { text: "The parser is slow. It reads each file twice." }],
])("%j", async (text, expected) => {
  expect(await read(text)).toEqual([expect.objectContaining(expected)]);
});

test.each([
  "Should we use Kafka?",
  "Maybe Heron launches on 1 May.",
  "It is faster that way.",
  "No updates this week.",
  "~~Heron launches on 1 May.~~",
  "```\nHeron launches on 1 May.\n```",
  "Ana: Cy might like Kafka, but Cy isn't here.\nBo: Let's not decide today.",
])("%j claims nothing", async (text) => {
  expect(await read(text)).toEqual([]);
});

test.each([
  "We have not decided to use Kafka.",
  "Postgres will hold the queue.",
  "Heron does not launch on 1 May.",
  "The vendor claimed that log retention is 90 days; that is wrong.",
])("%j is a plain fact that competes with nothing", async (text) => {
  expect(await read(text)).toEqual([expect.objectContaining({ kind: "fact", text, predicate: undefined })]);
});

test("a first name means the one attendee who has it, and is not guessed between two", async () => {
  const ownerAmong = async (names: string) =>
    (await read(`Attendees: ${names}\n\n- [ ] Ana to write the plan`)).at(-1).owner;
  expect(await ownerAmong("Ana Okoro, Bo Lind")).toBe("Ana Okoro");
  expect(await ownerAmong("Ana Okoro, Ana Lind")).toBe("Ana");
});

test("a speaker's promise is their action, and their remark keeps their name", async () => {
  expect(await read("Ana: I'll draft the migration plan.\nBo: The old cluster is out of disk.")).toMatchObject([
    { kind: "action", owner: "Ana", text: "Ana will draft the migration plan." },
    { kind: "fact", speaker: "Bo" },
  ]);
});

test("two spellings of one value are one claim", async () => {
  const [[a], [b], [c]] = await Promise.all(
    ["on 1 May", "on May 1, 2024", "on 2 May"].map((when) => read(`Heron launches ${when}.`)),
  );
  expect(a.id).toBe(b.id);
  expect(a.id).not.toBe(c.id);
});

test.each([
  ["Agenda", null],
  ["Action items", null],
  ["Open bugs in billing", null],
  ["Weekly sync #41", null],
  ["What went wrong?", null],
  ["3. Billing update (Ana)", "Billing"],
  ["2024-03-05: Search design review", "Search"],
  ['"Retry `send()` on time-out" api#12', "Retry `send()` on time-out"],
  ["C#", "C#"],
])("the heading %j names %j", (heading, subject) => {
  expect(findSubjectName(heading)).toBe(subject);
});
