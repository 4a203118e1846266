import { splitWhere } from "@/lib/base/collections";
import { type Glyph, isSpace } from "./drawing";
import { type Box, boxAround, grow } from "./geometry";
import { indexBoxes } from "./index-boxes";

/** Glyphs that were drawn one after another on one baseline. */
type Stretch = { glyphs: Glyph[]; readonly at: number; readonly box: Box };

/** In glyphs. No line of a page is longer, and the limit keeps the time linear. */
const LONGEST_LINE = 400;
const isInk = (glyph: Glyph): boolean => !isSpace(glyph) && glyph.text !== "_";
const middle = ({ left, right }: Glyph): number => (left + right) / 2;

/**
 * A correction, an answer on a blank or a footnote's mark may be drawn long after its line. Moves each into the hole
 * that was left for it.
 */
export function moveLatecomers(baselines: readonly Glyph[][], page: Box): Glyph[][] {
  const stretches = baselines.map((glyphs, at): Stretch => {
    const [first, last] = [glyphs[0], glyphs.at(-1)] as [Glyph, Glyph];
    const corners = [first, last].flatMap(({ left, right, y }) => [left, right].map((x) => ({ x, y })));
    return { glyphs, at, box: boxAround(corners) };
  });
  const findStretches = indexBoxes(stretches, page);
  for (const late of stretches) {
    const { size, angle } = late.glyphs[0] as Glyph;
    if (angle !== 0 || late.glyphs.length > LONGEST_LINE) continue;
    const host = findStretches(grow(late.box, size / 2, size * 0.8)).find(
      (other) => other.at < late.at && other.glyphs.length < LONGEST_LINE && hasHoleFor(other.glyphs, late),
    );
    if (!host) continue;
    const filled = splitWhere(host.glyphs, (glyph, before) => isInk(glyph) !== isInk(before)).flatMap((some) => {
      const [first, last] = [some[0], some.at(-1)] as [Glyph, Glyph];
      const isTaken = late.glyphs.some((glyph) => middle(glyph) > first.left && middle(glyph) < last.right);
      return isInk(first) || !isTaken ? some : some.map((glyph) => ({ ...glyph, text: " ", isBlank: true }));
    });
    host.glyphs = [...filled, ...late.glyphs].sort((a, b) => middle(a) - middle(b));
    late.glyphs = [];
  }
  return stretches.map(({ glyphs }) => glyphs).filter((glyphs) => glyphs.length > 0);
}

function hasHoleFor(line: readonly Glyph[], late: Stretch): boolean {
  const ink = line.filter(isInk);
  const [first] = late.glyphs as [Glyph];
  const before = line.findLast((glyph) => middle(glyph) < middle(first) && (!isSpace(glyph) || glyph.isBlank));
  if (before?.angle !== 0 || first.left - before.right > before.size / 2) return false;
  const isMark = first.size < before.size * 0.85 && late.glyphs.length < 4;
  const isInside = !isInk(before) || ink.some(({ left }) => left > late.box.right - 1);
  const overlaps = (glyph: Glyph): boolean =>
    ink.some(({ left, right }) => middle(glyph) > left && middle(glyph) < right);
  return (
    (isMark || (isInside && Math.abs(first.y - before.y) < before.size * 0.5)) &&
    !late.glyphs.filter(isInk).some(overlaps)
  );
}

/** A character that the font lacks may be drawn after the rest of its line, in the hole that was left for it. */
export function fillHoles(glyphs: readonly Glyph[]): readonly Glyph[] {
  if (!glyphs.some(({ left, size }, at) => left < (glyphs[at - 1]?.left ?? left) - size * 0.2)) return glyphs;
  const letters = splitWhere(glyphs, ({ text }) => !/^\p{M}/u.test(text)) as [Glyph, ...Glyph[]][];
  letters.sort(([a], [b]) => a.left + a.right - b.left - b.right);
  const inked = letters.map(([glyph]) => glyph).filter(({ text }) => /[^\s\p{Sk}\p{Lm}]/u.test(text));
  const overlap = inked.some(({ left, size }, at) => left < (inked[at - 1]?.right ?? left) - size * 0.25);
  return overlap ? glyphs : letters.flat();
}
