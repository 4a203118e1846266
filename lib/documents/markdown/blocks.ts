import type { SyntaxNode } from "@lezer/common";
import { GFM, parser } from "@lezer/markdown";
import { childrenOf, type Inline, readInlines, type Span } from "./inlines";
import { inLinearTime, LongSpaces, Strikes, WikiLinks } from "./syntax";

/** Only the items of an ordered list have a `number`. */
export type ListItem = { readonly number?: number; readonly checked: boolean | null; readonly blocks: Block[] };
export type Row = Span & { readonly cells: Inline[][] };
export type Block = Span &
  (
    | { readonly kind: "heading"; readonly depth: number; readonly inlines: Inline[] }
    | { readonly kind: "paragraph"; readonly inlines: Inline[] }
    | { readonly kind: "code"; readonly text: string; readonly language?: string }
    | { readonly kind: "quote"; readonly blocks: Block[] }
    | { readonly kind: "list"; readonly items: ListItem[] }
    | { readonly kind: "table"; readonly rows: Row[] }
    | { readonly kind: "rule" }
  );

// Lezer gives an offset for every mark and is some ten times as fast as micromark.
// Without HTML blocks, a line that starts with a tag is an ordinary paragraph.
export const markdownParser = inLinearTime(
  parser.configure([GFM, Strikes, WikiLinks, LongSpaces, { remove: ["HTMLBlock"] }]),
);

const FRONT_MATTER = /^\s*---[ \t]*\n(?:((?:#[^\n]*\n|\n)*[\w"'-][^\n:]*:[\s\S]*?)\n)?(?:---|\.\.\.)[ \t]*(?:\n|$)/;

export function findFrontMatter(source: string): { readonly yaml: string; readonly end: number } | null {
  const match = FRONT_MATTER.exec(source.slice(0, 20_000));
  return match && { yaml: match[1] ?? "", end: match[0].length };
}

/** Markdown as a tree whose every node knows its span of `source`. Front matter is left out. */
export function parseMarkdown(source: string): Block[] {
  const bodyStart = findFrontMatter(source)?.end ?? 0;
  const body = "\n".repeat(bodyStart) + source.slice(bodyStart);
  // Unlike GitHub, Lezer sees no table where spaces end its rule, or where dashes underline its last row.
  // Both repairs keep every offset.
  const parsed = body
    .replace(/^([ |:-]{3,})\|([ \t]+)$/gm, "$1$2|")
    .replace(/^(\|.*\n)(-{3,})$/gm, (_, row, dashes) => row + "*".repeat(dashes.length));
  return readBlocks(body, markdownParser.parse(parsed).topNode);
}

function readBlocks(source: string, parent: SyntaxNode): Block[] {
  return childrenOf(parent).flatMap((node) => readBlock(source, node) ?? []);
}

function readBlock(source: string, node: SyntaxNode): Block | null {
  const span = { start: node.from, end: node.to };
  const textOf = (part: SyntaxNode | null | undefined): string => (part ? source.slice(part.from, part.to) : "");
  const depth = /Heading(\d)$/.exec(node.name)?.[1];
  if (depth) return { kind: "heading", ...span, depth: Number(depth), inlines: readInlines(source, node) };
  switch (node.name) {
    case "Paragraph":
    case "Task":
      return { kind: "paragraph", ...span, inlines: readInlines(source, node) };
    case "FencedCode":
    case "CodeBlock": {
      const language = /^[\w+#-]{1,30}/.exec(textOf(node.getChild("CodeInfo")))?.[0].toLowerCase();
      return { kind: "code", ...span, text: node.getChildren("CodeText").map(textOf).join(""), language };
    }
    case "Blockquote":
      return { kind: "quote", ...span, blocks: readBlocks(source, node) };
    case "BulletList":
    case "OrderedList": {
      const nodes = node.getChildren("ListItem");
      const numbers = node.name === "OrderedList" ? numberItems(nodes.map((item) => textOf(item.firstChild))) : [];
      const items = nodes.map((item, at) => {
        const marker = textOf(item.getChild("Task")?.getChild("TaskMarker"));
        return { number: numbers[at], checked: marker ? marker !== "[ ]" : null, blocks: readBlocks(source, item) };
      });
      return { kind: "list", ...span, items };
    }
    case "Table": {
      const rows = childrenOf(node).filter(({ name }) => name === "TableHeader" || name === "TableRow");
      return { kind: "table", ...span, rows: rows.map((row) => readRow(source, row)) };
    }
    case "HorizontalRule":
      return { kind: "rule", ...span };
    default:
      return null;
  }
}

/** Items keep the numbers that were written, except that people write "1." before each and leave the counting to Markdown. */
function numberItems(marks: readonly string[]): number[] {
  const written = marks.map((mark) => Number.parseInt(mark, 10));
  const isLazy = written.some((number, at) => number === written[at - 1]);
  return written.map((number, at) => (isLazy ? (written[0] ?? 1) + at : number));
}

/** Lezer has no node for an empty cell, so columns are counted by their bars. */
function readRow(source: string, row: SyntaxNode): Row {
  const cells: Inline[][] = [];
  let column = 0;
  for (const child of childrenOf(row)) {
    if (child.name === "TableCell") cells[column] = readInlines(source, child);
    else if (child.name === "TableDelimiter" && child.from > row.from) column++;
  }
  return { start: row.from, end: row.to, cells: Array.from(cells, (cell) => cell ?? []) };
}
