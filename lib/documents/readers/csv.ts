import Papa from "papaparse";
import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import { type Draft, Refused } from "./draft";
import { LIMITS } from "./limits";
import { checkGridSize, writeGrid } from "./tables/write-grid";

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 200;

export function read(input: RenderInput): Draft {
  // A table copied from a chat assistant comes in a code fence.
  const whole = decodeText(input).replace(/^```\w*\n|\n```\n?$/g, "");
  const [hint = "", declared] = /^"?sep=([^\n])"?[,;\t]*\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const delimiter = declared ?? chooseSeparator(text);
  const { data, errors } = Papa.parse<string[]>(text.trimEnd(), { delimiter, newline: "\n", preview: LIMITS.rows + 1 });
  checkGridSize(
    data.length,
    data.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0),
  );
  const [misquoted] = errors.filter(({ type }) => type === "Quotes");
  if (misquoted) {
    const row = (misquoted.row ?? 0) + 1;
    throw new Refused(`Row ${row} has a quotation mark that is not closed. Export the file again from a spreadsheet.`);
  }
  return { parts: [{ markdown: writeGrid(data) }] };
}

/** The one that gives the most rows one width. Papa's own guess is thrown by title rows and decimal commas. */
function chooseSeparator(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const rowsByWidth = new Map<number, number>();
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: SAMPLE_ROWS });
    for (const { length } of data) if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    return Math.max(0, ...rowsByWidth.values()) - errors.length;
  });
  const best = Math.max(...scores);
  return best > 0 ? (SEPARATORS[scores.indexOf(best)] ?? ",") : ",";
}
