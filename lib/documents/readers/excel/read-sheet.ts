import { isPresent } from "@/lib/base/collections";
import { isBlank, joinRich, type Rich, toRuns } from "../../markdown/rich";
import { listRelations, type Package } from "../archive/open-package";
import { attribute, child, children, descendants } from "../archive/xml";
import { describeHidden } from "../describe-hidden";
import type { SlideContext } from "../slides/read-shape";
import type { Sheet } from "../tables/write-sheet";
import type { NamedSheet } from "../tables/write-sheets";
import type { Flow } from "../write-flow";
import { findArea } from "./address";
import { applyRules } from "./apply-rules";
import type { Hidden } from "./find-hidden";
import { addComment, type Laid, layOutCells } from "./lay-out-cells";
import type { CellPicture } from "./read-cell-pictures";
import type { Cells, Workbook } from "./read-cells";
import { readComments } from "./read-comments";
import { readControls } from "./read-controls";
import { readDrawing } from "./read-drawing";
import type { ListRange } from "./refresh-charts";
import { showCell } from "./show-cell";
import { toVisitor } from "./visit-cells";

export type StoredSheet = Cells & Hidden & { readonly name: string; readonly part: string };

export type BookContext = Omit<SlideContext, "relations" | "template"> & {
  readonly book: Workbook;
  readonly listRange: ListRange;
  readonly cellPictures: readonly (CellPicture | undefined)[];
};

type SheetContext = BookContext & { readonly relations: ReadonlyMap<string, string> };

/** A sheet that is not hidden, with all that lies over its cells. What cannot be read is added to the context. */
export async function readSheet(sheet: StoredSheet, outer: BookContext): Promise<NamedSheet> {
  const { file, book, unread } = outer;
  const context = { ...outer, relations: await listRelations(file, sheet.part) };
  const { name, isRowHidden, isColumnHidden } = sheet;
  const visit = toVisitor(sheet);
  const [unknown] = applyRules(sheet, book.styles, visit);
  const tables = await listTables(sheet, file, context.relations);
  const laid = layOutCells(sheet, { date1904: book.date1904, relations: context.relations, tables, visit });
  await addCellPictures(sheet, laid, context);
  await addControls(sheet, laid, context);
  const drawn = await addDrawing(sheet, laid, context);
  for (const [address, comment] of await readComments(file, context.relations, book.styles)) {
    const area = findArea(address);
    if (area) laid.change(area.top, area.left, (text) => addComment(text, comment));
  }
  if (sheet.lacksResults) unread.push(`Formulas in sheet “${name}” were not read: the file holds no results for them.`);
  if (unknown) {
    unread.push(
      `A conditional format at ${unknown} in sheet “${name}” could not be worked out. Cells that it strikes through or hides are read as plain text.`,
    );
  }
  unread.push(...describeHidden(laid.hiddenCount, "cell", `in sheet “${name}”`));
  return { name, rows: laid.rows, isRowHidden, isColumnHidden, tables, drawn };
}

function findPart({ xml }: Cells, name: string, relations: ReadonlyMap<string, string>): string {
  return relations.get(attribute(child(xml, name), "id") ?? "") ?? "";
}

async function listTables(
  { xml }: Cells,
  file: Package,
  relations: ReadonlyMap<string, string>,
): Promise<NonNullable<Sheet["tables"]>> {
  const parts = children(child(xml, "tableParts"), "tablePart").map((one) => relations.get(attribute(one, "id") ?? ""));
  const tables = [];
  for (const part of new Set(parts.filter(isPresent))) {
    const { ref, headerRowCount } = child(await file.findXml(part), "table")?.attribs ?? {};
    const area = findArea(ref);
    if (area) tables.push({ ...area, hasHeader: headerRowCount !== "0" });
  }
  return tables;
}

/** Such a cell's stored value is an error, which only older programs show. */
async function addCellPictures(sheet: StoredSheet, laid: Laid, context: SheetContext): Promise<void> {
  const { file, cellPictures, pictures, keepPicture, omissions } = context;
  for (const [row, cells] of Object.entries(sheet.rows)) {
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (cell?.richValue === undefined || cell.value !== "#VALUE!") continue;
      if (sheet.isRowHidden(Number(row)) || sheet.isColumnHidden(column)) continue;
      const { part = "", description = "" } = cellPictures[cell.richValue] ?? {};
      const bytes = pictures.has(part) ? null : await file.findBytes(part);
      if (bytes) pictures.set(part, keepPicture(bytes));
      const picture = pictures.get(part);
      if (!picture)
        omissions.addDescribed([`Linked data or pictures in cells of sheet “${sheet.name}” were not read.`]);
      laid.change(Number(row), column, () => (picture ? [{ text: description, picture }] : ""));
    }
  }
}

async function addControls(sheet: StoredSheet, laid: Laid, context: SheetContext): Promise<void> {
  const { file, relations, book, listRange, omissions } = context;
  const findChoice = (range: string, nth: number): Rich | undefined => {
    const cell = listRange(range.includes("!") ? range : `${sheet.name}!${range}`)?.[nth]?.cell;
    return cell && showCell(cell, book.date1904, false).text;
  };
  const bytes = await file.findBytes(findPart(sheet, "legacyDrawing", relations));
  for (const { row, column, text } of readControls(bytes, findChoice, omissions)) {
    const isLinked = typeof sheet.rows[row]?.[column]?.value === "boolean";
    // A box comes before the words of the cell that it lies on, and after any other box there.
    laid.change(row, column, (own) =>
      isLinked ? text : joinRich(toRuns(own).some((run) => run.isField) ? [own, text] : [text, own], " "),
    );
  }
  for (const [name, thing] of [
    ["control", "form control"],
    ["oleObject", "embedded document"],
  ] as const) {
    const parts = descendants(sheet.xml, name).map((one) => relations.get(attribute(one, "id") ?? "") ?? "");
    for (const part of new Set(parts)) if (!bytes || !part.includes("ctrlProp")) omissions.add(thing);
  }
}

/** A picture that lies within a record's row is that record's. All else follows the cells. */
async function addDrawing(sheet: StoredSheet, laid: Laid, context: SheetContext): Promise<Flow[]> {
  const part = findPart(sheet, "drawing", context.relations);
  const [xml, relations] = [await context.file.findXml(part), await listRelations(context.file, part)];
  const anchored = await readDrawing(xml, sheet, { ...context, relations, template: { layout: [], master: [] } });
  return anchored.flatMap(({ blocks, cell }) => {
    const [block] = blocks;
    const picture = blocks.length === 1 && block?.kind === "paragraph" && toRuns(block.text)[0]?.picture && block.text;
    if (!picture || !cell || !laid.rows[cell.row]?.some((one) => one && !isBlank(one.text))) return blocks;
    laid.change(cell.row, cell.column, (own) => joinRich([own, picture], " "));
    return [];
  });
}
