import { expect, test } from "vitest";
import { makeIcs } from "../support/files/ics";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const read = (entries: string[][], head?: string[]) => renderNote(makeIcs(entries, head), "a.ics");
const KILN = ["SUMMARY:Kiln opening", "DTSTART;TZID=Europe/Oslo:20250612T100000"];
const OUTLOOK_ZONE =
  `BEGIN:VTIMEZONE TZID:Pacific BEGIN:STANDARD DTSTART:16010101T020000 TZOFFSETFROM:-0700 TZOFFSETTO:-0800
  RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11 END:STANDARD BEGIN:DAYLIGHT DTSTART:16010101T020000 TZOFFSETFROM:-0800
  TZOFFSETTO:-0700 RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3 END:DAYLIGHT END:VTIMEZONE`.split(/\s+/);

test("an event has its time, place, people and description, and is dated by its last change", async () => {
  const rendered = await read([
    [
      ...KILN,
      "DURATION:PT90M",
      "LAST-MODIFIED:20250220T080000Z",
      "LOCATION:Mill Lane\\, Leeds",
      'ORGANIZER;CN="Okoro, Ana":mailto:ana@example.test',
      "ATTENDEE;CN=Bo Lind;PARTSTAT=ACCEPTED:mailto:bo@example.test",
      "ATTENDEE;PARTSTAT=DECLINED:mailto:cy@example.test",
      "DESCRIPTION:Bring glo\r\n ves.\\n\\nEntry is free.",
      "BEGIN:VALARM",
      "DESCRIPTION:Reminder",
      "END:VALARM",
    ],
  ]);
  expect(rendered).toMatchObject({ title: "Kiln opening", author: "Ana Okoro", date: "2025-02-20", unread: [] });
  expect(wordingOf(rendered)).toEqual([
    "Start: 12 June 2025 at 10:00",
    "End: 12 June 2025 at 11:30",
    "Time zone: Europe/Oslo",
    "Location: Mill Lane, Leeds",
    "Organiser: Ana Okoro",
    "Accepted: Bo Lind",
    "Declined: cy@example.test",
    "Bring gloves.",
    "Entry is free.",
  ]);
  expect(paragraphsOf(rendered)[0]).toMatchObject({ headings: ["Kiln opening"], said: { day: "2025-02-20" } });
});

test.each([
  [["DTSTART;VALUE=DATE:20250612", "DTEND;VALUE=DATE:20250613"], [], ["Start: 12 June 2025", "Time: All day"]],
  [["DTSTART:20250612", "DTEND:20250615"], [], ["Start: 12 June 2025", "End: 14 June 2025"]],
  [["DTSTART:20250612T233000"], [], ["Start: 12 June 2025 at 23:30"]],
  [["DTSTART:20250612T233000Z"], [], ["Start: 12 June 2025 at 23:30", "Time zone: UTC"]],
  [
    ["DTSTART:20250612T233000Z"],
    ["X-WR-TIMEZONE:Europe/Oslo"],
    ["Start: 13 June 2025 at 01:30", "Time zone: Europe/Oslo"],
  ],
  [
    ["DTSTART;TZID=Europe/Oslo:20250330T010000", "DURATION:PT2H"],
    [],
    ["Start: 30 March 2025 at 01:00", "End: 30 March 2025 at 04:00", "Time zone: Europe/Oslo"],
  ],
])("%j in a calendar with %j reads as people see it", async (lines, head, shown) => {
  expect(wordingOf(await read([["SUMMARY:Kiln opening", ...lines]], head))).toEqual(shown);
});

test.each([
  ["FREQ=WEEKLY", "Every week on Thursday"],
  ["FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH;COUNT=6", "Every 2 weeks on Monday and Thursday, 6 times"],
  ["FREQ=MONTHLY;BYDAY=-1FR", "Every month on the last Friday"],
  ["FREQ=MONTHLY;BYDAY=SA,SU;BYSETPOS=1", "Every month on the 1st Saturday or Sunday"],
  ["FREQ=YEARLY;BYMONTH=6;BYMONTHDAY=12", "Every year on the 12th day in June"],
  ["FREQ=DAILY;UNTIL=20250701T010000Z", "Every day, until 30 June 2025"],
])("%s is said in words", async (rule, words) => {
  const event = ["SUMMARY:Firing", "DTSTART;TZID=Pacific:20250612T180000", `RRULE:${rule}`];
  expect(wordingOf(await read([event], OUTLOOK_ZONE))).toContain(`Repeats: ${words}`);
});

test("a series names the days that it skips, and a moved occurrence has its own time", async () => {
  const { text } = await read([
    ["UID:a", ...KILN, "RRULE:FREQ=WEEKLY", "EXDATE:20250619T080000Z"],
    ["UID:a", "RECURRENCE-ID;TZID=Europe/Oslo:20250626T100000", "DTSTART;TZID=Europe/Oslo:20250627T140000"],
  ]);
  expect(text).toContain("Every week on Thursday, except on 19 June 2025, 26 June 2025");
  expect(text).toMatch(/Start: 27 June 2025 at 14:00.*Instead of: 26 June 2025/s);
});

test.each([
  ["by its status", ["STATUS:CANCELLED"], []],
  ["by its organiser's notice", [], ["METHOD:CANCEL"]],
])("an event that is cancelled %s is struck throughout", async (_way, lines, head) => {
  const rendered = await read([[...KILN, "DESCRIPTION:Entry is £5.", ...lines]], head);
  expect(rendered.text).toMatch(/~~Kiln opening~~.*~~Start: 12 June 2025 at 10:00~~.*~~Entry is £5.~~/s);
  const unstruck = paragraphsOf(rendered).filter(({ struck }) => !struck);
  expect(unstruck).toMatchObject([{ sentences: [{ text: "Start: cancelled" }] }]);
});

test("a guest's reply gives their answer, and not the time that it repeats", async () => {
  const reply = [
    "SUMMARY:Accepted: Kiln opening",
    KILN[1],
    "ATTENDEE;CN=Bo Lind;PARTSTAT=ACCEPTED:mailto:bo@example.test",
  ];
  const rendered = await read([reply], ["METHOD:REPLY"]);
  expect([rendered.title, wordingOf(rendered)]).toEqual(["Kiln opening", ["Accepted: Bo Lind"]]);
  expect(rendered.text).toContain("12 June 2025");
});

test("how to join a Teams call is shown and not said", async () => {
  const rule = "_".repeat(80);
  const rendered = await read([
    [...KILN, `DESCRIPTION:Bring gloves.\\n${rule}\\nMicrosoft Teams\\nPasscode: x7\\n${rule}`],
  ]);
  expect([rendered.text.includes("x7"), wordingOf(rendered).at(-1)]).toEqual([true, "Bring gloves."]);
});

test("private entries are left out and named, with the changed occurrences of a private series", async () => {
  const rendered = await read([
    KILN,
    ["UID:b", "SUMMARY:Physio", "CLASS:PRIVATE", "DTSTART:20250601T090000", "RRULE:FREQ=DAILY"],
    ["UID:b", "SUMMARY:Physio", "RECURRENCE-ID:20250602T090000", "DTSTART:20250602T100000"],
  ]);
  expect(JSON.stringify(rendered)).not.toContain("Physio");
  expect(rendered.unread).toEqual(["2 private entries were left out."]);
});

test("to-dos are tasks, and those that are done are ticked", async () => {
  const { text } = await read([
    ["VTODO", "SUMMARY:Order clay", "DUE;VALUE=DATE:20250601"],
    ["VTODO", "SUMMARY:Book the hall", "STATUS:COMPLETED"],
    ["VTODO", "SUMMARY:Print posters", "COMPLETED:20250301T100000Z"],
  ]);
  expect(text).toMatch(/\[ \] Order clay, due 1 June 2025.*\[x\] Book the hall.*\[x\] Print posters/s);
});

test("of two versions of an event in one file, only the later is read", async () => {
  const { text } = await read([
    ["UID:a", "SEQUENCE:10", "SUMMARY:Kiln opening", "DTSTART:20250619T100000"],
    ["UID:a", "SEQUENCE:9", ...KILN],
  ]);
  expect([text.includes("19 June"), text.includes("12 June")]).toEqual([true, false]);
});

test.each([
  "DESCRIPTION:Entry is <s>£5</s> £7.<br>Bring gloves.",
  "X-ALT-DESC;FMTTYPE=text/html:<p>Entry is <s>&pound\\;5</s> £7.</p>",
])("a description in HTML is read as such: %s", async (line) => {
  expect((await read([[...KILN, line]])).text).toContain("Entry is ~~£5~~ £7.");
});

test("a damaged line or date is named, and the rest is read", async () => {
  const rendered = await read([
    [...KILN, "no colon here"],
    ["SUMMARY:Glazing", "DTSTART:2025xx12"],
  ]);
  expect(rendered.text).toContain("12 June 2025");
  expect(rendered.unread).toEqual(["1 entry with a damaged date was left out.", "1 damaged line was left out."]);
  expect((await renderNote("Just a note.", "a.ics")).reason).toContain("not a calendar");
});
