import { isBlank, joinRich, type Rich, wordsIn } from "../../markdown/rich";
import type { Cell } from "../tables/cell";
import type { Flow } from "../write-flow";

/** A cell as Word's formats have it, where one that is merged into another is still listed. */
export type WordCell = {
  readonly blocks: readonly Flow[];
  readonly across: number;
  readonly mergedInto?: "above" | "left";
  readonly isHeader?: boolean;
};

type Merged = Cell & { blocks: readonly Flow[]; across: number; down: number };

/** In characters. */
const LONGEST_HEADER = 300;

/** A table; or what its cells hold, if it only arranges the page. */
export function toTable(wordRows: readonly (readonly WordCell[])[]): Flow[] {
  const rows = mergeCells(wordRows);
  const filled = rows.map((cells) => cells.filter(({ text }) => !isBlank(text)));
  if (filled.every((cells) => cells.length < 2 || isOption(cells)) || isLayout(rows, filled)) {
    return filled.flatMap((cells) => (isOption(cells) ? [toOption(cells)] : cells.flatMap(({ blocks }) => blocks)));
  }
  return [{ kind: "table", rows }];
}

function mergeCells(rows: readonly (readonly WordCell[])[]): Merged[][] {
  let above = new Map<number, Merged>();
  return rows.map((cells) => {
    const begun: Merged[] = [];
    const byColumn = new Map<number, Merged>();
    let column = 0;
    let left: Merged | undefined;
    for (const { mergedInto, ...cell } of cells) {
      const upper = mergedInto === "above" ? above.get(column) : undefined;
      if (mergedInto === "left" && left) {
        if (left.down === 1) left.across += cell.across;
      } else {
        left = upper ?? { ...cell, text: toText(cell.blocks), down: 1 };
        if (upper) upper.down++;
        else begun.push(left);
        byColumn.set(column, left);
      }
      column += cell.across;
    }
    above = byColumn;
    return begun;
  });
}

function isLayout(rows: readonly Merged[][], filled: readonly Merged[][]): boolean {
  const holds = (cells: readonly Merged[], kind: Flow["kind"]): boolean =>
    cells.some(({ blocks }) => blocks.some((block) => block.kind === kind));
  const [top = [], ...body] = rows;
  if (filled.filter(({ length }) => length > 0).length < 2) return true;
  if (top.some(({ isHeader }) => isHeader)) return false;
  const isIrregular = body.some(({ length }) => length !== top.length);
  const isWordy = top.some(({ text }) => wordsIn(text).length > LONGEST_HEADER);
  return isWordy || holds(body.flat(), "heading") || (isIrregular && holds(rows.flat(), "table"));
}

function isBox({ text }: Cell): boolean {
  return /^[☐☑☒]$/.test(wordsIn(text).trim());
}

/** Forms line up a box and its label by giving each a cell. */
function isOption(cells: readonly Cell[]): boolean {
  return cells.length === 2 && cells.filter(isBox).length === 1;
}

function toOption(cells: readonly Cell[]): Flow {
  const boxFirst = [...cells.filter(isBox), ...cells.filter((cell) => !isBox(cell))];
  return {
    kind: "paragraph",
    text: joinRich(
      boxFirst.map(({ text }) => text),
      " ",
    ),
  };
}

function toText(blocks: readonly Flow[]): Rich {
  const lines = blocks.map((block): Rich => {
    if (block.kind === "quote") return toText(block.blocks);
    if (block.kind === "item") return joinRich([block.marker ?? "•", block.text], " ");
    if (block.kind !== "table") return "text" in block ? block.text : "";
    const rows = block.rows.map((cells) => cells.map(({ text }) => text).filter((text) => !isBlank(text)));
    return joinRich(
      rows.map((texts) => joinRich(texts, ", ")),
      "; ",
    );
  });
  return joinRich(lines, "\n");
}
