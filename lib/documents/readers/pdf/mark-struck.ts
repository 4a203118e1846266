import { splitWhere } from "@/lib/base/collections";
import { type Glyph, isSpace, type Rule } from "./drawing";
import { looksAlike } from "./drop-hidden";
import { encloses, grow, heightOf, holds, middleOf, turn, unite } from "./geometry";
import type { BoxIndex } from "./index-boxes";

/** Above the baseline, in font sizes. An underline lies below the first, and an overline above the second. */
const [LOWEST, HIGHEST] = [0.14, 0.56];

/** Marks the glyphs that a line is drawn through, and gives the lines that strike nothing. */
export function markStruck(rules: readonly Rule[], findGlyphs: BoxIndex<Glyph>): Rule[] {
  return rules.filter((rule) => {
    const crossed = rule.isSide ? [] : listCrossed(rule, findGlyphs);
    for (const glyph of crossed) glyph.isStruck = true;
    return crossed.length === 0;
  });
}

/** Marks the glyphs that a row of X's or slashes is typed over, and empties that row. */
export function markOvertyped(glyphs: readonly Glyph[], findGlyphs: BoxIndex<Glyph>): void {
  const marks = glyphs.filter(({ text }) => text === "X" || text === "/");
  for (const row of splitWhere(marks, (mark, before) => mark.order !== before.order || mark.left - before.right > 1)) {
    const [first] = row;
    if (!first || row.length < 2) continue;
    const box = unite(row.map((mark) => mark.box));
    const under = findGlyphs(box).filter(
      (glyph) =>
        glyph.order < first.order &&
        glyph.text !== first.text &&
        /\S/.test(glyph.text) &&
        holds(grow(box, first.size / 3, 0), middleOf(glyph.box)),
    );
    if (under.filter((glyph) => holds(box, middleOf(glyph.box)) && /[\p{L}\d]/u.test(glyph.text)).length < 2) continue;
    for (const glyph of under) glyph.isStruck = true;
    for (const mark of row) mark.text = "";
  }
}

function listCrossed(rule: Rule, findGlyphs: BoxIndex<Glyph>): Glyph[] {
  const near = findGlyphs(grow(rule.box, 3)).filter((glyph) => !isSpace(glyph) && shows(rule, glyph));
  const slashed = listSlashed(rule, near);
  if (slashed.length > 0) return slashed;
  const heights = near.map((glyph) => heightOver(glyph, rule));
  const crossed = near.filter((_, at) => (heights[at] as number) >= LOWEST && (heights[at] as number) <= HIGHEST);
  const [first] = crossed;
  if (!first) return [];
  // The line under a word passes through its subscript.
  const underlined = near.filter((_, at) => (heights[at] as number) < LOWEST);
  if (underlined.some(({ size }) => crossed.every((glyph) => glyph.size < size * 0.9))) return [];
  // A chart's or a table's line, which only happens to meet some words, goes on far past them.
  const left = crossed.reduce((least, glyph) => Math.min(least, glyph.left), Infinity);
  const words = crossed.reduce((most, glyph) => Math.max(most, glyph.right), -Infinity) - left;
  const length = Math.hypot(rule.to.x - rule.from.x, rule.to.y - rule.from.y);
  const startsWithThem = first.angle === 0 && Math.abs(rule.box.left - left) < first.size / 2 && words > first.size * 5;
  return length - words > Math.max(first.size * 3, words) && !startsWithThem ? [] : crossed;
}

/** The glyphs that a line crosses out from corner to corner. */
function listSlashed({ box }: Rule, near: readonly Glyph[]): Glyph[] {
  if (heightOf(box) < 3) return [];
  const under = near.filter((glyph) => holds(box, middleOf(glyph.box)));
  const [first] = under;
  if (!first || under.length < 2 || under.some(({ y }) => Math.abs(y - first.y) > first.size / 2)) return [];
  const words = unite(under.map((glyph) => glyph.box));
  return encloses(grow(words, first.size * 0.6), box) && heightOf(box) > heightOf(words) * 0.6 ? under : [];
}

/** A label on a diagram's line has a patch behind it that hides the line. A broad band is a highlight. */
function shows({ order, colour, width }: Rule, { backdrop, size }: Glyph): boolean {
  return width < size * 0.3 && (backdrop === undefined ? !looksAlike(colour) : order >= backdrop);
}

/** How far above the baseline the line passes the glyph's middle. NaN when it runs another way, or ends before. */
function heightOver({ left, right, y, angle, size, font }: Glyph, rule: Rule): number {
  const [from, to] = [turn(rule.from, angle), turn(rule.to, angle)];
  const along = ((left + right) / 2 - from.x) / (to.x - from.x);
  if (!(along >= 0 && along <= 1) || Math.abs(to.y - from.y) > Math.abs(to.x - from.x) * 0.25) return Number.NaN;
  // Upright writing is set around its line, and not on it.
  return (y - from.y - (to.y - from.y) * along) / size + (font.isVertical ? 0.35 : 0);
}
