import { splitWhere } from "@/lib/base/collections";
import { isBlank, joinRich, mergeRuns, type Rich } from "../markdown/rich";
import { writeCode, writeHeading, writeLines, writeQuote } from "../markdown/write";
import type { Cell } from "./tables/cell";
import { writeCells } from "./tables/write-cells";
import { ANY_BOX } from "./write-typed-boxes";

type ListItem = {
  readonly kind: "item";
  /** Any numbers that grow with depth will do. */
  readonly level: number;
  readonly text: Rich;
  /** Its number as shown, such as "3.", "(a)" or "2.1". A bullet has none. */
  readonly marker?: string;
  readonly ticked?: boolean;
  /** More paragraphs, code or tables that belong to it. */
  readonly blocks?: readonly Flow[];
};

/** A block of a document as a person sees it, whatever the format. */
export type Flow =
  | { readonly kind: "heading"; readonly depth: number; readonly text: Rich }
  | { readonly kind: "paragraph"; readonly text: Rich }
  | ListItem
  | { readonly kind: "table"; readonly rows: readonly (readonly Cell[])[] }
  | { readonly kind: "code"; readonly text: string; readonly language?: string }
  | { readonly kind: "quote"; readonly blocks: readonly Flow[] }
  | { readonly kind: "rule" };

/** The boxes that people type, or choose as a list's bullet. */
const BOX = /^\s*(?:([☐□◻⬜]|\[ \] )|[☑☒✅✔✓]|\[[xX]\] )\ufe0f?\s*/u;

/** Blocks as Markdown, in which neighbouring items form one list. */
export function writeFlow(blocks: readonly Flow[]): string {
  const shown = blocks.map(readBox).filter((block) => !isEmpty(block));
  return splitWhere(shown, (block, before) => block.kind !== "item" || before.kind !== "item")
    .map((some) => (some[0]?.kind === "item" ? writeList(some as ListItem[]) : writeBlock(some[0] as Flow)))
    .filter(Boolean)
    .join("\n\n");
}

function isEmpty(block: Flow): boolean {
  return "text" in block && isBlank(block.text) && !(block.kind === "item" && block.blocks?.length);
}

/** A box that opens a line makes a task of it. A form's own box does so only in a list, and is otherwise an answer. */
function readBox(block: Flow): Flow {
  if (block.kind !== "paragraph" && block.kind !== "item") return block;
  const item = block.kind === "item" ? block : { kind: "item" as const, level: 0, text: block.text };
  const bullet = BOX.exec(item.marker ?? "");
  if (bullet) return { ...item, marker: undefined, ticked: !bullet[1] };
  const [first, ...rest] = mergeRuns(block.text);
  const box = first && !first.picture && !first.code && BOX.exec(first.text);
  if (!box || (first.isField && block.kind === "paragraph") || item.ticked !== undefined) return block;
  const text = [{ ...first, text: first.text.slice(box[0].length) }, ...rest];
  const isTask = ANY_BOX.test(box[0]) && !text.some((run) => ANY_BOX.test(run.text));
  return isTask ? { ...item, text, ticked: !box[1] } : block;
}

function writeBlock(block: Flow): string {
  switch (block.kind) {
    case "heading":
      return writeHeading(block.depth, block.text);
    case "table":
      return writeCells(block.rows);
    case "code":
      return writeCode(block.text, block.language);
    case "quote":
      return writeQuote(writeFlow(block.blocks));
    case "rule":
      return "---";
    default:
      return writeLines(block.text);
  }
}

function writeList(items: readonly ListItem[]): string {
  // Markdown cannot skip a level: an item indented too far would be code.
  let open: { level: number; indent: string; bullet: string }[] = [];
  const written = items.map(({ level, text, marker = "", ticked, blocks = [] }, at) => {
    const before = open.find((outer) => outer.level === level)?.bullet ?? "";
    open = open.filter((outer) => outer.level < level);
    const number = /^(\d{1,9})[.)]?$/.exec(marker.trim())?.[1];
    // In one list, a number that comes twice would be counted on. Another stop begins another list.
    const stop = before.endsWith(") ") === (before.slice(0, -2) === number) ? "." : ")";
    const bullet = number ? `${number}${stop} ` : "- ";
    const outer = open.at(-1)?.indent ?? "";
    const indent = outer + " ".repeat(bullet.length);
    open.push({ level, indent, bullet });
    // Markdown numbers only in digits, so "(a)" and "2.1" go into the item's words.
    const words = writeLines(number || !marker.trim() ? text : joinRich([marker.trim(), text], " "));
    const box = ticked === undefined ? "" : `[${ticked ? "x" : " "}] `;
    const body = [box + words, writeFlow(blocks)].filter(Boolean).join("\n\n");
    // Under a line of words, a list can begin only at 1.
    const needsGap = number && number !== "1" && (items[at - 1]?.level ?? level) < level;
    return `${needsGap ? "\n" : ""}${outer}${bullet}${body.replace(/\n(?=.)/g, `\n${indent}`)}`;
  });
  return written.join("\n");
}
