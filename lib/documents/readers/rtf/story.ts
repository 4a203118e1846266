import { unique } from "@/lib/base/collections";
import { isBlank } from "../../markdown/rich";
import { LIMITS } from "../limits";
import { countItem, type List } from "../word/count-item";
import type { NoteMark } from "../word/notes";
import { toBlocks, type WordBlock } from "../word/to-block";
import { toTable, type WordCell } from "../word/to-table";
import type { Layout } from "./formatting";
import type { Word } from "./parse-rtf";

/** A row's cells are described apart from their text, before or after it. `right` is where a cell ends. */
type CellShape = { right?: number; mergedInto?: WordCell["mergedInto"] };
type RowShape = { isHeader?: boolean; readonly cells: CellShape[]; next: CellShape };
type Row = { readonly shape: RowShape; readonly cells: WordBlock[][] };

/** A table that is being read, with its open row's cells and its open cell's blocks. */
type Table = { readonly rows: Row[]; readonly cells: WordBlock[][]; readonly blocks: WordBlock[] };

/** In twentieths of a point. Edges that are nearer than this are one. */
const SAME_EDGE = 30;

/** Gathers the text of the body, a note or a text box into paragraphs and tables, which RTF marks only by their ends. */
export class Story {
  /** The open paragraph's number or bullet, where the file spells it out. */
  marker: string | undefined;
  /** Text boxes, which are read after their paragraph. */
  private floating: WordBlock[][] = [];
  private runs: NoteMark[] = [];
  private isEmpty = true;
  private readonly blocks: WordBlock[] = [];
  /** The outermost first. */
  private readonly tables: Table[] = [];
  /** The next row's shape, for the outermost table and for one inside it. */
  private readonly shapes = { outer: newShape(), inner: newShape() };

  constructor(private readonly lists: ReadonlyMap<number | undefined, List>) {}

  addRun(run: NoteMark): void {
    this.runs.push(run);
    this.isEmpty &&= isBlank([run]);
  }

  addTextBox(blocks: WordBlock[]): void {
    this.floating.push(blocks);
    this.isEmpty = false;
  }

  endParagraph({ style, outline, list: id, level = 0, depth = 0 }: Layout): void {
    const list = id === undefined ? undefined : this.lists.get(id);
    const counted = list && countItem(list, level);
    // Word's second bullet is a letter.
    const marker = this.marker?.trim().replace(/^o$/, "•") || counted;
    // Some programs do not say that a cell's later paragraphs are in the table.
    this.enter(depth || (this.tables[0]?.cells.length ? 1 : 0));
    this.add([toBlocks({ runs: this.runs, style: style?.name, outline, marker, level }), ...this.floating]);
    this.dropParagraph();
  }

  dropParagraph(): void {
    [this.runs, this.floating, this.marker, this.isEmpty] = [[], [], undefined, true];
  }

  get isParagraphEmpty(): boolean {
    return this.isEmpty;
  }

  endCell(layout: Layout, depth: number): void {
    this.endParagraph({ ...layout, depth });
    const table = this.tables[depth - 1];
    table?.cells.push(table.blocks.splice(0));
  }

  endRow(isNested: boolean): void {
    if (!isNested) this.enter(1);
    const table = this.tables.at(-1);
    const shape = this.shapes[isNested ? "inner" : "outer"];
    // LibreOffice ends some rows with empty cells that the row does not have.
    const isReal = (blocks: WordBlock[], at: number): boolean =>
      blocks.length > 0 || at < shape.cells.length || shape.cells.length === 0;
    table?.rows.push({ shape, cells: table.cells.splice(0).filter(isReal) });
  }

  /** Takes a control word that may describe a row. */
  shapeRow({ word, param }: Word, isNested: boolean): void {
    const which = isNested ? "inner" : "outer";
    const shape = this.shapes[which];
    if (word === "trowd") this.shapes[which] = newShape();
    else if (word === "trhdr") shape.isHeader = true;
    else if (word === "clmrg") shape.next.mergedInto = "left";
    else if (word === "clvmrg") shape.next.mergedInto ??= "above";
    else if (word === "cellx") {
      shape.cells.push({ ...shape.next, right: param });
      shape.next = {};
    }
  }

  finish(layout: Layout): WordBlock[] {
    if (!this.isParagraphEmpty) this.endParagraph(layout);
    this.enter(0);
    return this.blocks;
  }

  /** Opens or closes tables until that many are open. */
  private enter(depth: number): void {
    while (this.tables.length < depth) this.tables.push({ rows: [], cells: [], blocks: [] });
    while (this.tables.length > depth) {
      const { rows, cells, blocks } = this.tables.pop() as Table;
      // The file may end, or go on, in the middle of a row.
      this.add([toTable(toCells(rows)), ...cells, blocks]);
    }
  }

  private add(blocks: readonly WordBlock[][]): void {
    const open = this.tables.at(-1)?.blocks ?? this.blocks;
    for (const block of blocks.flat()) open.push(block);
  }
}

function newShape(): RowShape {
  return { cells: [], next: {} };
}

/** A cell spans the columns whose edges lie within it. */
function toCells(rows: readonly Row[]): WordCell[][] {
  const edges = unique(rows.flatMap(({ shape, cells }) => cells.flatMap((_, at) => shape.cells[at]?.right ?? [])));
  const columnAt = new Map<number | undefined, number>();
  let columns = 0;
  for (const [at, edge] of edges.sort((a, b) => a - b).entries()) {
    if (edge - (edges[at - 1] ?? -Infinity) > SAME_EDGE) columns++;
    columnAt.set(edge, columns);
  }
  return rows.map(({ shape, cells }) =>
    cells.map((blocks, at) => {
      const [from = 0, to = 0] = [at - 1, at].map((place) => columnAt.get(shape.cells[place]?.right));
      const across = columns > LIMITS.columns ? 1 : Math.max(1, to - from);
      return { blocks, across, mergedInto: shape.cells[at]?.mergedInto, isHeader: shape.isHeader };
    }),
  );
}
