import { type Box, grow, touches } from "./geometry";

/** Finds what touches a box. */
export type BoxIndex<T> = (box: Box) => T[];

const TILES = 24;
/** A tile answers with only so many of its latest items, so that a heap of them in one place takes linear time. */
const CROWD = 400;

export function indexBoxes<T extends { readonly box: Box }>(items: readonly T[], page: Box): BoxIndex<T> {
  const side = Math.max(page.right, page.bottom, 1) / TILES;
  const tileOf = (length: number): number => Math.min(TILES - 1, Math.max(0, Math.floor(length / side)));
  const visit = (box: Box, act: (tile: number) => void): void => {
    for (let row = tileOf(box.top); row <= tileOf(box.bottom); row++) {
      for (let column = tileOf(box.left); column <= tileOf(box.right); column++) act(row * TILES + column);
    }
  };
  let tiles: Map<number, T[]> | undefined;
  const fill = (): Map<number, T[]> => {
    const filled = new Map<number, T[]>();
    for (const item of items) visit(item.box, (tile) => filled.get(tile)?.push(item) ?? filled.set(tile, [item]));
    return filled;
  };
  return (box) => {
    if (items.length === 0) return [];
    // Most pages never ask.
    tiles ??= fill();
    const found: T[] = [];
    visit(box, (tile) => {
      const inTile = tiles?.get(tile) ?? [];
      for (let at = Math.max(0, inTile.length - CROWD); at < inTile.length; at++) {
        const item = inTile[at] as T;
        if (!touches(item.box, box)) continue;
        // An item that lies in several tiles is found in the one where it begins to overlap the box.
        const first = tileOf(Math.max(item.box.top, box.top)) * TILES + tileOf(Math.max(item.box.left, box.left));
        if (first === tile) found.push(item);
      }
    });
    return found;
  };
}

/** The items, in sets of those that lie within `reach` of one another. */
export function gatherTouching<T extends { readonly box: Box }>(items: readonly T[], page: Box, reach: number): T[][] {
  const findNear = indexBoxes(items, page);
  const waiting = new Set(items);
  const sets: T[][] = [];
  for (const first of waiting) {
    const set = [first];
    waiting.delete(first);
    for (const { box } of set) {
      for (const item of findNear(grow(box, reach))) if (waiting.delete(item)) set.push(item);
    }
    sets.push(set);
  }
  return sets;
}
