import { expect, test } from "vitest";
import { wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const ROW = "Task: Migrate; Owner: Bo; Due: 3 June";

test.each([
  ["semicolons", "Task;Owner;Due\r\nMigrate;Bo;3 June\r\n", []],
  ["tabs", "Task\tOwner\tDue\nMigrate\tBo\t3 June", []],
  ["a sep= line", "sep=|\nTask|Owner|Due\nMigrate|Bo|3 June", []],
  ["empty rows and columns", "\n,Task,Owner,Due,\n,,,,\n,Migrate,Bo,3 June,\n\n", []],
  [
    "title rows",
    "Plan, as agreed\nDate:;2024-03-05\n\nTask;Owner;Due\nMigrate;Bo;3 June",
    ["Plan, as agreed", "Date: 2024-03-05"],
  ],
])("a table saved with %s", async (_way, text, titles) => {
  expect(wordingOf(await renderNote(text, "a.csv"))).toEqual([...titles, ROW]);
});

test("a header of two rows names each column", async () => {
  const text = ",Plan,,Actual,\nItem,Q1,Q2,Q1,Q2\nRacks,1,2,3,4";
  expect(wordingOf(await renderNote(text, "a.csv")).at(-1)).toBe(
    "Item: Racks; Plan Q1: 1; Plan Q2: 2; Actual Q1: 3; Actual Q2: 4",
  );
});

test("a second table on a sheet has its own header", async () => {
  const text = "Task,Owner,Due\nMigrate,Bo,3 June\n\nCosts\nItem,Price\nRack,40\n\nPrices exclude tax.";
  expect(wordingOf(await renderNote(text, "a.csv"))).toEqual([
    ROW,
    "Costs",
    "Item: Rack; Price: 40",
    "Prices exclude tax.",
  ]);
});

test.each(["\t", ",", ";"])("a stray quotation mark merges no rows (%j)", async (separator) => {
  const read = async (text: string) => wordingOf(await renderNote(text.replaceAll("|", separator), "a.csv"));
  expect(await read('Part|Remark|Stock\nHose|"as new|7\nTap|worn|8\nPipe|12"|9')).toEqual([
    'Part: Hose; Remark: "as new; Stock: 7',
    "Part: Tap; Remark: worn; Stock: 8",
    'Part: Pipe; Remark: 12"; Stock: 9',
  ]);
  expect(await read('Part|Remark\nHose|"Best" buy\nTap|"worn"\nPipe|"open')).toEqual([
    'Part: Hose; Remark: "Best" buy',
    "Part: Tap; Remark: worn",
    'Part: Pipe; Remark: "open',
  ]);
});

test("a quoted cell keeps its separators, line breaks and quotation marks", async () => {
  const text = 'Name,Address,Age\nIda,"Flat 2, Mill Lane\nHexham, ""North""",41\nJo,"a,b\nc,d",7';
  expect(wordingOf(await renderNote(text, "a.csv"))).toEqual([
    'Name: Ida; Address: Flat 2, Mill Lane Hexham, "North"; Age: 41',
    "Name: Jo; Address: a,b c,d; Age: 7",
  ]);
});

test("a row that an open quotation mark leaves with too many cells is named", async () => {
  expect((await renderNote('Part,Remark\nTap,worn\nHose,"long, green\nPipe,bent', "a.csv")).unread).toEqual([
    expect.stringContaining("Line 3 has a quotation mark"),
  ]);
});

test("a table with too many rows says so", async () => {
  expect(await renderNote("A,B\n".repeat(200_001), "a.csv")).toEqual({
    refusal: "failed",
    reason: expect.stringContaining("200,000 rows"),
  });
});
