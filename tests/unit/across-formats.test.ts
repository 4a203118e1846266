// Each kind of misreading, in every format that can have it. A format's own tests have its other ways of saying the same.
import { describe, expect, test } from "vitest";
import { SAVE_LINES, SAVE_LIST, SAVE_TABLE } from "../support/files/save-as";
import { readNote } from "../support/read-note";

const textsOf = ({ claims }) => claims.map(({ text }) => text);

describe.each(Object.entries(SAVE_LINES))("%s", (format, save) => {
  const read = (...lines) => readNote(save(lines), `note.${format}`);

  test("struck text is kept as struck, and never stands", async () => {
    const note = await read(
      [["The Kestrel budget is "], ["$450", "struck"], [" $520."]],
      [["Kestrel launches on 2 May 2025.", "struck"]],
    );
    expect(note.text).toMatch(/~~\$450~~ \$520\.\s+~~Kestrel launches on 2 May 2025\.~~/);
    expect(note.claims).toMatchObject([{ text: "The Kestrel budget is $520.", value: "$520" }]);
  });

  test("raised and lowered digits stay apart from a number", async () => {
    const note = await read(
      [["The Kestrel fee is $250"], ["1", "raised"], [" a month."]],
      [["The tank holds 10"], ["6", "raised"], [" litres of CO"], ["2", "lowered"], [" today."]],
    );
    expect(textsOf(note)).toEqual(["The Kestrel fee is $250¹ a month.", "The tank holds 10⁶ litres of CO₂ today."]);
    expect(note.claims[0].value).toBe("$250 a month");
  });

  test("hidden text is left out, and named without being quoted", async () => {
    const note = await read([["The shed is open."]], [["The code is 4417.", "hidden"]], [["The gate is shut."]]);
    expect(textsOf(note)).toEqual(["The shed is open.", "The gate is shut."]);
    expect([...note.unread, ...note.warnings].join()).toMatch(/left out/);
    expect(JSON.stringify(note)).not.toContain("4417");
  });

  test("a box keeps its state, and an empty one asserts nothing", async () => {
    const { claims } = await read([["☐ Deposit is paid"]], [["☑ Keys are cut"]]);
    const stated = claims.filter(({ value }) => value !== "open");
    expect(stated.map(({ text, value }) => (value === "done" ? `☑ ${text}` : text))).toEqual(["☑ Keys are cut"]);
  });

  test("a German sentence stays whole", async () => {
    const sentence = "Der Umzug ist am 12. Juni und kostet ca. 300 Euro.";
    expect(textsOf(await read([[sentence]]))).toEqual([sentence]);
  });
});

test.each(Object.entries(SAVE_LIST))("%s: a list keeps its numbers", async (format, save) => {
  const { claims } = await readNote(save(["Boats are insured.", "Keys go back in May."], 7), `rules.${format}`);
  expect(claims.map(({ text, passage }) => [passage.lines[0].number, text])).toEqual([
    [7, "Boats are insured."],
    [8, "Keys go back in May."],
  ]);
});

test.each(Object.entries(SAVE_TABLE))(
  "%s: a figure keeps both rows of its header, in a total too",
  async (format, save) => {
    const grid = [
      ["Shop", "2024", null, "2025", null],
      ["", "Budget", "Actual", "Budget", "Actual"],
      ["Leith", "100", "90", "120", "125"],
      ["Oban", "40", "45", "50", "55"],
      ["Total", "140", "135", "170", "180"],
    ];
    expect(textsOf(await readNote(save(grid), `sales.${format}`))).toEqual([
      "Shop: Leith; 2024 Budget: 100; 2024 Actual: 90; 2025 Budget: 120; 2025 Actual: 125",
      "Shop: Oban; 2024 Budget: 40; 2024 Actual: 45; 2025 Budget: 50; 2025 Actual: 55",
      "Shop: Total; 2024 Budget: 140; 2024 Actual: 135; 2025 Budget: 170; 2025 Actual: 180",
    ]);
  },
);
