import { type CellObject, read as readWorkbook, SSF } from "@e965/xlsx";
import { writeHeading } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { openPackage, readOfficeProperties } from "./archive/open-package";
import { describePictures } from "./describe-pictures";
import type { Draft, Part } from "./draft";
import { checkGridSize, writeSheet } from "./tables/write-sheet";

/** The format that Excel shows in each reader's own order, and SheetJS month first. */
const LOCAL_DATE = /^m\/d\/yy(?= h:mm$|$)/;

export async function read({ bytes }: RenderInput): Promise<Draft> {
  const file = await openPackage(bytes, "Excel workbook", /^xl\/workbook/);
  await file.verify();
  const book = readWorkbook(bytes, { dense: true, cellNF: true, cellHTML: false, cellText: false });
  const date1904 = book.Workbook?.WBProps?.date1904;
  const unread: string[] = [];
  const sheets: { name: string; markdown: string }[] = [];
  let rowCount = 0;
  for (const [index, name] of book.SheetNames.entries()) {
    const sheet = book.Sheets[name];
    const cells: (CellObject[] | undefined)[] = sheet?.["!data"] ?? [];
    const rows = Array.from(cells, (row) => row?.map((cell) => show(cell, date1904)) ?? []);
    rowCount += rows.filter((row) => row.some(Boolean)).length;
    checkGridSize(
      rowCount,
      rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0),
    );
    const markdown = writeSheet({ rows: rows.map((row) => row.map((text) => ({ text }))) });
    if (!sheet) unread.push(`Sheet “${name}” was not read: it is damaged.`);
    else if (markdown && book.Workbook?.Sheets?.[index]?.Hidden)
      unread.push(`Sheet “${name}” was not read: it is hidden.`);
    else if (markdown) sheets.push({ name, markdown });
    if (cells.some((row) => row?.some((cell) => cell.f && cell.v === undefined))) {
      unread.push(`Formulas in sheet “${name}” were not read: the file holds no results for them.`);
    }
  }
  const parts = sheets.map(({ name, markdown }): Part => {
    const heading = sheets.length > 1 ? `${writeHeading(2, name)}\n\n` : "";
    return { markdown: heading + markdown, place: { sheet: name } };
  });
  const warnings = describePictures(file.names.filter((name) => name.startsWith("xl/media/")).length);
  return { parts, unread, warnings, stamped: await readOfficeProperties(file) };
}

function show({ t: type, v: value, z: format = "General", c: comments = [] }: CellObject, date1904?: boolean): string {
  const notes = comments.map(({ t: text }) => `(Comment: ${text})`);
  if (type === "e") return ["#ERROR", ...notes].join(" ");
  const shown = type === "n" ? showNumber(Number(value), String(format), date1904) : String(value ?? "");
  return [type === "b" ? shown.toUpperCase() : shown, ...notes].join(" ");
}

function showNumber(value: number, format: string, date1904?: boolean): string {
  if (Number.isNaN(value)) return "";
  // The general format would round a long id to six digits.
  if (format === "General") return String(Number(value.toPrecision(15)));
  try {
    return SSF.format(format.replace(LOCAL_DATE, "yyyy-mm-dd"), value, { date1904 });
  } catch {
    return SSF.format(SSF.is_date(format) ? "yyyy-mm-dd" : "General", value, { date1904 });
  }
}
