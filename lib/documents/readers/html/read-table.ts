import { isBlank, joinRich, type Rich, wordsIn } from "../../markdown/rich";
import type { Cell } from "../tables/cell";
import type { Flow } from "../write-flow";
import { type HtmlElement, type HtmlNode, holds, isElement } from "./element";

const MAX_SPAN = 100;
/** In characters. */
const LONGEST_HEADER = 300;

type ReadCell = { readonly element: HtmlElement; readonly blocks: Flow[]; readonly text: Rich };

/** A table of records as one block. One that only arranges a page gives the blocks of its cells. */
export function readTable(
  table: HtmlElement,
  read: (nodes: readonly HtmlNode[], parent: HtmlElement) => Flow[],
): Flow[] {
  // A caption stands above the rows, and so does anything that strays between them.
  const above: Flow[][] = [];
  const partsOf = (parent: HtmlElement, name: RegExp): HtmlElement[] => {
    const isPart = (node: HtmlNode): node is HtmlElement => isElement(node) && name.test(node.name);
    above.push(
      read(
        parent.children.filter((node) => !isPart(node)),
        parent,
      ),
    );
    return parent.children.filter(isPart);
  };
  const placeOf = ({ name }: HtmlElement): number => ["thead", "tbody", "tfoot"].indexOf(name);
  const rows = partsOf(table, /^t(?:head|body|foot)$/)
    .sort((a, b) => placeOf(a) - placeOf(b))
    .flatMap((group) => partsOf(group, /^tr$/))
    .map((row) =>
      partsOf(row, /^t[dh]$/).map((element) => {
        const blocks = read(element.children, element);
        return { element, blocks, text: flattenFlow(blocks) };
      }),
    );
  if (isLayout(table, rows)) return [...above.flat(), ...rows.flatMap(unwrapRow)];
  return [...above.flat(), { kind: "table", rows: rows.map((cells) => cells.map(toCell)) }];
}

function toCell({ element: { name, attributes, parent }, text }: ReadCell): Cell {
  const spanOf = (value = ""): number => Math.min(MAX_SPAN, Math.max(1, Number.parseInt(value, 10) || 1));
  const down = attributes.rowspan === "0" ? MAX_SPAN : spanOf(attributes.rowspan);
  return {
    text,
    across: spanOf(attributes.colspan),
    down,
    isHeader: name === "th" || parent?.parent?.name === "thead",
  };
}

/** A table that arranges a page or boxes a note, and whose rows are no records. */
function isLayout(table: HtmlElement, rows: readonly ReadCell[][]): boolean {
  const isRecord = (cells: readonly ReadCell[]): boolean => cells.filter(({ text }) => !isBlank(text)).length > 1;
  if (/presentation|none/.test(table.attributes.role ?? "") || rows.length < 2 || !rows.some(isRecord)) return true;
  const isSection = ({ blocks }: ReadCell): boolean =>
    blocks.some((block) => block.kind === "heading" && block.depth <= 3);
  if (rows.slice(1).some((cells) => cells.some(isSection))) return true;
  const [top = []] = rows;
  if (top.some(({ element }) => element.name === "th")) return false;
  const isRegular = rows.every(({ length }) => length === top.length);
  const isNest = !isRegular && holds(table, ({ name }) => name === "table");
  return isNest || top.some(({ text }) => wordsIn(text).length > LONGEST_HEADER);
}

/** A box or a label in a cell of its own stays with the words beside it. */
function unwrapRow(cells: readonly ReadCell[]): Flow[] {
  const filled = cells.filter(({ blocks }) => blocks.length > 0);
  const isPair =
    filled.length === 2 &&
    filled.every(({ blocks }) => blocks.length === 1 && blocks[0]?.kind === "paragraph") &&
    /^[☐☑☒✅❌]$|:$/.test(wordsIn(filled[0]?.text ?? "").trim());
  if (!isPair) return filled.flatMap(({ blocks }) => blocks);
  return [
    {
      kind: "paragraph",
      text: joinRich(
        filled.map(({ text }) => text),
        " ",
      ),
    },
  ];
}

/** Blocks as the lines of one text, for a place that can hold nothing else. */
export function flattenFlow(blocks: readonly Flow[]): Rich {
  const linesOf = (block: Flow): Rich[] => {
    switch (block.kind) {
      case "item": {
        const box = block.ticked === undefined ? "" : block.ticked ? "☑" : "☐";
        return [
          joinRich([block.marker ?? "", box, block.text].filter(Boolean), " "),
          ...(block.blocks ?? []).flatMap(linesOf),
        ];
      }
      case "quote":
        return block.blocks.flatMap(linesOf);
      case "table":
        return block.rows.map((cells) =>
          joinRich(
            cells.map(({ text }) => text),
            " ",
          ),
        );
      default:
        return "text" in block ? [block.text] : [];
    }
  };
  return joinRich(blocks.flatMap(linesOf), "\n");
}
