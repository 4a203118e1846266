import type { Glyph, Rule } from "./drawing";
import { looksAlike } from "./drop-hidden";
import { type Box, heightOf, middleOf, unite, widthOf } from "./geometry";
import { gatherTouching, indexBoxes } from "./index-boxes";

/** A table whose lines are drawn. Its cells are in order, row by row from the left. */
export type Grid = { readonly cells: GridCell[] };
export type GridCell = {
  readonly grid: Grid;
  readonly box: Box;
  readonly row: number;
  readonly column: number;
  readonly across: number;
  readonly down: number;
};

/** In points. Lines closer than this are one border, as those of neighbouring cells are. */
const SLACK = 3.5;
/** More places than this are graph paper. */
const MOST_PLACES = 20_000;

/** Gives the way to the cell that a glyph lies in. */
export function findGrids(rules: readonly Rule[], page: Box): (glyph: Glyph) => GridCell | undefined {
  const straight = rules.filter(({ box, colour }) => {
    const [short, long] = [Math.min(widthOf(box), heightOf(box)), Math.max(widthOf(box), heightOf(box))];
    return short < 1 && long > SLACK && !looksAlike(colour);
  });
  const findCells = indexBoxes(gatherTouching(straight, page, SLACK).flatMap(listCells), page);
  return (glyph) => {
    const { x, y } = middleOf(glyph.box);
    return findCells({ left: x, right: x, top: y, bottom: y }).at(-1);
  };
}

function listCells(rules: readonly Rule[]): GridCell[] {
  if (rules.length < 4) return [];
  const boxes = rules.map(({ box }) => box);
  const whole = unite(boxes);
  const [level, upright] = [boxes.filter((box) => heightOf(box) < 1), boxes.filter((box) => widthOf(box) < 1)];
  // A table may be open at its sides, or at its top and bottom.
  const xs = listBorders([whole.left, whole.right, ...upright.map(({ left }) => left)]);
  const ys = listBorders([whole.top, whole.bottom, ...level.map(({ top }) => top)]);
  const [columns, rows] = [xs.length - 1, ys.length - 1];
  if (columns < 2 || rows < 2 || columns * rows > MOST_PLACES) return [];

  const walls = listSides(
    upright.map(({ left, top, bottom }) => [left, top, bottom]),
    xs,
    ys,
  );
  const floors = listSides(
    level.map(({ top, left, right }) => [top, left, right]),
    ys,
    xs,
  );
  const innerWalls = (row: number): number[] => xs.flatMap((_, at) => (at > 0 && walls[at]?.has(row) ? [at] : []));
  // Two tables may touch. Each has its own walls, which go on for two rows or more.
  const startsTable = (row: number): boolean => {
    const [far = [], above = [], own = [], below = []] = [-2, -1, 0, 1].map((step) => innerWalls(row + step));
    const isNew = own.length > 1 && above.length > 1 && own.slice(0, -1).every((at) => !above.includes(at));
    return isNew && `${far}` === `${above}` && `${own}` === `${below}`;
  };
  const cells: GridCell[] = [];
  let grid: Grid = { cells: [] };
  const taken = new Set<number>();
  for (let row = 0; row < rows; row++) {
    if (startsTable(row)) grid = { cells: [] };
    for (let column = 0; column < columns; column++) {
      if (taken.has(row * columns + column)) continue;
      let [right, bottom] = [column + 1, row + 1];
      while (right < columns && !walls[right]?.has(row) && !taken.has(row * columns + right)) right++;
      const spanned = Array.from({ length: right - column }, (_, step) => column + step);
      const goesOnDown = (): boolean =>
        spanned.every((at) => !floors[bottom]?.has(at) && (at === column || !walls[at]?.has(bottom)));
      while (bottom < rows && goesOnDown()) bottom++;
      for (let below = row; below < bottom; below++) for (const at of spanned) taken.add(below * columns + at);
      const box = { left: xs[column] ?? 0, right: xs[right] ?? 0, top: ys[row] ?? 0, bottom: ys[bottom] ?? 0 };
      const cell = { grid, box, row, column, across: right - column, down: bottom - row };
      grid.cells.push(cell);
      cells.push(cell);
    }
  }
  return cells;
}

function listBorders(places: number[]): number[] {
  const borders: number[] = [];
  for (const place of places.sort((a, b) => a - b)) {
    if (place - (borders.at(-1) ?? -Infinity) > SLACK) borders.push(place);
  }
  return borders;
}

/** For each border, the rows or columns along which it is drawn. A line is its place, its start and its end. */
function listSides(lines: readonly number[][], borders: readonly number[], crossing: readonly number[]): Set<number>[] {
  const sides = borders.map(() => new Set<number>());
  for (const [place = 0, start = 0, end = 0] of lines) {
    const side = sides[borders.findLastIndex((border) => border <= place)];
    for (const [at, from] of crossing.entries()) {
      if (start <= from + SLACK * 1.5 && end >= (crossing[at + 1] ?? Infinity) - SLACK) side?.add(at);
    }
  }
  return sides;
}
