import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assembleDraft } from "@/lib/documents/assemble-draft";
import type { Cell } from "@/lib/documents/readers/tables/cell";
import { writeCells } from "@/lib/documents/readers/tables/write-cells";
import { writeSheet } from "@/lib/documents/readers/tables/write-sheet";
import { wordingOf } from "../support/list-rendered";
import { readNote } from "../support/read-note";

/** Rows part at " / " and cells at "|". "<" and "^" go on with the cell to the left or above; "*" is bold and "#" a header. */
function draw(picture: string): (Cell | undefined)[][] {
  const rows = picture.split(" / ").map((row) => row.split("|").map((cell) => cell.trim()));
  const count = (cells: string[], mark: string): number => [...cells, ""].findIndex((cell) => cell !== mark) + 1;
  return rows.map((row, top) =>
    row.map((text, left) => {
      if (text === "<" || text === "^") return undefined;
      const under = rows.slice(top + 1).map((cells) => cells[left]);
      const spans = { across: count(row.slice(left + 1), "<"), down: count(under, "^") };
      return { text: text.replace(/^[*#]/, ""), isBold: text[0] === "*", isHeader: text[0] === "#", ...spans };
    }),
  );
}

const read = (markdown: string): string[] => wordingOf(assembleDraft("a.md", { parts: [{ markdown }] }));
const WRITERS = {
  "a sheet": (picture: string) => writeSheet({ rows: draw(picture) }),
  "a document": (picture: string) => writeCells(draw(picture).map((row) => row.filter((cell) => cell !== undefined))),
};

const BOATS = "Boat|Skipper|Dues / Wren|Ida|£30 / Puffin|Jo|£45";
const BOAT_ROWS = ["Boat: Wren; Skipper: Ida; Dues: £30", "Boat: Puffin; Skipper: Jo; Dues: £45"];
const YARD_ROW = "Yard: Dunlin; Foreman: Kit; Quote: £900";
const HARVEST = ["Crop: Oats; 2022 Sown: 4; 2022 Cut: 3; 2023 Sown: 6; 2023 Cut: 5"];

describe.each(Object.entries(WRITERS))("a table in %s", (_where, write) => {
  test.each<[string, string, string[]]>([
    [
      "a second table after one empty row",
      `${BOATS} / | / Yard|Foreman|Quote / Dunlin|Kit|£900`,
      [...BOAT_ROWS, YARD_ROW],
    ],
    ["a second header that is marked", `${BOATS} / #Yard|#Foreman|#Quote / Dunlin|Kit|£900`, [...BOAT_ROWS, YARD_ROW]],
    ["a second header in bold", `${BOATS} / *Yard|*Foreman|*Quote / Dunlin|Kit|£900`, [...BOAT_ROWS, YARD_ROW]],
    [
      "a second header with nothing but its words to show for it",
      `${BOATS} / Supplier|Contact|Fee / Dunlin|Kit|£900`,
      [...BOAT_ROWS, "Supplier: Dunlin; Contact: Kit; Fee: £900"],
    ],
    [
      "a second table of words alone",
      "*Boat|*Skipper / Wren|Ida / | / *Yard|*Foreman / Dunlin|Kit",
      ["Boat: Wren; Skipper: Ida", "Yard: Dunlin; Foreman: Kit"],
    ],
    [
      "a second table whose columns are years",
      `${BOATS} / | / Crop|2022|2023 / Oats|4|6`,
      [...BOAT_ROWS, "Crop: Oats; 2022: 4; 2023: 6"],
    ],
    [
      "a second grid with an empty corner",
      "|Mon|Tue / Early|Ida|Jo / | / |Sat|Sun / Early|Kit|Lee",
      ["Early: Mon: Ida; Tue: Jo", "Early: Sat: Kit; Sun: Lee"],
    ],
    [
      "values that no one name could head",
      "Berth|North quay / Notice|30 days / Dues|£120",
      ["Berth: North quay", "Notice: 30 days", "Dues: £120"],
    ],
    [
      "figures below that are none of its own",
      `${BOATS} / | / Float|£20 / Cash|£8`,
      [...BOAT_ROWS, "Float: £20", "Cash: £8"],
    ],
    [
      "empty rows as spacing",
      `${BOATS} / | / Tern|Kit|tbc / Skua|Lee|£10 / | / | / Auk|Mo|£5`,
      [
        ...BOAT_ROWS,
        "Boat: Tern; Skipper: Kit; Dues: tbc",
        "Boat: Skua; Skipper: Lee; Dues: £10",
        "Boat: Auk; Skipper: Mo; Dues: £5",
      ],
    ],
    [
      "an empty row among words",
      "Boat|Skipper / Wren|Ida / | / Puffin|Jo / Tern|Kit",
      ["Boat: Wren; Skipper: Ida", "Boat: Puffin; Skipper: Jo", "Boat: Tern; Skipper: Kit"],
    ],
    [
      "a word among figures",
      "Day|Adults|Children / Mon|4|2 / Tue|shut|shut / Wed|5|1",
      [
        "Day: Mon; Adults: 4; Children: 2",
        "Day: Tue; Adults: shut; Children: shut",
        "Day: Wed; Adults: 5; Children: 1",
      ],
    ],
    ["its header typed again", "Boat|Skipper|Dues / Wren|Ida|£30 / Boat|Skipper|Dues / Puffin|Jo|£45", BOAT_ROWS],
    [
      "another beside it",
      "Boat|Skipper|Dues||Yard|Foreman|Quote / Wren|Ida|£30||Dunlin|Kit|£900 / Puffin|Jo|£45",
      [...BOAT_ROWS, YARD_ROW],
    ],
    ["an empty column as spacing", "Crop|Sown||Cut|Sold / Oats|4||3|2", ["Crop: Oats; Sown: 4; Cut: 3; Sold: 2"]],
    ["a merged header", "Crop|2022|<|2023|< / ^|Sown|Cut|Sown|Cut / Oats|4|3|6|5", HARVEST],
    ["a header of two rows, not merged", "Crop|2022||2023| / |Sown|Cut|Sown|Cut / Oats|4|3|6|5", HARVEST],
    ["upper names typed in each column", "|2022|2022|2023|2023 / Crop|Sown|Cut|Sown|Cut / Oats|4|3|6|5", HARVEST],
    [
      "upper names typed off centre, and a column under none",
      "||2022||2023| / Crop|Sown|Cut|Sown|Cut|Sold / Oats|4|3|6|5|9",
      [`${HARVEST[0]}; Sold: 9`],
    ],
    [
      "a header of three rows",
      "Crop|East|<|<|< / ^|2022|<|2023|< / ^|Sown|Cut|Sown|Cut / Oats|4|3|6|5",
      [HARVEST[0].replaceAll("; ", "; East ")],
    ],
    ["one spanning name", "|Acres|< / Crop|Sown|Cut / Oats|4|3", ["Crop: Oats; Acres Sown: 4; Acres Cut: 3"]],
    ["numbered columns under a spanning name", "Crop|Week|< / ^|1|2 / Oats|4|3", ["Crop: Oats; Week 1: 4; Week 2: 3"]],
    [
      "a spanning header over words",
      "Boat|Crew|< / ^|Helm|Bow / Wren|Ida|Jo",
      ["Boat: Wren; Crew Helm: Ida; Crew Bow: Jo"],
    ],
    [
      "names that wrap over three rows",
      "Crop|Weight|Price / |in|per / ||sack / | / Oats|40|£3",
      ["Crop: Oats; Weight in: 40; Price per sack: £3"],
    ],
    [
      "one period at the edge of its header",
      "Tonnes||Autumn 2023 / |Sown|Cut / Oats|4|3",
      ["Tonnes: Oats; Autumn 2023 Sown: 4; Autumn 2023 Cut: 3"],
    ],
    [
      "a second table of words that only name columns",
      "Member|Shift / Ida|Early / | / Driver|Vehicle / Kit|Trailer",
      ["Member: Ida; Shift: Early", "Driver: Kit; Vehicle: Trailer"],
    ],
    [
      "rows of words and rows of figures",
      "Plan|Day|Season / Dues|£5|£90 / Booking|Email|Phone / Guests|1|5",
      [
        "Plan: Dues; Day: £5; Season: £90",
        "Plan: Booking; Day: Email; Season: Phone",
        "Plan: Guests; Day: 1; Season: 5",
      ],
    ],
    [
      "costs that are named like fields",
      "Outgoing|Spent / Venue|£40 / Equipment|£9",
      ["Outgoing: Venue; Spent: £40", "Outgoing: Equipment; Spent: £9"],
    ],
    ["an owner left empty", "Owner|Job / Ida|Caulk / |Tar", ["Owner: Ida; Job: Caulk", "Job: Tar"]],
    [
      "sums under its last record",
      "Crop|Sacks|Price / Oats|2|£4 / |Carriage|£1 / |Total|£5",
      ["Crop: Oats; Sacks: 2; Price: £4", "Crop: Carriage; Price: £1", "Crop: Total; Price: £5"],
    ],
    ["a total merged over words", `${BOATS} / Total|£75|<`, [...BOAT_ROWS, "Boat: Total; Dues: £75"]],
    ["a row of units", "Crop|Weight|Area / |kg|ha / Oats|40|3", ["Crop: Oats; Weight kg: 40; Area ha: 3"]],
    [
      "a label merged down, and a value merged across",
      "Farm|Crop|Sown|Cut / Low|Oats|4|3 / ^|Rye|lost|<",
      ["Farm: Low; Crop: Oats; Sown: 4; Cut: 3", "Farm: Low; Crop: Rye; Sown: lost; Cut: lost"],
    ],
    [
      "a label typed once for several rows",
      "Farm|Crop|Sown / Low|Oats|4 / |Rye|2 / High|Oats|1 / |Total|7",
      [
        "Farm: Low; Crop: Oats; Sown: 4",
        "Farm: Low; Crop: Rye; Sown: 2",
        "Farm: High; Crop: Oats; Sown: 1",
        "Crop: Total; Sown: 7",
      ],
    ],
    [
      "groups, subtotals and a total",
      "Crop|Sown / Low|< / Oats|4 / Subtotal|4 / High|< / Rye|2 / Subtotal|2 / Total|6",
      [
        ...["Group: Low; Crop: Oats; Sown: 4", "Group: Low; Crop: Subtotal; Sown: 4"],
        ...["Group: High; Crop: Rye; Sown: 2", "Group: High; Crop: Subtotal; Sown: 2", "Crop: Total; Sown: 6"],
      ],
    ],
    [
      "groups in bold, and a total of them all",
      "Crop|Sown / *Low / Oats|4 / | / *High / Rye|2 / *Total|*6",
      ["Group: Low; Crop: Oats; Sown: 4", "Group: High; Crop: Rye; Sown: 2", "Crop: Total; Sown: 6"],
    ],
    [
      "a record that is not filled in",
      "Crop|Sown / Flax / Oats|4 / Rye|2 / Peas",
      ["Crop: Flax", "Crop: Oats; Sown: 4", "Crop: Rye; Sown: 2", "Crop: Peas"],
    ],
    [
      "a band across its middle",
      "Time|Talk / 11:00|Knots / Lunch|< / 14:00|Tides",
      ["Time: 11:00; Talk: Knots", "Lunch", "Time: 14:00; Talk: Tides"],
    ],
    ["a total after an empty row", `${BOATS} / | / Total|<|£75`, [...BOAT_ROWS, "Boat: Total; Dues: £75"]],
    [
      "a title and a note",
      `Moorings|<|< / ${BOATS} / Dues fall in May.|<|<`,
      ["Moorings", ...BOAT_ROWS, "Dues fall in May."],
    ],
    ["keys that end in colons", "Boat:|Wren / Skipper:|Ida", ["Boat: Wren", "Skipper: Ida"]],
    ["keys marked as headers", "#Boat|Wren / #Skipper|Ida", ["Boat: Wren", "Skipper: Ida"]],
    ["plain keys", "Boat|Wren / Dues|£30 / Launch|3 May 2024", ["Boat: Wren", "Dues: £30", "Launch: 3 May 2024"]],
    [
      "two fields on each row",
      "Boat:|Wren|Dues:|£30 / Skipper:|Ida|Berth:|9",
      ["Boat: Wren", "Dues: £30", "Skipper: Ida", "Berth: 9"],
    ],
    ["fields above it", `Club:|Amble / Season:|Summer / | / ${BOATS}`, ["Club: Amble", "Season: Summer", ...BOAT_ROWS]],
    ["no header", "Wren|Ida|£30 / Puffin|Jo|£45", ["Wren: Ida: £30", "Puffin: Jo: £45"]],
    ["figures on two lines of a cell", "Crop|Sown / Oats|12\n500", ["Crop: Oats; Sown: 12 / 500"]],
  ])("with %s", (_what, picture, expected) => {
    expect(read(write(picture))).toEqual(expected);
  });
});

test("a table whose only name is over its values keeps it", () => {
  expect(WRITERS["a document"]("|Sown / Oats|4")).toBe("|  | Sown |\n| --- | --- |\n| Oats | 4 |");
});

test("boxes beside their labels are tasks", () => {
  expect(WRITERS["a document"]("☑|Oars / ☐|Flares")).toBe("- [x] Oars\n- [ ] Flares");
});

test("spans that only a dragged border made put no cell under another name", () => {
  expect(read(WRITERS["a document"]("Boat|<|Skipper|Dues / Wren|Ida|<|£30"))).toEqual([BOAT_ROWS[0]]);
});

test("a merged label still shows when its first row is hidden", () => {
  const rows = draw("Farm|Crop / Low|Oats / ^|Rye");
  expect(read(writeSheet({ rows, isRowHidden: (row) => row === 1 }))).toEqual(["Farm: Low; Crop: Rye"]);
});

test("declared tables are parted where nothing else shows it", () => {
  const rows = draw("Boat|Skipper|Yard|Foreman / Wren|Ida|Dunlin|Kit / Hut|Keeper / North|Lee");
  const at = (top: number, left: number) => ({ top, left, bottom: top + 1, right: left + 1, hasHeader: true });
  expect(read(writeSheet({ rows, tables: [at(0, 0), at(0, 2), at(2, 0)] }))).toEqual([
    "Boat: Wren; Skipper: Ida",
    "Hut: North; Keeper: Lee",
    "Yard: Dunlin; Foreman: Kit",
  ]);
});

test("spans cannot make a small table huge", () => {
  expect(writeCells([[{ text: "Oats", across: 1e9, down: 1e9 }]])).toBe("Oats");
  const rows = Array.from({ length: 2000 }, (_, at) => [{ text: String(at) }]);
  expect(() =>
    writeCells([
      [{ text: "Crop" }, { text: "Sown" }],
      [{ text: "oats ".repeat(5000), down: 2001 }, { text: "1" }],
      ...rows,
    ]),
  ).toThrow("too many merged");
});

test("a record whose own label is struck does not stand under the labels that it shares", () => {
  const rows = draw("Farm|Crop|Sown / Low|Oats|4 / ^|Rye|2");
  rows[2][1] = { text: [{ text: "Rye", struck: true }] };
  expect(read(writeSheet({ rows }))).toEqual(["Farm: Low; Crop: Oats; Sown: 4"]);
});

test.each(Object.entries(WRITERS))("no cell of %s is lost, however the cells lie", (_where, write) => {
  const forms = ["", "", "", "w@", "w@", "*w@", "#w@", "w@:", "£@", "£@", "Total w@", "<", "^"];
  const grids = fc.array(fc.array(fc.constantFrom(...forms), { maxLength: 6 }), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(grids, (grid) => {
      let count = 100;
      const picture = grid.map((row) => row.join("|")).join(" / ");
      const written = write(picture.replaceAll("@", () => String(count++)));
      for (let number = 100; number < count; number++) expect(written).toContain(String(number));
    }),
    { numRuns: 100 * Number(process.env.RUNS ?? 3), seed: Number(process.env.SEED ?? 1) },
  );
});

describe("a table typed in Markdown", () => {
  const typed = (picture: string): string => {
    const [header, ...rows] = picture.split(" / ").map((row) => `|${row}|`);
    return [header, header.replace(/[^|]*\|/g, "-|").slice(1), ...rows].join("\n");
  };

  test.each<[string, string, string[]]>([
    ["a second header", `${BOATS} / **Yard**|**Foreman**|**Quote** / Dunlin|Kit|£900`, [...BOAT_ROWS, YARD_ROW]],
    ["a header of two rows", "Crop|2022| |2023|  /  |Sown|Cut|Sown|Cut / Oats|4|3|6|5", HARVEST],
    ["a field for its header", "Dues|£30 / Skipper|Ida", ["Dues: £30", "Skipper: Ida"]],
  ])("with %s", (_what, picture, expected) => {
    expect(read(typed(picture))).toEqual(expected);
  });

  test("has no task in its total or in its header typed again, and a ticked task is done", async () => {
    const table = typed("Task|Owner|Done / Caulk the hull|Ida|☑ / Task|Owner|Done / Tar the ropes|Jo|☐ / Total|2|1");
    const actions = (await readNote(table)).claims.filter(({ kind }) => kind === "action");
    expect(actions.map(({ text, progress }) => [text, progress])).toEqual([
      ["Caulk the hull", "done"],
      ["Tar the ropes", "open"],
    ]);
  });
});
