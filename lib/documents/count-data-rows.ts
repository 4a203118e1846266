import type { Paragraph } from "./paragraph";

/** Fewer rows than this can be read as they stand. */
export const MIN_DATA_ROWS = 200;
const DATA_SHARE = 0.9;

/** Nor can a table be read that has so many cells, or a row of so many characters, however few its rows. */
const MIN_DATA_CELLS = 5000;
const HUGE_ROW = 50_000;
/** A time to the second, a count of seconds, a level, or a record in JSON. */
const LOGGED =
  /\d\d:\d\d:\d\d|^\[? *(?:\d{10,13}\b|\d+\.\d{3,}\])|\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL)\b|^\{"/;
/** Files whose lines are records, whatever those look like. */
const DATA_FILE = /\.(?:log|csv|tsv|xlsx|ods)$/i;

/** A line of a log, or of a list of links, which is little more than its address. */
export function isDataLine(text: string): boolean {
  return LOGGED.test(text.slice(0, 80)) || /^.{0,80}https?:\/\/\S+.{0,40}$/.test(text);
}

/** How many rows a text has if it is a file of data: a long table, a log or a list of links. Otherwise null. */
export function countDataRows(name: string, paragraphs: readonly Paragraph[]): number | null {
  const rows = paragraphs.filter(
    ({ cells, link, speaker, sentences }) =>
      !speaker && (DATA_FILE.test(name) || cells || link || isDataLine(sentences[0]?.text ?? "")),
  );
  const isLarge =
    rows.length >= MIN_DATA_ROWS ||
    rows.reduce((sum, { cells = [] }) => sum + cells.length, 0) >= MIN_DATA_CELLS ||
    rows.some(({ start, end }) => end - start >= HUGE_ROW);
  return isLarge && rows.length >= paragraphs.length * DATA_SHARE ? rows.length : null;
}
