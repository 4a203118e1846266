import { splitWhere } from "@/lib/base/collections";
import { parseMarkdown } from "../markdown/blocks";
import type { Inline } from "../markdown/inlines";
import type { TextRun } from "../markdown/rich";
import type { Cell } from "./tables/cell";
import { writeCells } from "./tables/write-cells";

export type TypedCell = Cell & { readonly text: string };
type Found = { readonly rows: TypedCell[][]; readonly end: number };

const BORDER = /^\+[-=][-=+]+\+$/;
/** A stretch of dashes or equals signs under each column. */
const COLUMN_RULE = /^(?:={2,}(?: +={2,})+|-{2,}(?: +-{2,})+)$/;
const WIDEST = 1000;

/**
 * The table that begins at a line, drawn with borders, ruled by columns or set with tabs. Its Markdown is empty where
 * the lines up to `end` only began like one. `toMarkdown` reads the marks in a cell.
 */
export function findTypedTable(
  lines: readonly string[],
  start: number,
  toMarkdown: (cell: string) => string,
): { markdown: string; end: number } | undefined {
  const found = findBordered(lines, start) ?? findRuled(lines, start) ?? findTabbed(lines, start);
  return found && { markdown: found.rows.length > 1 ? writeTypedCells(found.rows, toMarkdown) : "", end: found.end };
}

export function writeTypedCells(rows: readonly (readonly TypedCell[])[], toMarkdown: (cell: string) => string): string {
  const toRuns = (inline: Inline, style: Partial<TextRun>): TextRun[] => {
    if ("text" in inline) return [{ ...style, text: inline.text, code: inline.kind === "code" }];
    const { kind, href, children } = inline;
    const own = {
      strong: { bold: true },
      emphasis: { italic: true },
      strike: { struck: true },
      link: { href },
      image: { picture: href },
    };
    return children.flatMap((child) => toRuns(child, { ...style, ...own[kind] }));
  };
  const read = (text: string): TextRun[] => {
    // As a heading's words, no mark at its start makes a block of it.
    const [block] = parseMarkdown(`# ${toMarkdown(text).replace(/\s+/g, " ")} #`);
    return block?.kind === "heading" ? block.inlines.flatMap((inline) => toRuns(inline, {})) : [];
  };
  return writeCells(rows.map((cells) => cells.map((cell) => ({ ...cell, text: read(cell.text) }))));
}

function endOf(lines: readonly string[], start: number, goesOn: (line: string) => boolean): number {
  let end = start;
  while (end < lines.length && goesOn(lines[end] ?? "")) end++;
  return end;
}

function findBordered(lines: readonly string[], start: number): Found | undefined {
  const plain = (line = ""): string =>
    line
      .trim()
      .replace(/[│┃║]/g, "|")
      .replace(/[─━]/g, "-")
      .replaceAll("═", "=")
      .replace(/[┌-╋╒-╰]/g, "+");
  if (!BORDER.test(plain(lines[start]))) return undefined;
  const end = endOf(lines, start, (line) => /^[+|].*[+|]$/.test(plain(line)));
  const drawn = lines.slice(start, end).map(plain);
  const edges = new Set(
    drawn.flatMap((line) => (BORDER.test(line) ? [...line.matchAll(/\+/g)].map(({ index }) => index) : [])),
  );
  if (edges.size < 3 || edges.size > WIDEST || !BORDER.test(drawn.at(-1) ?? "")) return { rows: [], end };
  const isBorder = (line: string): boolean => /\+[-=]+\+/.test(line);
  // A database prints no border between its rows, and wide characters move the bars.
  const isPrinted = drawn.filter(isBorder).length <= 3 && drawn.every((line) => !/^\| *\||^\+=/.test(line));
  if (isPrinted || drawn.some(({ length }) => length !== drawn[0]?.length)) {
    const cellsOf = (line: string): TypedCell[] =>
      line
        .slice(1, -1)
        .split("|")
        .map((text) => ({ text }));
    return { rows: drawn.filter((line) => !isBorder(line)).map(cellsOf), end };
  }
  return {
    rows: readGrid(
      drawn,
      [...edges].sort((a, b) => a - b),
      drawn.flatMap((line, at) => (isBorder(line) ? at : [])),
    ),
    end,
  };
}

/** A cell reaches right to the next bar, and down to the next border. */
function readGrid(drawn: readonly string[], edges: readonly number[], borders: readonly number[]): TypedCell[][] {
  const isRuled = (border: number, column: number): boolean =>
    /^[-=]+$/.test(drawn[borders[border] ?? 0]?.slice((edges[column] ?? 0) + 1, edges[column + 1]) ?? "");
  const headerEnd = drawn.findIndex((line) => line.startsWith("+="));
  return borders.slice(0, -1).map((top, row) => {
    const lefts = edges.flatMap((edge, column) => (drawn[top + 1]?.[edge] === "|" ? column : []));
    return lefts.slice(0, -1).flatMap((column, at) => {
      if (!isRuled(row, column)) return [];
      const right = lefts[at + 1] ?? column + 1;
      let down = 1;
      while (row + down < borders.length - 1 && !isRuled(row + down, column)) down++;
      const text = drawn
        .slice(top + 1, borders[row + down])
        .map((line) => line.slice((edges[column] ?? 0) + 1, edges[right]).trim());
      return { text: text.join("\n"), across: right - column, down, isHeader: top < headerEnd };
    });
  });
}

/** reStructuredText's simple table, which opens and ends with a rule, or a report's, with one under its first line. */
function findRuled(lines: readonly string[], start: number): Found | undefined {
  const isRule = (line = ""): boolean => COLUMN_RULE.test(line.trim());
  const isFramed = isRule(lines[start]);
  if (!isFramed && !(lines[start]?.trim() && isRule(lines[start + 1]))) return undefined;
  const rule = lines[isFramed ? start : start + 1] ?? "";
  const lefts = [...rule.matchAll(/\S+/g)].map(({ index }) => index);
  let end = endOf(lines, start, (line) => line.trim() !== "");
  // Empty lines may part a framed table's rows.
  while (isFramed && rule.includes("=") && lines[end - 1] !== rule && lines[end + 1]?.trim()) {
    end = endOf(lines, end + 1, (line) => line.trim() !== "");
  }
  const body = lines.slice(start, end).filter((line) => line.trim() && !/^[-= ]+$/.test(line));
  const cutsWord = (line: string): boolean =>
    lefts.slice(1).some((left) => /^\S\S$/.test(line.slice(left - 1, left + 1)));
  if (lefts.length > WIDEST || body.some(cutsWord) || (isFramed && !isRule(lines[end - 1]))) return { rows: [], end };
  const cut = body.map((line) =>
    lefts.map((left, column) => line.slice(column === 0 ? 0 : left, lefts[column + 1]).trim()),
  );
  // In reStructuredText a line with an empty first column goes on with the row above.
  const rows = splitWhere(cut, ([first]) => !isFramed || first !== "");
  return {
    rows: rows.map((some) => lefts.map((_, column) => ({ text: some.map((cells) => cells[column]).join("\n") }))),
    end,
  };
}

/** As a spreadsheet's cells are pasted. A list's marker or a field's label before a tab makes no table. */
function findTabbed(lines: readonly string[], start: number): Found | undefined {
  const isRow = (line: string): boolean =>
    /^[^\t]+\t/.test(line) && !/^\s*(?:[^\p{L}\d]|\w{1,3}[.)]|[^\t]*:)\t/u.test(line);
  if (!isRow(lines[start] ?? "")) return undefined;
  const end = endOf(lines, start, isRow);
  const rows = lines.slice(start, end).map((line) => line.split("\t").map((text) => ({ text })));
  const isRegular = rows.every(({ length }) => length <= (rows[0]?.length ?? 0)) && rows[0]?.every(({ text }) => text);
  return { rows: isRegular && rows.length > 2 ? rows : [], end };
}
