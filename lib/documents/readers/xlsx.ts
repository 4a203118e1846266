import { unique } from "@/lib/base/collections";
import { listRelations, openPackage, type Package, readOfficeProperties } from "./archive/open-package";
import { attribute, child, children, isTrue, type XmlElement } from "./archive/xml";
import type { Draft, ReaderInput } from "./draft";
import { findHidden } from "./excel/find-hidden";
import { listCellPictures } from "./excel/read-cell-pictures";
import { readCells, type Workbook } from "./excel/read-cells";
import { type BookContext, readSheet, type StoredSheet } from "./excel/read-sheet";
import { parseEach, readString, type StoredText } from "./excel/read-strings";
import { readStyles } from "./excel/read-styles";
import { refreshCharts, toRangeLister } from "./excel/refresh-charts";
import { type NamedSheet, writeSheets } from "./tables/write-sheets";
import { Omissions } from "./word/omissions";

const WORKBOOK = /^xl\/workbook\d*\.xml$/;

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const file = await openPackage(bytes, "Excel workbook", WORKBOOK);
  const main = file.names.find((name) => WORKBOOK.test(name)) ?? "";
  const [xml, parts] = [child(await file.findXml(main), "workbook"), await listRelations(file, main)];
  const book = await readWorkbook(file, xml, [...parts.values(), ...file.names]);

  const unread: string[] = [];
  const stored = new Map<string, StoredSheet & { readonly isHidden: boolean }>();
  let rowCount = 0;
  for (const [at, entry] of children(child(xml, "sheets"), "sheet").entries()) {
    const { name = "", state = "visible" } = entry.attribs;
    const part = parts.get(attribute(entry, "id") ?? "") ?? `xl/worksheets/sheet${at + 1}.xml`;
    const text = stored.has(part) ? null : await file.findText(part);
    const cells = text === null ? null : readCells(text, book, rowCount);
    if (!cells?.xml) {
      unread.push(`Sheet “${name}” was not read: it is damaged.`);
      continue;
    }
    rowCount += cells.rowCount;
    stored.set(part, { ...cells, ...findHidden(cells), name, part, isHidden: state !== "visible" });
  }

  const listRange = toRangeLister(new Map([...stored.values()].map((sheet) => [sheet.name, sheet])));
  const context: BookContext = {
    file: refreshCharts(file, listRange),
    cellPictures: await listCellPictures(file),
    pictures: new Map(),
    omissions: new Omissions(),
    book,
    listRange,
    keepPicture,
    unread,
  };
  const sheets: NamedSheet[] = [];
  for (const sheet of stored.values()) {
    if (!sheet.isHidden) sheets.push(await readSheet(sheet, context));
    else if (sheet.rowCount > 0 || child(sheet.xml, "drawing")) {
      unread.push(`Sheet “${sheet.name}” was not read: it is hidden.`);
    }
  }
  const written = writeSheets(sheets);
  return {
    parts: written.parts,
    unread: unique([...written.unread, ...unread, ...context.omissions.describe()]),
    stamped: await readOfficeProperties(file),
  };
}

/** What all the sheets share. */
async function readWorkbook(file: Package, xml: XmlElement | undefined, parts: readonly string[]): Promise<Workbook> {
  const names = new Set(file.names);
  const find = (name: RegExp): string => parts.find((part) => name.test(part) && names.has(part)) ?? "";
  const styles = readStyles(await file.findXml(find(/styles\d*\.xml$/i)), await file.findXml(find(/theme\d*\.xml$/i)));
  const strings: StoredText[] = [];
  const shared = await file.findText(find(/sharedStrings\d*\.xml$/i));
  parseEach(shared ?? "", "sst", (item) => strings.push(readString(item, styles)));
  return {
    styles,
    strings,
    date1904: isTrue(child(xml, "workbookPr")?.attribs.date1904),
    isUncalculated: isTrue(child(xml, "calcPr")?.attribs.fullCalcOnLoad),
  };
}
