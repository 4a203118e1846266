import { attribute, child, textOf, type XmlElement } from "../archive/xml";
import { listCells, listLines } from "./list-rows";
import type { Reading } from "./reading";

/** One column of values, or one row where series run across, with the cell that names it. */
export type Values = { readonly name: string; readonly cells: readonly XmlElement[] };

const LOCAL_ADDRESS = /^local-table\.\$?([A-Z]{1,3})\$?(\d+)/;

/** The copy of its data that a chart keeps. Its first row and first column hold the labels. */
export class ChartTable {
  private readonly lines: Values[];
  /** In a spreadsheet, the first cell of each copy notes the range that it came from. */
  private readonly byOrigin: Map<string, Values>;

  constructor(
    table: XmlElement | undefined,
    private readonly isAcross: boolean,
    reading: Reading,
  ) {
    const lines: XmlElement[][] = [];
    for (const row of table ? listLines(table, "row") : []) {
      for (const { xml, start, count } of listCells(row.xml)) {
        // All are charged, since any number of frames can show one chart.
        reading.chargeRepeats(count * row.count * (textOf(xml).length + 1));
        for (let top = row.start; top < row.start + row.count; top++) {
          for (let left = start; left < start + count; left++) {
            const [line, place] = isAcross ? [top, left] : [left, top];
            lines[line] ??= [];
            lines[line][place] = xml;
          }
        }
      }
    }
    this.lines = lines.map((cells) => ({ name: textOf(child(cells[0], "p")), cells: cells.slice(1) }));
    this.byOrigin = new Map(this.lines.flatMap((line) => [[textOf(child(line.cells[0], "g", "desc")), line]]));
  }

  /** The labels are at zero. */
  at(place: number): Values {
    return this.lines[place] ?? { name: "", cells: [] };
  }

  /** The values that an attribute of a series or a domain names. */
  find(owner: XmlElement | undefined, name: string): Values | undefined {
    const address = attribute(owner, name);
    if (!address) return undefined;
    const [, letters, row] = LOCAL_ADDRESS.exec(address) ?? [];
    if (!letters) return this.byOrigin.get(address);
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    return this.at((this.isAcross ? Number(row) : column) - 1);
  }
}
