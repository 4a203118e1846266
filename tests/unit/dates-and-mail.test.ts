import { expect, test } from "vitest";
import { pinRelativeDates } from "@/lib/claims/relative-dates";
import { readChunks, readNote } from "../support/read-note";

test.each([
  ["We met last Tuesday.", "2024-02-27"],
  ["The audit is next Friday.", "2024-03-15"],
  ["The disk filled three days ago.", "2024-03-02"],
  ["The lease ends in a month.", "2024-04-05"],
  ["The vote is two weeks from now.", "2024-03-19"],
  ["The job failed last night.", "2024-03-04"],
  ["We signed the lease today.", "2024-03-05"],
  ["The report is due today.", "2024-03-05"],
  ["Today the parser is single-threaded.", undefined],
  ["The clinics took 1,240 bookings in four weeks.", undefined],
  ["A clinic can start in two days.", undefined],
  ["Payroll runs on the last Friday of the month.", undefined],
  ["We called `date yesterday` twice.", undefined],
])("on 5 March 2024, %j points at %s", (text, day) => {
  expect(pinRelativeDates(text, "2024-03-05").dates?.[0].day).toBe(day);
});

test("relative dates are shown as days, and other days make other claims", async () => {
  const notes = ["2024-03-05.md", "2024-04-05.md", "notes.md"].map((name) =>
    readNote("# Heron\n\nWe shipped yesterday; review in two weeks.", name),
  );
  const claims = (await Promise.all(notes)).flatMap((note) => note.claims);
  expect(claims[0].text).toBe("We shipped yesterday (4 March 2024); review in two weeks (19 March 2024).");
  expect(claims[2].text).toBe("We shipped yesterday (date unknown); review in two weeks (date unknown).");
  expect(new Set(claims.map(({ id }) => id)).size).toBe(3);
});

function readMail(title: string, date: string, ...turns: [speaker: string, text: string, repeatedFrom?: string][]) {
  const source = { name: `${date}.eml`, title, date, people: turns.map(([speaker]) => speaker) };
  const paragraphs = turns.map(([speaker, text, from], start) => ({
    ...{ start, end: start + 1, headings: [], depth: 0, speaker, written: true },
    ...(from && { quoted: true, repeated: { date: from } }),
    sentences: [{ start, end: start + 1, text, place: { page: 2 } }],
  }));
  const chunks = [paragraphs];
  return readChunks(source, chunks).accepted.claims;
}

test.each(["Release", "Weekly sync"])("a sentence is one claim throughout the thread %j", (title) => {
  const [own] = readMail(title, "2024-03-05", ["Ana", "Ship Monday."]);
  const reply = readMail(
    `AW: Re: ${title}`,
    "2024-03-07",
    ["Cy", "Thanks"],
    ["Bo", "No, Thursday", "2024-03-06"],
    ["Ana", "Ship Monday.", "2024-03-05"],
  );
  expect(reply.map(({ wording }) => wording.speaker)).toEqual(["Bo", "Ana"]);
  expect(reply[1]).toMatchObject({ id: own.id, wording: { repeated: { date: "2024-03-05" }, place: { page: 2 } } });
});

test("a repeated message counts days from its own date", () => {
  const [claim] = readMail("Re: Release", "2024-03-09", ["Ana", "We shipped yesterday.", "2024-03-05"]);
  expect(claim.wording.dates).toEqual([{ words: "yesterday", day: "2024-03-04" }]);
});

test.each(["Hi Bo,", "Thanks, Ana.", "Best regards", "Ana Okoro", "Sounds good.", "Hope you are well."])(
  "%j in a mail claims nothing",
  (text) => expect(readMail("Release", "2024-03-05", ["Ana", text])).toEqual([]),
);
