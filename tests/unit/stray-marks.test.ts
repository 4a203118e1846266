// Stops, numbers and boxes that stand beside a statement make no statement of their own.
import { expect, test } from "vitest";
import { withoutMarker } from "@/lib/documents/sentences/item-marker";
import { SAVE_LINES } from "../support/files/save-as";
import { readNote } from "../support/read-note";

const read = async (content, name?: string) => (await readNote(content, name)).claims.map(({ text }) => text);

test("the stop after a struck sentence goes with it", async () => {
  expect(await read("~~Dogs are allowed~~.\n\nThe band plays. ~~The choir sings~~! The bar is ~~not~~ open.")).toEqual([
    "The band plays.",
    "The bar is open.",
  ]);
});

test("a ticked answer stays with its question", async () => {
  expect(await read("Is the van insured? ☐ Yes ☑ No")).toEqual(["Is the van insured? ☑ No"]);
});

test("a bold label whose value is struck is no heading", async () => {
  const { nodes } = await readNote("**Fee:** ~~£5~~\n\nThe bar is open.");
  expect(nodes.flatMap(({ content }) => content ?? []).flatMap(({ headings }) => headings)).toEqual([]);
});

test.each([
  ["I", "II."],
  ["A", "B."],
  ["a", "b."],
])("an item of a list of type %s stays with its number", async (type, marker) => {
  const page = `<ol type="${type}" start="2"><li>The doors are locked.</li></ol>`;
  expect(await read(page, "rules.html")).toEqual([`${marker} The doors are locked.`]);
});

test.each([
  ["(a) The fee is £5.", "The fee is £5."],
  ["B. The fee is £5.", "The fee is £5."],
  ["2.1 Deposit: £30", "Deposit: £30"],
  ["J. Okoro leads Kestrel.", "J. Okoro leads Kestrel."],
  ["2.5 GB is the limit.", "2.5 GB is the limit."],
])("the item %s says %s", (item, words) => {
  expect(withoutMarker(item)).toBe(words);
});

test.each(["docx", "rtf", "odt", "html", "pptx"])("%s: a box typed with brackets keeps its state", async (format) => {
  const file = SAVE_LINES[format]([[["[ ] Deposit is paid"]], [["[x] Keys are cut"]]]);
  expect((await readNote(file, `note.${format}`)).claims).toMatchObject([
    { text: "Deposit is paid", value: "open" },
    { text: "Keys are cut", value: "done" },
  ]);
});
