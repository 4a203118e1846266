import type { Element } from "hast";
import { toText } from "hast-util-to-text";
import { writeLine, writeTable } from "../../markdown/write";

const MAX_SPAN = 100;
/** In characters. */
const LONGEST_HEADER = 300;

function childrenNamed(parent: Element, name: RegExp): Element[] {
  return parent.children.flatMap((child) => (child.type === "element" && name.test(child.tagName) ? [child] : []));
}

function listRows(table: Element): Element[][] {
  return [table, ...childrenNamed(table, /^t(?:head|body|foot)$/)]
    .flatMap((group) => childrenNamed(group, /^tr$/))
    .map((row) => childrenNamed(row, /^t[dh]$/));
}

function holds(parent: Element, name: RegExp): boolean {
  return childrenNamed(parent, /./).some((child) => name.test(child.tagName) || holds(child, name));
}

/** A table that arranges a page or boxes a note, and whose rows are no records. */
export function isLayoutTable(table: Element): boolean {
  const rows = listRows(table);
  const isRecord = (cells: Element[]): boolean => cells.filter((cell) => toText(cell).trim()).length > 1;
  if (table.properties.role === "presentation" || rows.length < 2 || !rows.some(isRecord)) return true;
  if (rows.slice(1).some((cells) => cells.some((cell) => holds(cell, /^h[1-3]$/)))) return true;
  const [top = []] = rows;
  const isRegular = rows.every(({ length }) => length === top.length);
  if (top.some(({ tagName }) => tagName === "th")) return false;
  return (holds(table, /^table$/) && !isRegular) || top.some((cell) => toText(cell).length > LONGEST_HEADER);
}

/** The first row is the header, unless every row opens with its own heading. */
export function writeHtmlTable(table: Element): string {
  const rows = listRows(table);
  const grid: string[][] = rows.map(() => []);
  const spanOf = (value: unknown): number => Math.min(MAX_SPAN, Math.max(1, Number(value) || 1));
  for (const [top, cells] of rows.entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const [text, width] = [toText(cell), spanOf(cell.properties.colSpan)];
      // A cell that spans rows is repeated, since each row must stand alone as a statement.
      for (const row of grid.slice(top, top + spanOf(cell.properties.rowSpan))) {
        for (let column = 0; column < width; column++) row[left + column] = column === 0 ? text : "";
      }
    }
  }
  const filled = grid
    .map((row) => Array.from(row, (cell) => cell ?? ""))
    .filter((row) => row.some((cell) => cell.trim()));
  const pairs = rows.filter(({ length }) => length > 1);
  const isLabelled = ([label, value]: Element[]): boolean =>
    (label?.tagName === "th" && value?.tagName === "td") || (label !== undefined && /:\s*$/.test(toText(label)));
  const captions = childrenNamed(table, /^caption$/).map((caption) => writeLine(toText(caption)));
  if (filled.length < 2) return [...captions, ...filled.flat().map(writeLine)].filter(Boolean).join("\n\n");
  return [...captions, writeTable(pairs.every(isLabelled) ? [[], ...filled] : filled)].join("\n\n");
}
