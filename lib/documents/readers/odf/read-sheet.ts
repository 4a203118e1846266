import { wordsIn } from "../../markdown/rich";
import { attribute, child, childElements, isTrue, nameOf } from "../archive/xml";
import { describeHidden } from "../describe-hidden";
import { LIMITS } from "../limits";
import type { Cell } from "../tables/cell";
import { checkGridSize } from "../tables/write-sheet";
import type { NamedSheet } from "../tables/write-sheets";
import type { Flow } from "../write-flow";
import { Conditions } from "./conditions";
import { type FindIcon, readIcons } from "./icons";
import { countIn, countUpTo, isCovered, type Line, type Stretch } from "./list-rows";
import { type CellStyle, hidesValue, readCell, readCellStyle } from "./read-cell";
import { drawAlone, isDrawing, leaveOut } from "./read-drawing";
import type { Reading } from "./reading";
import type { StoredSheet } from "./stored-sheet";
import type { Style } from "./styles";

/** Enough empty rows to part two tables. More say nothing more. */
const LONGEST_GAP = 3;

const sizeOf = ({ text }: Cell): number => wordsIn(text).length + 1;

/** Reads one sheet that is not hidden, with all that lies over its cells. */
export class SheetReader {
  private readonly conditions: Conditions;
  private readonly findIcon: FindIcon;
  private readonly cellStyles = new Map<string, CellStyle>();
  private hiddenCells = 0;
  private lacksResults = false;

  constructor(
    private readonly sheet: StoredSheet,
    private readonly reading: Reading,
  ) {
    this.conditions = new Conditions(sheet, reading.document.styles);
    this.findIcon = readIcons(sheet);
  }

  read(): NamedSheet {
    const { sheet, reading } = this;
    const drawn = [reading.readBlocks(child(sheet.xml, "shapes"))];
    const kept: { start: number; isHidden: boolean; cells: Cell[] }[] = [];
    let filled = 0;
    for (const row of sheet.rows) {
      const cells: Cell[] = [];
      for (const stored of sheet.cellsOf(row)) this.addCells(stored, row, cells);
      drawn.push(this.listDrawn(row));
      const count = cells.length > 0 ? row.count : Math.min(row.count, LONGEST_GAP);
      if (cells.length > 0) filled += count;
      checkGridSize(filled, 0);
      if (count > 1) reading.chargeRepeats((count - 1) * cells.reduce((sum, cell) => sum + sizeOf(cell), 0));
      for (let at = 0; at < count; at++) kept.push({ start: row.start + at, isHidden: row.isHidden, cells });
    }
    reading.omissions.addDescribed(this.describeUnread());
    return {
      name: sheet.name,
      // A merged cell reaches over fewer rows, now that long gaps are short.
      rows: kept.map(({ start, cells }, at) =>
        cells.map((cell) => (cell.down ? { ...cell, down: countUpTo(kept, start + cell.down - 1) - at } : cell)),
      ),
      isRowHidden: (at) => kept[at]?.isHidden ?? false,
      isColumnHidden: (at) => sheet.isColumnHidden(at),
      drawn: drawn.flat(),
    };
  }

  /** Puts each copy of a stored cell at its column. They are alike in the file, but each takes its column's style. */
  private addCells(stored: Stretch, row: Line, cells: Cell[]): void {
    const { xml, start, count } = stored;
    const isBare = xml.children.length === 0 && attribute(xml, "value-type") === undefined;
    if (isBare && attribute(xml, "formula")) this.lacksResults = true;
    if (isBare || isCovered(stored)) return;
    const [across, down] = [countIn(xml, "number-columns-spanned"), countIn(xml, "number-rows-spanned")];
    for (let column = start; column < start + count; column++) {
      const cell = readCell(
        xml,
        this.styleAt(stored, row, column),
        this.findIcon(xml, row.start, column),
        this.reading,
      );
      if (!cell && !hidesValue(xml)) return;
      checkGridSize(0, column + 1);
      if (column > start) this.reading.chargeRepeats(cell ? sizeOf(cell) : 1);
      if (cell) cells[column] = across * down > 1 ? { ...cell, across: Math.min(across, LIMITS.columns), down } : cell;
      else if (!row.isHidden && !this.sheet.isColumnHidden(column)) this.hiddenCells += row.count;
    }
  }

  private styleAt({ xml }: Stretch, row: Line, column: number): CellStyle {
    const name = this.sheet.styleNameAt(xml, row, column);
    const own = this.reading.document.styles.get("table-cell", name);
    const applied = this.conditions.findApplied(own, row.start, column);
    const key = `${name}\n${applied?.name}`;
    const isProtected = isTrue(attribute(this.sheet.xml, "protected"));
    const style = this.cellStyles.get(key) ?? readCellStyle(overlay(own, applied), isProtected, this.reading);
    this.cellStyles.set(key, style);
    return style;
  }

  /** The charts, pictures and text boxes that are anchored in a row. One in a hidden cell is hidden with it. */
  private listDrawn(row: Line): Flow[] {
    return this.sheet.cellsOf(row).flatMap(({ xml, start }) =>
      childElements(xml)
        .flatMap((shape) => (nameOf(shape) === "a" ? childElements(shape) : [shape]))
        .filter((shape) => isDrawing(shape) && nameOf(shape) !== "control")
        .flatMap((shape) => {
          if (!row.isHidden && !this.sheet.isColumnHidden(start)) return drawAlone(shape, this.reading);
          leaveOut(shape, this.reading);
          return [];
        }),
    );
  }

  private describeUnread(): string[] {
    const where = `in sheet “${this.sheet.name}”`;
    const unknown = `A conditional format ${where} could not be worked out. Cells that it strikes through are read as plain text.`;
    return [
      ...(this.lacksResults ? [`Formulas ${where} were not read: the file holds no results for them.`] : []),
      ...(this.conditions.hasUnknown ? [unknown] : []),
      ...describeHidden(this.hiddenCells, "cell", where),
    ];
  }
}

/** A conditional style changes only what it sets itself, and not what all styles inherit. */
function overlay(own: Style, applied: Style | undefined): Style {
  if (!applied) return own;
  const chain = [...applied.chain.filter((style) => !own.chain.includes(style)), ...own.chain];
  return { ...own, chain, look: { ...own.look, struck: applied.look.struck || own.look.struck } };
}
