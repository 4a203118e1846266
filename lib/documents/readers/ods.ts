import { attribute, child, children, isFalse, textOf, type XmlElement } from "./archive/xml";
import type { Draft, ReaderInput } from "./draft";
import { openDocument } from "./odf/open-document";
import { readBlocks } from "./odf/read-blocks";
import { SheetReader } from "./odf/read-sheet";
import { Reading } from "./odf/reading";
import { StoredSheet } from "./odf/stored-sheet";
import { findSetting } from "./odf/styles";
import { writeSheets } from "./tables/write-sheets";

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const document = await openDocument(bytes, "spreadsheet");
  const reading = new Reading(document, keepPicture, readBlocks);
  const isHidden = (table: XmlElement): boolean =>
    isFalse(findSetting(document.styles.get("table", attribute(table, "style-name")), "display", "table-properties"));
  const tables = children(document.body, "table");
  // A copy of another file's cells, which formulas refer to, is no sheet of this one.
  const hidden = tables
    .filter((table) => isHidden(table) && !child(table, "table-source") && textOf(table).trim())
    .map((table) => `Sheet “${attribute(table, "name")}” was not read: it is hidden.`);
  const { parts, unread } = writeSheets(
    tables.filter((table) => !isHidden(table)).map((table) => new SheetReader(new StoredSheet(table), reading).read()),
  );
  return { parts, unread: [...hidden, ...unread, ...reading.omissions.describe()], stamped: document.stamped };
}
