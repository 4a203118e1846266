import { expect, test } from "vitest";
import { renderNote } from "../support/read-note";

test.each([
  ["We met on 2 April 2025 in the annex. The boiler is fixed.", "2025-04-02"],
  ["13 January 2025. In the room: Ana Okoro, Bo Lind.", "2025-01-13"],
  ["#ops, 24 April 2025\n\n[09:02] @ana: the van is back", "2025-04-24"],
  ["Export of #general for Thursday, June 12, 2025\n\n09:14 Ana Okoro: hello there", "2025-06-12"],
  ["# Update\n\nFrom Ana Okoro, 30 June 2025\n\nThe van is back.", "2025-06-30"],
  ["# Rules\n\nLast edited 3 February 2025 by Ana Okoro", "2025-02-03"],
  ["# Rules\n\nMill Lane Hall. Adopted 3 February 2025.", "2025-02-03"],
  ["Our chat\n\n[23/04/2025, 10:04] Ana Okoro: the van is back", "2025-04-23"],
  ["03/04/2025, 10:04 - Ana Okoro: the van is back", null],
  ["# Annual meeting\n\nWednesday 10 September 2025, the annex. Twenty came.", "2025-09-10"],
  ["# The Kiln\n\n*Summer issue, July 2024*\n\nThe van is back.", "2024-07-01"],
  ["# The Kiln\n\nJuly 2024\n\nPublished 9 July 2024", "2024-07-09"],
  ["# The Kiln\n\nNews for members | August 2024", "2024-08-01"],
  ["# The Kiln\n\n*News for members. 16 August 2024*", "2024-08-16"],
  ["workshop, 8 sept 24\n\nthe van is back", "2024-09-08"],
  ["# Plan for July 2024\n\nMend the van.", null],
  ["# Van\n\nModel 2024", null],
  ["Heron launches on 1 May 2025.", null],
  ["The next meeting will be held on 1 May 2025.", null],
  ["We last met on 1 May 2025.", null],
  ["1 May 2025 is the day on which the lease ends.", null],
])("%j is dated %s", async (text, date) => {
  expect((await renderNote(text, "notes.md")).date).toBe(date);
});

test.each([
  ["2023-03-07.md", "Minutes 2023-03-07", "2023-03-07"],
  ["2023-03-07.md", "Minutes 2023-03-14", "2024-11-02"],
  ["minutes.md", "Minutes 2023-03-07", "2024-11-02"],
])("%s, titled %j and last edited on 2 November 2024, is dated %s", async (name, title, date) => {
  const text = `---\ntitle: ${title}\ndate: 2024-11-02T10:00:00Z\n---\n\n# ${title}\n\nThe boiler is fixed.`;
  expect((await renderNote(text, name)).date).toBe(date);
});

test("a source that is dated by its month alone says so", async () => {
  expect((await renderNote("# The Kiln\n\nJuly 2024", "kiln.md")).warnings).toEqual([
    expect.stringContaining("no day"),
  ]);
  expect((await renderNote("# The Kiln\n\nJuly 2024", "2024-07-09.md")).warnings).toEqual([]);
});

test.each([
  ["chat-may.txt", "2025-05-06"],
  ["Jun chat.txt", "2025-06-05"],
  ["may-to-june.txt", null],
])("a chat of 06/05/2025 in %s is dated %s", async (name, date) => {
  expect((await renderNote("06/05/2025, 10:04 - Ana Okoro: the van is back", name)).date).toBe(date);
});

const ADDRESS = "Mill Lane Hall\n\n4 Mill Lane\n\nLeeds\n\nMs Ana Okoro\n\n9 Bridge Street\n\nYork\n\n";

test.each([
  "Date of birth: 2 May 1979\n\nDue date: 1 June 2025\n\nReport date: 9 April 2025",
  "Date of birth: 2 May 1979 Expiry date: 1 June 2027 Date of issue: 9 April 2025",
  "Ref: 4471 · Date: 9 April 2025",
  "| Item | Value |\n| --- | --- |\n| Date of last meeting | 2 March 2025 |\n| Date of meeting | 9 April 2025 |",
  "Date of meeting\n\nWednesday 9 April 2025",
  "Issued on Wednesday, 9 April 2025",
  "Date: ~~2 April 2025~~ 9 April 2025",
  "# Board, ~~2 April 2025~~ 9 April 2025",
  "Geburtsdatum: 2. Mai 1979\n\nRechnungsdatum: 9. April 2025",
  "# Due diligence, 9 April 2025",
  "# Data team 9 April 2025",
  "Mødedato: 9. april 2025",
  "Fecha de emisión: 9 de abril de 2025",
  "Data: 9 kwietnia 2025",
  "Päivämäärä: 9. huhtikuuta 2025",
  "Дата: 9 апреля 2025 г.",
  "Dátum: 2025. április 9.",
  "Tarih: 9 Nisan 2025",
  "作成日：2025年4月9日",
  `${ADDRESS}Bergen, 9 April 2025\n\nThe hall is yours from 1 June 2025.`,
  `${ADDRESS}Frankfurt am Main, den 9. April 2025`,
  `${ADDRESS}9 April 2025\n\nDear Ana`,
  "Fait à Lyon, le 9 avril 2025",
])("the dateline of %j is found", async (text) => {
  expect((await renderNote(text)).date).toBe("2025-04-09");
});

test.each([
  "Born 2 May 1979",
  "Valid until 1 June 2027",
  "# Payment due 1 June 2025",
  "Ana Okoro\n\nDate of birth\n\n2 May 1979",
  "Launch date 1 June 2025",
  "Date of next meeting: 1 June 2025",
  "Fälligkeitsdatum: 1. Juni 2025",
  "~~Date: 2 April 2025~~",
  "Updated the plan for 1 May 2025 and sent it round.",
  "Phone 15 Pro 2023",
  `${ADDRESS}Leeds, 1 June 2025\n\nYork, 8 June 2025`,
])("%j gives the text no date", async (text) => {
  expect((await renderNote(text)).date).toBeNull();
});

test.each([
  ["3 listopada 2025", "2025-11-03"],
  ["3. listopada 2025.", "2025-10-03"],
])("a month that two languages share is told by the day's dot: %s", async (written, date) => {
  expect((await renderNote(`Datum: ${written}`)).date).toBe(date);
});

test.each([
  ["2025/board-02-11.md", "2025-02-11"],
  ["minutes/2025/11 February.md", "2025-02-11"],
  ["2025-02/11.md", "2025-02-11"],
  ["2025/release-1-2.md", null],
  ["notes/board-02-11.md", null],
])("%s is dated %s", async (name, date) => {
  expect((await renderNote("The boiler is fixed.", name)).date).toBe(date);
});
