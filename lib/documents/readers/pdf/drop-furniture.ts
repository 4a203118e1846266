import type { Run } from "./list-runs";

const PAGE_NUMBER =
  /^[-–—\s]*(?:(?:page|p\.|seite|página) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|\/|von|de|sur) ?\d{1,4})?[-–—\s]*$/i;

/** Pages without their numbers, and without the lines that recur in their top or bottom margins. */
export function dropFurniture(pages: readonly (readonly Run[])[]): Run[][] {
  const margins = pages.map(listMarginal);
  const counts = new Map<string, number>();
  for (const [index, runs] of margins.entries()) {
    for (const key of new Set(runs.flatMap((run) => keysOf(run, index)))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const often = Math.min(3, Math.max(2, pages.length));
  return pages.map((runs, index) => {
    const recurs = (run: Run): boolean => keysOf(run, index).some((key) => (counts.get(key) ?? 0) >= often);
    const furniture = new Set(margins[index]?.filter((run) => PAGE_NUMBER.test(run.text) || recurs(run)));
    return runs.filter((run) => !furniture.has(run));
  });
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
  const isWithin = ({ height }: Run, top: number, bottom: number): boolean => height < top || height > bottom;
  return [...runs.filter((run) => isWithin(run, 0.07, 0.93)), ...outermost.filter((run) => isWithin(run, 0.1, 0.8))];
}

/** A line is the same on two pages when only a number differs that rises with the page. */
function keysOf({ text, height }: Run, page: number): string[] {
  const numbers = text.length > 200 ? [] : [...text.matchAll(/\d+/g)];
  const counted = numbers.map(
    ({ 0: digits, index }) => `${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
  );
  return [text, ...counted].map((key) => `${Math.round(height * 20)} ${key}`);
}
