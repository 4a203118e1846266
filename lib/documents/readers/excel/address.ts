import type { Area } from "../tables/write-sheet";

export const MOST_ROWS = 2 ** 20;
export const MOST_COLUMNS = 2 ** 14;

/** "B" and "B7" are in column 1. */
export function toColumn(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) % 32);
  return Math.max(column - 1, 0);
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
