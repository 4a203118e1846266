import Papa from "papaparse";
import { findTypedTable, writeTypedCells } from "../find-typed-table";

const DIRECTIVE = /^([ \t]*)\.\. (list|csv)-table::(.*)\n((?:\n*\1[ \t]+\S.*\n)*)/gm;
const OPTIONS = /^(?:[ \t]+:[\w -]+:.*\n)*/;

/** Tables are written before all else, since rewriting a cell's marks would move its columns. */
export function writeTables(
  text: string,
  writeRoles: (cell: string) => string,
  mask: (table: string) => string,
): string {
  const lines = text
    .replace(DIRECTIVE, (written, indent: string, kind: string, title: string, rest: string) => {
      const options = OPTIONS.exec(rest)?.[0] ?? "";
      const option = (name: string): string | undefined => new RegExp(`:${name}: *(.*)`).exec(options)?.[1];
      const body = rest.slice(options.length);
      const header = option("header");
      const rows = kind === "list" ? readListRows(body) : readCsvRows(`${header ?? ""}\n${body}`, option("delim"));
      const headers = Number(option("header-rows") ?? 0) + (header ? 1 : 0);
      const cells = rows.map((row, at) => row.map((cell) => ({ text: cell, isHeader: at < headers })));
      return rows.length === 0
        ? written
        : `${indent}${title.trim()}\n\n${indent}${mask(writeTypedCells(cells, writeRoles))}\n`;
    })
    .split("\n");
  const written: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const { markdown = "", end = at + 1 } = findTypedTable(lines, at, writeRoles) ?? {};
    const indent = /^[ \t]*/.exec(lines[at] ?? "")?.[0];
    written.push(markdown ? `\n${indent}${mask(markdown)}\n` : lines.slice(at, end).join("\n"));
    at = end;
  }
  return written.join("\n");
}

/** A list of rows, each a list of cells. */
function readListRows(body: string): string[][] {
  const [opening, indent = ""] = /^([ \t]+)[-*+] +(?=[-*+])/m.exec(body) ?? [];
  if (!opening) return [];
  const rows = body.split(new RegExp(`^${indent}[-*+] +[-*+](?= |$)`, "m")).slice(1);
  return rows.map((row) => row.split(new RegExp(`^[ \\t]{${opening.length}}[-*+](?= |$)`, "m")));
}

function readCsvRows(body: string, delimiter = ","): string[][] {
  const mark = { tab: "\t", space: " " }[delimiter] ?? delimiter;
  const tight = body.replace(/^[ \t]+/gm, "").replaceAll(`${mark} "`, `${mark}"`);
  return Papa.parse<string[]>(tight, { delimiter: mark, skipEmptyLines: true }).data;
}
