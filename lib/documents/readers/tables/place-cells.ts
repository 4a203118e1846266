import { tidy } from "../../markdown/flatten";
import { isBlank, toRuns, wordsIn } from "../../markdown/rich";
import { Refused } from "../draft";
import type { Cell } from "./cell";
import { classifyCell } from "./classify-cell";
import type { Slot } from "./line";

/** Spans and gaps cost a file nothing, so what they may add to a table is bounded, in places and characters. */
const FREE_GROWTH = 4_000_000;
const GROWTH_PER_CHARACTER = 20;

/** Takes the size of something that a table will repeat or pad, and throws when that has been too much. */
export type Spend = (size: number) => void;

export function allowGrowth(rows: readonly (readonly (Cell | undefined)[] | undefined)[]): Spend {
  let left = FREE_GROWTH;
  rows.forEach((cells) => {
    cells?.forEach((cell) => {
      for (const { text } of toRuns(cell?.text ?? "")) left += GROWTH_PER_CHARACTER * text.length;
    });
  });
  return (size) => {
    left -= size;
    if (left < 0) throw new Refused("A table has too many merged or empty cells. Simplify it and add the file again.");
  };
}

export function toSlot({ text, isHeader = false, isBold, fill = "" }: Cell, table?: number): Slot | undefined {
  if (isBlank(text)) return undefined;
  // A comment is no part of what a cell looks like.
  const words = tidy(wordsIn(text)).replace(/ \(Comment: .*/, "");
  const isAllBold = isBold || (typeof text !== "string" && text.every((run) => run.bold || !run.text.trim()));
  return { text, words, kind: classifyCell(words), isHeader, look: (isAllBold ? "bold" : "") + fill, table };
}
