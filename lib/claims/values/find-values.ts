import { DATE_PATTERN, DAY_PATTERN, TIME_PATTERN } from "./calendar";
import { AMOUNT_PATTERN, FREQUENCY_PATTERN } from "./quantities";

/** `literal` is code, an address, a version or the like, which is equal only to itself. */
export type ValueType = "literal" | "date" | "day" | "time" | "every" | "amount";
export type ValueSpan = { readonly type: ValueType; readonly at: number; readonly end: number };

const LITERAL =
  '`[^`]+`|["“][^"“”]{1,40}["”]|https?://\\S*[\\w/]|[\\w.+-]+@[\\w.-]+\\w|#[a-z][\\w-]+|v\\d+(?:\\.\\d+)*|\\d+(?:\\.\\d+){2,3}(?:/\\d+)?|[+0]\\d{1,4}(?:[ -]\\d{2,8}){2,4}|\\d{3}-\\d{4}|[a-z][\\w-]+(?:\\.[a-z][\\w-]+)+';
const PATTERNS: [ValueType, string][] = [
  ["date", DATE_PATTERN],
  ["day", DAY_PATTERN],
  ["time", TIME_PATTERN],
  ["literal", LITERAL],
  ["every", FREQUENCY_PATTERN],
  ["amount", AMOUNT_PATTERN],
];
const VALUE = new RegExp(
  `(?<![\\p{L}\\d_#.+-])(?:${PATTERNS.map(([, pattern]) => `(${pattern})`).join("|")})(?![\\p{L}\\d_]|\\.[a-z]{2})`,
  "gu",
);

/** The dates, times, amounts and literals in a text. An amount's unit, if it is a word apart, is not included. */
export function findValues(text: string): ValueSpan[] {
  return [...text.matchAll(VALUE)].map((found) => ({
    type: PATTERNS.find((_, group) => found[group + 1] !== undefined)?.[0] ?? "literal",
    at: found.index,
    end: found.index + found[0].length,
  }));
}
