import { parseMarkdown } from "../../markdown/blocks";
import { plainText, tidy } from "../../markdown/flatten";
import { splitLines, type TextRun, wordsIn } from "../../markdown/rich";
import type { Flow } from "../write-flow";

/** A line of a mail's body. One with no words and no content is the gap between two paragraphs. */
export type BodyLine = {
  /** How many quotes it lies in. */
  readonly depth: number;
  readonly words: string;
  /** A line of plain text or Markdown, a line of a styled paragraph, or the block that the line is of. */
  readonly content?: string | readonly TextRun[] | Flow;
  /** The mail program's markup puts it in a signature. */
  readonly isSigned?: boolean;
};

/** Paragraphs that are only this open and close a signature. They are characters that Unicode keeps for such use. */
export const SIGNATURE_MARKS = { open: "\ufdd0", close: "\ufdd1" } as const;

const QUOTE_MARKS = /^(?:[ \u00a0]{0,3}>[ \u00a0]?){0,50}/;
/** Gmail may wrap a line just before the ">" that closes an address. */
const WRAPPED_ADDRESS = /(<[^\s<>]{3,100})\n[> ]{0,20}>(?=(?: \p{L}+){0,2} ?:$)/gmu;
/** Programs put these around names, to set their direction. */
const UNSEEN = /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;

const clean = (text: string): string => tidy(text.replace(UNSEEN, ""));

export function listPlainLines(body: string): BodyLine[] {
  return body
    .replace(/ ?<mailto:[^<>]*>/g, "")
    .replace(WRAPPED_ADDRESS, "$1>")
    .split("\n")
    .map((line) => {
      const { marks, depth } = findMarks(line);
      const content = line.slice(marks.length);
      return { depth, words: clean(content.replace(/^\s*\*([^*:]{1,30}: ?)\*/, "$1")), content };
    });
}

export function listMarkdownLines(markdown: string): BodyLine[] {
  return listPlainLines(markdown).map((line) => {
    const [block] = /[\\*[<&]/.test(line.words) ? parseMarkdown(String(line.content).trim().slice(0, 1000)) : [];
    return { ...line, words: (block?.kind === "paragraph" && clean(plainText(block.inlines))) || line.words };
  });
}

export function listFlowLines(blocks: readonly Flow[]): BodyLine[] {
  let isSigned = false;
  const list = (some: readonly Flow[], depth: number): BodyLine[] =>
    some.flatMap((block) => {
      if (block.kind === "quote") return list(block.blocks, depth + 1);
      const mark = block.kind === "paragraph" ? wordsIn(block.text).trim() : "";
      if (mark !== SIGNATURE_MARKS.open && mark !== SIGNATURE_MARKS.close) {
        return [...splitBlock(block, depth).map((line) => ({ ...line, isSigned })), { depth, words: "" }];
      }
      isSigned = mark === SIGNATURE_MARKS.open;
      return [];
    });
  const lines = list(blocks, 0);
  return hasTypedQuotes(lines) ? lines.map(readTypedQuote) : lines;
}

function splitBlock(block: Exclude<Flow, { kind: "quote" }>, depth: number): BodyLine[] {
  const toLine = (words: string): BodyLine => ({ depth, words: clean(words), content: block });
  switch (block.kind) {
    case "paragraph":
      return splitLines(block.text).map((runs) => toStyledLine(runs, depth));
    case "table":
      return block.rows.map((cells) => toLine(cells.map(({ text }) => wordsIn(text)).join(" ")));
    case "rule":
      return [toLine("___")];
    case "item":
      return [toLine(`- ${wordsIn(block.text)}`)];
    default:
      return [toLine(wordsIn(block.text))];
  }
}

function toStyledLine(runs: readonly TextRun[], depth: number): BodyLine {
  const words = clean(wordsIn(runs));
  return { depth, words, ...((words || runs.some(({ picture }) => picture)) && { content: runs }) };
}

/** A reply in HTML to a plain mail may keep its ">" marks as text. One by itself is only a character. */
function hasTypedQuotes(lines: readonly BodyLine[]): boolean {
  return lines.some(({ words }, at) => {
    const above = lines[at - 1]?.words ?? "";
    return words.startsWith(">") && (above.startsWith(">") || /[:：]$/.test(above || (lines[at - 2]?.words ?? "")));
  });
}

function readTypedQuote(line: BodyLine): BodyLine {
  const runs: readonly TextRun[] = Array.isArray(line.content) ? line.content : [];
  const [first, ...rest] = runs.filter(({ text, picture }) => text || picture);
  if (!first || first.picture) return line;
  const { marks, depth } = findMarks(first.text);
  const bare = [{ ...first, text: first.text.slice(marks.length) }, ...rest];
  return { isSigned: line.isSigned, ...toStyledLine(bare, line.depth + depth) };
}

function findMarks(line: string): { marks: string; depth: number } {
  // ">50 people" is a sum, and no quote.
  const marks = /^>[=\d£$€]/.test(line) ? "" : (QUOTE_MARKS.exec(line)?.[0] ?? "");
  return { marks, depth: marks.split(">").length - 1 };
}
