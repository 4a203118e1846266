import { splitWhere } from "@/lib/base/collections";
import { tidy } from "./flatten";
import { mergeRuns, type Rich, splitLines, type TextRun } from "./rich";

const WORDY = /[^\s\p{P}\p{S}]/u;

/** Text that Markdown shows as it is, anywhere but at the start of a line. */
export function escapeInline(text: string): string {
  return text.replace(
    /[\\`*[\]]|(?<![\p{L}\d])_|_(?![\p{L}\d])|~(?![\p{L}\d])|~(?<=^\s*~)|<(?=[a-z/!?])|&(?=#?\w{1,32};)/giu,
    (mark) => `\\${mark}`,
  );
}

/** Text with its styles, links and pictures, on one line. It is not safe at the start of a line. */
export function writeInline(rich: Rich): string {
  if (typeof rich === "string") return escapeInline(tidy(rich));
  const stretches = splitWhere(mergeRuns(rich), (run, before) => !run.struck !== !before.struck);
  return tidy(stretches.map((runs) => wrap(writeLinks(runs), runs[0]?.struck ? "~~" : "")).join(""));
}

function writeLinks(runs: readonly TextRun[]): string {
  return splitWhere(runs, (run, before) => run.href !== before.href)
    .map((linked, at, all) => {
      const href = linked[0]?.href;
      const words = writeEmphases(linked);
      if (!href) return all[at + 1] ? words.replace(/!$/, "\\!") : words;
      return linked.every(({ code, picture }) => !code && !picture) &&
        words.trim() === escapeInline(href) &&
        /^https?:\/\/[^\s<>]+$/.test(href)
        ? words.replace(/\S+/, () => `<${href}>`)
        : wrap(words, "[", `](${writeAddress(href)})`);
    })
    .join("");
}

/** Emphasis that Markdown cannot open or close where it lies is dropped, since its marks would show. */
function writeEmphases(runs: readonly TextRun[]): string {
  const same = splitWhere(runs, (run, before) => markOf(run) !== markOf(before)).map((alike) => ({
    mark: markOf(alike[0] as TextRun),
    words: splitWhere(alike, (run, before) => Boolean(run.picture || before.picture) || !run.code !== !before.code)
      .map((some) => writeRun({ ...some[0], text: some.map(({ text }) => text).join("") }))
      .join(""),
  }));
  let last = "";
  return same
    .map(({ mark, words }, at) => {
      const next = same[at + 1]?.words[0] ?? "";
      const opens = /^\s/.test(words) || (last !== "*" && (WORDY.test(words[0] ?? "") || !WORDY.test(last)));
      const closes = /\s$/.test(words) || WORDY.test(words.at(-1) ?? "") || !WORDY.test(next);
      const written = opens && closes ? wrap(words, mark) : words;
      last = written.at(-1) ?? last;
      return written;
    })
    .join("");
}

const markOf = ({ bold, italic, picture }: TextRun): string =>
  picture ? "" : (bold ? "**" : "") + (italic ? "*" : "");

function writeRun({ text, code, picture }: TextRun): string {
  if (picture) return `![${escapeInline(tidy(text))}](${writeAddress(picture)})`;
  if (!code) return escapeInline(text);
  const fence = fenceFor(text, 1);
  return text.includes("`") ? wrap(text, `${fence} `, ` ${fence}`) : wrap(text, fence);
}

/** Markdown's marks must touch their words, so the spaces at the edges stay outside. */
function wrap(text: string, open: string, close = open): string {
  const words = text.trim();
  if (!words || !open) return text;
  return `${/^\s/.test(text) ? " " : ""}${open}${words}${close}${/\s$/.test(text) ? " " : ""}`;
}

function writeAddress(address: string): string {
  return address.replace(/[\s<>()\\|`]/g, (mark) =>
    /[()]/.test(mark) ? `%${mark === "(" ? 28 : 29}` : encodeURI(mark),
  );
}

function fenceFor(code: string, least: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));
}

/** Text as one line of a paragraph. */
export function writeLine(text: Rich): string {
  return writeInline(text)
    .replace(/^(?:#(?=#*(?: |$))|[>|]|[-+](?= |$)|[-=](?=[-=| ]*$))/, "\\$&")
    .replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2");
}

/** Text as a paragraph that keeps its line breaks. */
export function writeLines(text: Rich): string {
  const lines: Rich[] = typeof text === "string" ? text.split("\n") : splitLines(text);
  return lines.map(writeLine).filter(Boolean).join("  \n");
}

export function writeHeading(depth: number, text: Rich): string {
  const plain = typeof text === "string" ? text : text.map((run) => ({ ...run, bold: false }));
  const words = writeInline(plain).replace(/(?<=^| )#+$/, "\\$&");
  return words && `${"#".repeat(Math.min(depth, 6))} ${words}`;
}

export function writeCode(code: string, language = ""): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language.replace(/[^\w+#-]/g, "")}\n${code.replace(/^\n+/, "").trimEnd()}\n${fence}`;
}

export function writeQuote(markdown: string): string {
  return markdown ? markdown.replace(/^/gm, "> ").replace(/^> $/gm, ">") : "";
}

/** The first row names the columns. */
export function writeTable(rows: readonly (readonly Rich[])[]): string {
  return joinTable(rows.map((cells) => cells.map(writeInline)));
}

/** A table of cells that are Markdown already. */
export function joinTable(rows: readonly (readonly string[])[]): string {
  const [header, ...body] = rows;
  if (!header) return "";
  const width = rows.reduce((most, { length }) => Math.max(most, length), 1);
  const writeRow = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const names = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return [writeRow(names), `|${" --- |".repeat(width)}`, ...body.map(writeRow)].join("\n");
}
