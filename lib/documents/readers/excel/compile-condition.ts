import { toColumn } from "./address";

/** Null is an empty cell, and NaN an error. */
export type Value = string | number | boolean | null;

/** A formula's value in the cell that lies so far from the first of its range. */
export type Formula = (down: number, across: number) => Value;

const TOKEN = /"(?:[^"]|"")*"|[A-Z.]+\(|\$?[A-Z]{1,3}\$?\d+|\d+(?:\.\d+)?|<[>=]|>=|[A-Z]+|\S/gi;
const LONGEST = 500;

const toText = (value: Value = null): string =>
  typeof value === "boolean" ? `${value}`.toUpperCase() : `${value ?? ""}`;
const locate = (part: string, whole: string): number => whole.indexOf(part) + 1 || Number.NaN;
export const holds = (value: Value = null): boolean => typeof value !== "string" && Boolean(value);

const FUNCTIONS: Record<string, (...values: Value[]) => Value> = {
  AND: (...values) => values.every(holds),
  OR: (...values) => values.some(holds),
  NOT: (value) => !holds(value),
  IF: (test, yes = true, no = false) => (holds(test) ? yes : no),
  TRUE: () => true,
  FALSE: () => false,
  ISBLANK: (value) => value === null,
  ISERROR: (value) => Number.isNaN(value) || (typeof value === "string" && /^#[A-Z/0]+[!?]?$/.test(value)),
  ISNUMBER: (value) => Number.isFinite(value),
  ISTEXT: (value) => typeof value === "string",
  EXACT: (a, b) => toText(a) === toText(b),
  FIND: (part, whole) => locate(toText(part), toText(whole)),
  SEARCH: (part, whole) => locate(toText(part).toLowerCase(), toText(whole).toLowerCase()),
  LEFT: (text, count = 1) => toText(text).slice(0, Number(count)),
  RIGHT: (text, count = 1) => toText(text).slice(-Number(count)),
  LEN: (text) => toText(text).length,
  TRIM: (text) => toText(text).trim(),
  LOWER: (text) => toText(text).toLowerCase(),
  UPPER: (text) => toText(text).toUpperCase(),
};

const COMPARISONS: Record<string, (order: number) => boolean> = {
  "=": (order) => order === 0,
  "<>": (order) => order < 0 || order > 0,
  "<": (order) => order < 0,
  ">": (order) => order > 0,
  "<=": (order) => order <= 0,
  ">=": (order) => order >= 0,
};

/** As a spreadsheet sorts: numbers, then text in any case, then truths. An empty cell is the other side's nothing. */
function compare(first: Value, second: Value): number {
  const emptyLike = (other: Value): Value => (typeof other === "string" ? "" : typeof other === "boolean" ? false : 0);
  const [a, b] = [first ?? emptyLike(second), second ?? emptyLike(first)];
  const rankOf = (value: Value): number => ["number", "string", "boolean"].indexOf(typeof value);
  if (typeof a !== typeof b) return rankOf(a) - rankOf(b);
  return typeof a === "string" ? a.toLowerCase().localeCompare(toText(b).toLowerCase()) : Number(a) - Number(b);
}

/** The simple formulas of conditional formats: cells of the same sheet, comparisons and tests of text. Null for others. */
export function compileCondition(text: string, valueAt: (row: number, column: number) => Value): Formula | null {
  const hasWildcards = /SEARCH\(+"[^"]*[*?]/i.test(text);
  const tokens = (text.length > LONGEST || hasWildcards ? null : text.replace(/^=/, "").match(TOKEN)) ?? [];
  let at = 0;
  const takes = (token: string): boolean => tokens[at] === token && ++at > 0;

  const readComparison = (): Formula | null => {
    const left = readTerm();
    const test = COMPARISONS[tokens[at] ?? ""];
    if (!left || !test) return left;
    at++;
    const right = readTerm();
    return right && ((down, across) => test(compare(left(down, across), right(down, across))));
  };

  const readCall = (run: (...values: Value[]) => Value): Formula | null => {
    const parts: Formula[] = [];
    while (!takes(")")) {
      const part = parts.length === 0 || takes(",") ? readComparison() : null;
      if (!part) return null;
      parts.push(part);
    }
    return (down, across) => run(...parts.map((part) => part(down, across)));
  };

  const readTerm = (): Formula | null => {
    const sign = takes("-") ? -1 : 1;
    const token = tokens[at++] ?? "";
    if (/^\d/.test(token)) return () => sign * Number(token);
    if (sign < 0) return null;
    if (/^".*"$/s.test(token)) return () => token.slice(1, -1).replaceAll('""', '"');
    if (/^(?:true|false)$/i.test(token)) return () => /^t/i.test(token);
    if (token === "(") return readCall((value = null) => value);
    const run = token.endsWith("(") && FUNCTIONS[token.slice(0, -1).toUpperCase()];
    if (run) return readCall(run);
    const [, fixedColumn, letters, fixedRow, digits] = /^(\$?)([A-Z]+)(\$?)(\d+)$/i.exec(token) ?? [];
    if (!letters) return null;
    const [row, column] = [Number(digits) - 1, toColumn(letters)];
    return (down, across) => valueAt(row + (fixedRow ? 0 : down), column + (fixedColumn ? 0 : across));
  };

  const formula = readComparison();
  return at === tokens.length ? formula : null;
}
