import Papa from "papaparse";
import { groupBy } from "@/lib/base/collections";
import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import type { Draft } from "./draft";
import { LIMITS } from "./limits";
import { quoteStrays } from "./tables/quote-strays";
import { checkGridSize, writeSheet } from "./tables/write-sheet";

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 200;
const SAMPLE_LENGTH = 1_000_000;

export function read(input: RenderInput): Draft {
  // A table copied from a chat assistant comes in a code fence.
  const whole = decodeText(input).replace(/^```\w*\n|\n```\n?$/g, "");
  const [hint = "", declared] = /^"?sep=([^\n])"?[,;\t]*\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const { delimiter, width } = chooseSeparator(text, declared ? [declared] : SEPARATORS);
  const { mended, strays } = quoteStrays(text.trimEnd(), delimiter, width);
  const { data } = Papa.parse<string[]>(mended, { delimiter, newline: "\n", preview: LIMITS.rows + 1 });
  checkGridSize(
    data.length,
    data.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0),
  );
  const unread = strays
    .filter(({ isUneven }) => isUneven)
    .slice(0, 1)
    .map(({ line }) => `Line ${line} has a quotation mark that is not closed. Its cells may be in the wrong columns.`);
  const rows = data.map((row) => row.map((text) => (text ? { text } : undefined)));
  return { parts: [{ markdown: writeSheet({ rows }) }], unread };
}

/** The one that gives the most rows one width. Papa's own guess is thrown by title rows and decimal commas. */
function chooseSeparator(text: string, separators: readonly string[]): { delimiter: string; width: number } {
  let best = { delimiter: separators.length > 1 ? "," : (separators[0] as string), width: 1, score: 0 };
  for (const delimiter of separators) {
    const { mended, strays } = quoteStrays(text.slice(0, SAMPLE_LENGTH), delimiter, 1);
    const { data } = Papa.parse<string[]>(mended, { delimiter, newline: "\n", preview: SAMPLE_ROWS });
    const misquoted = strays.filter(({ line }) => line <= SAMPLE_ROWS).length;
    for (const [width, rows] of groupBy(data, ({ length }) => length)) {
      const score = rows.length - misquoted / 2;
      if (width > 1 && score > best.score) best = { delimiter, width, score };
    }
  }
  return best;
}
