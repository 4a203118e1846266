import { tidy } from "../../markdown/flatten";
import { isBlank, toRuns, wordsIn } from "../../markdown/rich";
import { Refused } from "../draft";
import type { Cell } from "./cell";
import { classifyCell } from "./classify-cell";
import type { Slot } from "./line";

/** Spans and gaps cost a file nothing, so what they may add to a table is bounded, in places and characters. */
const FREE_GROWTH = 4_000_000;
const GROWTH_PER_CHARACTER = 20;

/** One string may be shared by any number of cells. */
const MOST_CHARACTERS = 100_000_000;
/** A comment, or an icon beside a figure, does not change what kind of cell it is. */
const ASIDES = / \(Comment: .*|^[✅❌⚠⚫🔴🟡🟢←-↙▲▬▼○◔◑◕●]\ufe0f? (?=\P{L})/gu;

/** Takes the size of something that a table will repeat or pad, and throws when that has been too much. */
export type Spend = (size: number) => void;

export function allowGrowth(rows: readonly (readonly (Cell | undefined)[] | undefined)[]): Spend {
  let size = 0;
  rows.forEach((cells) => {
    cells?.forEach((cell) => {
      for (const { text } of toRuns(cell?.text ?? "")) size += text.length;
    });
  });
  if (size > MOST_CHARACTERS) throw new Refused("A table holds too much text. Split it and add the parts.");
  let left = FREE_GROWTH + Math.min(GROWTH_PER_CHARACTER * size, MOST_CHARACTERS);
  return (growth) => {
    left -= growth;
    if (left < 0) throw new Refused("A table has too many merged or empty cells. Simplify it and add the file again.");
  };
}

export function toSlot({ text, isHeader = false, isBold, fill = "" }: Cell, table?: number): Slot | undefined {
  if (isBlank(text)) return undefined;
  const words = tidy(wordsIn(text)).replace(ASIDES, "");
  const isAllBold = isBold || (typeof text !== "string" && text.every((run) => run.bold || !run.text.trim()));
  return { text, words, kind: classifyCell(words), isHeader, look: (isAllBold ? "bold" : "") + fill, table };
}
