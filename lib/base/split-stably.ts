import { sha256 } from "./ids";

/** `rank` says how good a place its start is for a cut; `text` settles ties. */
export type Piece = { readonly size: number; readonly rank: number; readonly text: string };

/**
 * Divides items into runs of at most `max`, and where possible at least `min`. Each cut falls at the best
 * place in its range, which depends on the items' content and not on their distance from the start. So a
 * change to one item moves only the cuts beside it.
 */
export function splitStably<T>(
  items: readonly T[],
  describe: (item: T, before?: T) => Piece,
  { min, max }: { min: number; max: number },
): T[][] {
  const offsets = [0];
  const merits = items.map((item, at) => {
    const { size, rank, text } = describe(item, items[at - 1]);
    offsets.push((offsets[at] ?? 0) + size);
    return rank + Number.parseInt(sha256(text).slice(0, 8), 16) / 2 ** 32;
  });
  const sizeOf = (from: number, to: number): number => (offsets[to] ?? 0) - (offsets[from] ?? 0);
  const findCut = (from: number, to: number): number => {
    let best = { at: from + 1, merit: -Infinity, lesser: 0 };
    for (let at = from + 1; at < to; at++) {
      const lesser = Math.min(sizeOf(from, at), sizeOf(at, to));
      const merit = lesser < min ? -1 : (merits[at] ?? 0);
      if (merit > best.merit || (merit === best.merit && lesser > best.lesser)) best = { at, merit, lesser };
    }
    return best.at;
  };
  const runs: T[][] = [];
  const ranges: [number, number][] = items.length > 0 ? [[0, items.length]] : [];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const [from, to] = range;
    if (to - from === 1 || sizeOf(from, to) <= max) runs.push(items.slice(from, to));
    else {
      const cut = findCut(from, to);
      ranges.push([cut, to], [from, cut]);
    }
  }
  return runs;
}
