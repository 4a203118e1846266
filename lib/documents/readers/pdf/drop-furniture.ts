import { splitWhere, unique } from "@/lib/base/collections";
import type { Run } from "./list-runs";

const PAGE_NUMBER =
  /^[-–—\s]*(?:(?:page|p\.|seite|página) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|\/|von|de|sur) ?\d{1,4})?[-–—\s]*$/i;

/** In points. "Step 2" in type this large heads its page, and does not number it. */
const HEADING_SIZE = 14;

const isAtEdge = ({ height }: Run): boolean => height < 0.07 || height > 0.93;

/** Pages without their numbers, and without the lines that recur in their top or bottom margins. */
export function dropFurniture(pages: readonly (readonly Run[])[]): Run[][] {
  const margins = pages.map(listMarginal);
  const counts = new Map<string, number>();
  for (const [index, runs] of margins.entries()) {
    for (const key of new Set(runs.flatMap((run) => keysOf(run, index)))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const often = Math.min(3, Math.max(2, pages.length));
  return pages.map((runs, index) => {
    const recurs = (key: string): boolean => (counts.get(key) ?? 0) >= often;
    const suspects = new Set(
      margins[index]?.filter((run) => PAGE_NUMBER.test(run.text) || keysOf(run, index).some(recurs)),
    );
    const lines = suspects.size > 0 ? listLines(runs) : [];
    const furniture = new Set(
      lines.flatMap((line, at) => {
        if (line.every((run) => suspects.has(run))) return line;
        // Beside words of the page's own, a number or a word that recurs may be a figure or a table's cell.
        const isRow = [lines[at - 1], lines[at + 1]].some((other) => other && areRows(line, other));
        return line.filter((run) => {
          if (!suspects.has(run)) return false;
          const [same = "", ...counted] = keysOf(run, index);
          if (counted.some(recurs)) return true;
          return !isRow && (recurs(same) || !/^\d+$/.test(run.text) || isAtEdge(run));
        });
      }),
    );
    return runs.filter((run) => !furniture.has(run));
  });
}

function listLines(runs: readonly Run[]): Run[][] {
  const sorted = runs.toSorted((a, b) => a.y - b.y);
  return splitWhere(sorted, (run, before) => run.y - before.y > run.size / 2);
}

/** Whether two lines are near, and have cells in the same columns. */
function areRows(line: readonly Run[], other: readonly Run[]): boolean {
  const [first, second] = [line[0], other[0]] as [Run, Run];
  if (first.cell && first.cell.grid === second.cell?.grid) return true;
  if (Math.abs(first.y - second.y) > first.size * 3.5) return false;
  const columns = line
    .slice(0, 20)
    .map((run) => other.findIndex(({ left, right }) => left < run.right && run.left < right));
  return unique(columns.filter((column) => column >= 0)).length > 1;
}

/** Runs at the very edge, or on an outermost line that stands apart from the rest. */
function listMarginal(runs: readonly Run[]): Run[] {
  const sorted = runs.toSorted((a, b) => a.height - b.height);
  const outermost = [sorted, sorted.toReversed()].flatMap((inward) => {
    const [edge] = inward;
    const count = inward.findIndex(({ y }) => edge && Math.abs(y - edge.y) > edge.size / 2);
    const next = inward[count];
    return edge && next && Math.abs(next.y - edge.y) > edge.size * 2.2 ? inward.slice(0, count) : [];
  });
  return [...runs.filter(isAtEdge), ...outermost.filter(({ height }) => height < 0.1 || height > 0.8)];
}

/** A line is the same on two pages when only a number differs that rises with the page. */
function keysOf({ text, height, size }: Run, page: number): string[] {
  const isHeading = size >= HEADING_SIZE && /\p{L}/u.test(text);
  const numbers = text.length > 200 || isHeading ? [] : [...text.matchAll(/(?<![\p{Sc}\d])\d+/gu)];
  const counted = numbers.map(
    ({ 0: digits, index }) => `${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
  );
  return [text, ...counted].map((key) => `${Math.round(height * 20)} ${key}`);
}
