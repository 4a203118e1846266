import { tidy } from "./flatten";

/** Text that Markdown shows as it is, anywhere but at the start of a line. */
export function escapeInline(text: string): string {
  return text.replace(
    /[\\`*[\]]|(?<![\p{L}\d])_|_(?![\p{L}\d])|~(?=~)|<(?=[a-z/!?])|&(?=#?\w{1,32};)/giu,
    (mark) => `\\${mark}`,
  );
}

/** Text as one line of a paragraph. */
export function writeLine(text: string): string {
  return escapeInline(tidy(text))
    .replace(/^(?:#(?=#*(?: |$))|[>|]|[-+](?= |$)|[-=](?=[-=| ]*$))/, "\\$&")
    .replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2");
}

/** Text as a paragraph that keeps its line breaks. */
export function writeLines(text: string): string {
  return text.split("\n").map(writeLine).filter(Boolean).join("  \n");
}

export function writeHeading(depth: number, text: string): string {
  const words = escapeInline(tidy(text)).replace(/(?<=^| )#+$/, "\\$&");
  return words && `${"#".repeat(Math.min(depth, 6))} ${words}`;
}

/** `level` counts from zero. The item is numbered when `number` is given. */
export function writeItem(level: number, text: string, number?: number): string {
  return `${"    ".repeat(level)}${number === undefined ? "-" : `${number}.`} ${writeLine(text)}`;
}

/** The first row names the columns. */
export function writeTable(rows: readonly (readonly string[])[]): string {
  const [header, ...body] = rows;
  if (!header) return "";
  const width = rows.reduce((most, { length }) => Math.max(most, length), 1);
  const writeRow = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => escapeInline(tidy(cell)).replaceAll("|", "\\|")).join(" | ")} |`;
  const names = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return [writeRow(names), `|${" --- |".repeat(width)}`, ...body.map(writeRow)].join("\n");
}
