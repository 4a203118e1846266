import { unique } from "@/lib/base/collections";
import { type Glyph, isSpace } from "./drawing";
import { fillHoles, moveLatecomers } from "./fill-holes";
import type { GridCell } from "./find-grids";
import type { Box } from "./geometry";
import { joinMarkers } from "./join-labels";
import { hasRightToLeft } from "./order-line";

/** Glyphs on one baseline with no wide gap, from the left. */
export type Line = { readonly glyphs: Glyph[]; readonly cell?: GridCell };

/** In font sizes. */
const [CELL_GAP, WIDE_GAP] = [0.42, 0.95];
const CELL_EDGES = /^[\p{Ll}\p{Lu}\d%)]+[\p{Lu}\d\p{Sc}]$/u;

/** A place on the page is one number, in which a row counts for this much. */
const ROW = 32_768;
const NEIGHBOURS = [-ROW, 0, ROW].flatMap((row) => [row - 1, row, row + 1]);
const ACCENT = /^\p{Mn}+$/u;

/**
 * In the order of drawing, which in nearly all files is the order of reading, columns included. `bullets` has those
 * that are drawn as shapes, each under the glyph beside it.
 */
export function groupGlyphs(
  glyphs: readonly Glyph[],
  bullets: ReadonlyMap<Glyph, Glyph>,
  findCell: (glyph: Glyph) => GridCell | undefined,
  isPageFromRight: boolean,
  page: Box,
): Line[] {
  const bulleted: Glyph[] = [];
  for (const glyph of glyphs) {
    if (!glyph.text) continue;
    const bullet = bullets.get(glyph);
    if (bullet && (bullet.left < glyph.left || isPageFromRight)) bulleted.push(bullet);
    bulleted.push(glyph);
  }
  const typesSpaces = glyphs.filter(isSpace).length > glyphs.length / 20;
  return moveLatecomers(splitBaselines(dropOverprints(bulleted)), page).flatMap((drawn) => {
    // Programs draw the stretches of such a line in any order, so only their places count.
    const isMixed = isPageFromRight || drawn.some(({ text }) => hasRightToLeft(text));
    const lines = splitAtGaps(isMixed ? sortFromLeft(drawn) : fillHoles(drawn), findCell, typesSpaces);
    return joinMarkers(isPageFromRight ? lines.reverse() : lines, isPageFromRight);
  });
}

/** Some programs draw a word twice, to make it bold or give it a shadow. */
function dropOverprints(glyphs: readonly Glyph[]): Glyph[] {
  const drawn = new Map<number, Glyph>();
  let kept: Glyph | undefined;
  return glyphs.filter((glyph) => {
    const { text, left, right, y, size } = glyph;
    if (isSpace(glyph) || right - left < size * 0.15) return true;
    const key = Math.round(y) * ROW + Math.round(left);
    const isCopy = (step: number): boolean => {
      const other = drawn.get(key + step);
      return other?.text === text && other.order !== glyph.order && Math.abs(other.left - left) < size * 0.1;
    };
    // Once a stretch has shown something new, the rest of it is new too.
    if (kept?.order !== glyph.order && NEIGHBOURS.some(isCopy)) return false;
    drawn.set(key, glyph);
    kept = glyph;
    return true;
  });
}

function splitBaselines(glyphs: readonly Glyph[]): Glyph[][] {
  const baselines: Glyph[][] = [];
  let base: Glyph | undefined;
  for (const glyph of glyphs) {
    const touches = Math.abs(glyph.left - (baselines.at(-1)?.at(-1)?.right ?? Infinity)) < glyph.size / 2;
    const isScript = base && touches && glyph.size < base.size * 0.85 && glyph.y < base.y;
    const reach = base ? Math.max(base.size, glyph.size) * (isScript ? 0.75 : 0.6) : 0;
    const isLevel = base && Math.abs(glyph.angle - base.angle) < 0.05 && Math.abs(glyph.y - base.y) <= reach;
    if (isLevel) baselines.at(-1)?.push(glyph);
    else if (!isSpace(glyph)) baselines.push([glyph]);
    if (!isSpace(glyph) && (!base || !isLevel || glyph.size >= base.size)) base = glyph;
  }
  return baselines;
}

/** A vowel point or an accent joins the letter that it is set on. */
function sortFromLeft(glyphs: readonly Glyph[]): Glyph[] {
  const middle = ({ left, right }: Glyph): number => (left + right) / 2;
  const sorted = glyphs.map((glyph) => ({ ...glyph })).sort((a, b) => middle(a) - middle(b));
  const letters: Glyph[] = [];
  let accents: Glyph[] = [];
  const settle = (next?: Glyph): void => {
    const before = letters.at(-1);
    for (const { text, left, size } of accents) {
      const isOnNext = next && (!before || isSpace(before) || (!isSpace(next) && left >= next.left - size * 0.1));
      const letter = isOnNext ? next : before;
      if (letter && !isSpace(letter)) letter.text = unique([...letter.text, ...text]).join("");
    }
    accents = [];
  };
  for (const glyph of sorted) {
    if (ACCENT.test(glyph.text)) accents.push(glyph);
    else {
      settle(glyph);
      letters.push(glyph);
    }
  }
  settle();
  return letters;
}

/** Where a program types its spaces, even a narrow gap that has none lies between two cells. */
function splitAtGaps(
  glyphs: readonly Glyph[],
  findCell: (glyph: Glyph) => GridCell | undefined,
  typesSpaces: boolean,
): Line[] {
  const lines: Line[] = [];
  let isOneLine: boolean | undefined;
  let last: Glyph | undefined;
  /** Where the line ends so far, with any blank that follows its words closely. */
  let end = -Infinity;
  for (const glyph of glyphs) {
    const open = lines.at(-1);
    if (isSpace(glyph)) {
      if (glyph.isBlank && glyph.left - end < glyph.size * WIDE_GAP) end = Math.max(end, glyph.right);
      open?.glyphs.push(glyph);
      continue;
    }
    const cell = findCell(glyph);
    const gap = last ? (glyph.left - last.right) / Math.max(last.size, glyph.size) : Infinity;
    // Words that run over a border belong to the cell in which they begin.
    const isInCell = open?.cell === cell || Math.abs(gap) < 0.05;
    const isBare =
      typesSpaces && gap > CELL_GAP && open?.glyphs.at(-1) === last && CELL_EDGES.test(`${last?.text}${glyph.text}`);
    // An accent is set over its letter, but a letter over another is the start of something else.
    const overlaps =
      gap < -1.2 || (gap < -0.3 && last?.order !== glyph.order && /^[\dA-Za-z]{2}$/.test(`${last?.text}${glyph.text}`));
    const isPastBlank = glyph.left - end < glyph.size * CELL_GAP;
    if (last && gap > WIDE_GAP) isOneLine ??= isJustified(glyphs);
    if (open && isInCell && (gap <= WIDE_GAP || isOneLine || isPastBlank) && !overlaps && !isBare)
      open.glyphs.push(glyph);
    else lines.push({ glyphs: [glyph], cell });
    last = glyph;
    end = glyph.right;
  }
  return lines;
}

/** Whether it is one stretch of prose whose spaces were all widened alike, to fill a narrow column. */
function isJustified(glyphs: readonly Glyph[]): boolean {
  if (glyphs.some(({ order }) => order !== glyphs[0]?.order)) return false;
  const spaces = glyphs.flatMap((glyph, at) => {
    const [before, after] = [glyphs[at - 1], glyphs[at + 1]];
    return isSpace(glyph) && before && after ? [{ width: after.left - before.right, after }] : [];
  });
  const isTouching = (glyph: Glyph, at: number): boolean => {
    const before = glyphs[at - 1];
    return !before || isSpace(before) || isSpace(glyph) || glyph.left - before.right < glyph.size * CELL_GAP;
  };
  return (
    spaces.some(({ after }) => /\p{Ll}/u.test(after.text)) &&
    spaces.every(
      ({ width, after }) => !isSpace(after) && Math.abs(width - (spaces[0]?.width ?? 0)) < after.size * 0.2,
    ) &&
    glyphs.every(isTouching)
  );
}
