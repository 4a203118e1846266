import type { Area } from "../tables/write-sheet";

export const MOST_ROWS = 2 ** 20;
export const MOST_COLUMNS = 2 ** 14;

/** "B" is 1. */
export function toColumn(letters: string): number {
  let column = 0;
  for (const letter of letters.toUpperCase()) column = column * 26 + letter.charCodeAt(0) - 64;
  return column - 1;
}

/** The cells of "B2", "$B$2:D9", "B:D" or "2:9". */
export function findArea(reference = ""): Area | null {
  const [, left, top, right = left, bottom = top] =
    /^([A-Z]{0,3})(\d{0,7})(?::([A-Z]{0,3})(\d{0,7}))?$/i.exec(reference.replaceAll("$", "").trim()) ?? [];
  if (!left && !top) return null;
  return {
    top: Math.max(Number(top) - 1, 0),
    left: left ? toColumn(left) : 0,
    bottom: Math.min(Number(bottom) || MOST_ROWS, MOST_ROWS) - 1,
    right: right ? toColumn(right) : MOST_COLUMNS - 1,
  };
}

export function isWithin({ top, left, bottom, right }: Area, row: number, column: number): boolean {
  return top <= row && row <= bottom && left <= column && column <= right;
}
