import { splitWhere } from "@/lib/base/collections";
import type { TextRun } from "../../markdown/rich";
import type { Flow } from "../write-flow";

/** What one chat program writes its own way. `read` turns a match of `pattern`, which has no groups, into text. */
export type Dialect = {
  readonly pattern: string;
  readonly read: (match: string) => TextRun;
  /** For all other text, and for code. */
  readonly decode?: (text: string, isCode: boolean) => string;
};

const STYLES: Record<string, Partial<TextRun>> = { "*": { bold: true }, _: { italic: true }, "~": { struck: true } };
/** A mark counts only where it touches its words and no others, so "~5 or ~6" and "snake_case" are as they are. */
const STYLED = Object.keys(STYLES)
  .map((mark) => String.raw`(?<![\p{L}\d])[${mark}](?=[^\s${mark}])[^${mark}\n]+(?<=\S)[${mark}](?![\p{L}\d])`)
  .join("|");
const ITEM = /^( {0,16})(?:[-*•◦▪]|(\d{1,3}\.)) +(?=\S)/;
/** Slack spells the mark as an entity. ">5 came" is no quotation. */
const QUOTE = /^(?:> |&gt; ?)/;

/** A function that reads the light markup that WhatsApp and Slack share. */
export function markupReader({ pattern, read, decode = (text) => text }: Dialect): (text: string) => Flow[] {
  const spans = new RegExp(`(\`\`\`[^\`\\n]+\`\`\`|\`[^\`\\n]+\`)|(${pattern})|(${STYLED})`, "u");
  const readLine = (line: string): TextRun[] =>
    line.split(spans).flatMap((piece = "", at): TextRun[] => {
      if (!piece) return [];
      if (at % 4 === 1) return [{ text: decode(piece.replaceAll("`", ""), true), code: true }];
      if (at % 4 === 2) return [read(piece)];
      if (at % 4 === 0) return [{ text: decode(piece, false) }];
      return readLine(piece.slice(1, -1)).map((run) => ({ ...run, ...STYLES[piece.charAt(0)] }));
    });
  const toBlock = (line: string): Flow => {
    const [opening, indent = "", marker] = ITEM.exec(line) ?? [];
    if (!opening) return { kind: "paragraph", text: readLine(line) };
    return { kind: "item", level: indent.length, marker, text: readLine(line.slice(opening.length)) };
  };
  const readProse = (text: string): Flow[] =>
    splitWhere(text.split("\n"), (line, before) => QUOTE.test(line) !== QUOTE.test(before)).flatMap((lines): Flow[] => {
      const blocks = lines.map((line) => toBlock(line.replace(QUOTE, "")));
      return QUOTE.test(lines[0] ?? "") ? [{ kind: "quote", blocks }] : blocks;
    });
  return (text) =>
    text
      .split(/```(?=[^`]*\n)([^`]+)```/)
      .flatMap((piece, at): Flow[] => (at % 2 ? [{ kind: "code", text: decode(piece, true) }] : readProse(piece)));
}
