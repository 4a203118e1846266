import { type Drawing, type Glyph, isSpace, makeGlyph, type Shape } from "./drawing";
import { looksAlike } from "./drop-hidden";
import { areaOf, type Box, encloses, grow, heightOf, holds, middleOf, unite, widthOf } from "./geometry";
import { type BoxIndex, gatherTouching, indexBoxes } from "./index-boxes";
import { BOX } from "./markers";
import type { Field } from "./read-annotations";

const TICK = /^[✓✔✗✘×✕✖xX●]$/;
const EMPTY_BOX = /^[☐□◻]$/;
/** In points. */
const LARGEST = 22;

/**
 * Tick boxes and bullets that are drawn and not typed, each known by the words beside it. Ticks the typed boxes that
 * something is drawn in, and empties the glyphs that did the ticking.
 */
export function findBoxes(
  drawing: Drawing,
  findGlyphs: BoxIndex<Glyph>,
): { ticks: Field[]; bullets: Map<Glyph, Glyph> } {
  const { page, glyphs, shapes, rules } = drawing;
  const small = shapes.filter(({ box }) => Math.max(widthOf(box), heightOf(box)) < LARGEST * 1.5);
  const [findShapes, findRules] = [indexBoxes(small, page), indexBoxes(rules, page)];
  const isMarked = (box: Box, own?: Glyph): boolean => {
    const typed = findGlyphs(box).filter(
      (glyph) => glyph !== own && TICK.test(glyph.text) && holds(box, middleOf(glyph.box)),
    );
    for (const glyph of typed) glyph.text = "";
    return typed.length > 0 || findShapes(box).some((shape) => isMarkIn(box, shape));
  };
  for (const glyph of glyphs) if (EMPTY_BOX.test(glyph.text) && isMarked(glyph.box, glyph)) glyph.text = "☑";

  // Beside empty boxes, the sign of a root is a tick: "□ Yes √ No".
  const isInChoice = ({ box }: Glyph): boolean =>
    findGlyphs({ ...box, left: 0, right: page.right }).some(({ text }) => EMPTY_BOX.test(text));
  for (const glyph of glyphs) if (glyph.text === "√" && isInChoice(glyph)) glyph.text = "☑";

  const ticks: Field[] = [];
  // A typed box that is not drawn with its label must be placed as a field is.
  for (const [at, glyph] of glyphs.entries()) {
    if (areLevel(glyph, glyphs[at - 1]) || areLevel(glyph, glyphs[at + 1]) || !BOX.test(glyph.text)) continue;
    ticks.push({ box: glyph.box, isTicked: !EMPTY_BOX.test(glyph.text) });
    glyph.text = "";
  }

  const bullets = new Map<Glyph, Glyph>();
  for (const layers of gatherTouching(small.filter(isSquarish), page, 0)) {
    const box = unite(layers.map((shape) => shape.box));
    const { y } = middleOf(box);
    const side = heightOf(box);
    // A square box of the usual size may stand in a column of its own, far after its label.
    const reach = side >= 7 && findRules(grow(box, 1)).length >= 4 ? page.right : LARGEST;
    const beside = findGlyphs({ left: box.left - reach, right: box.right + LARGEST, top: y, bottom: y }).filter(
      (glyph) => !isSpace(glyph) && glyph.angle === 0 && !holds(box, middleOf(glyph.box)),
    );
    const gapTo = (glyph: Glyph): number => Math.max(glyph.left - box.right, box.left - glyph.right);
    const [label] = beside.sort((a, b) => gapTo(a) - gapTo(b));
    if (!label || gapTo(label) < 0 || (reach === LARGEST && gapTo(label) > label.size * 1.8)) continue;
    if (side < label.size * 0.5) {
      const isOutside = beside.every((glyph) => glyph.left > box.left === label.left > box.left);
      if (isOutside && layers.some(({ colour }) => !looksAlike(colour))) bullets.set(label, makeGlyph("•", box, label));
      continue;
    }
    const isRuledOn = findRules(grow(box, 1)).some((rule) => !encloses(grow(box, side / 2), rule.box));
    if (side > Math.min(LARGEST, label.size * 1.9) || isRuledOn || !isSquarish({ box, isSlanted: false })) continue;
    const isTicked = isMarked(box);
    const isEmpty =
      isHollow(layers) && !findGlyphs(box).some((glyph) => !isSpace(glyph) && holds(box, middleOf(glyph.box)));
    if (isTicked || isEmpty) ticks.push({ box, isTicked });
  }
  return { ticks, bullets };
}

function areLevel(glyph: Glyph, other?: Glyph): boolean {
  return other !== undefined && Math.abs(other.y - glyph.y) < glyph.size * 0.6;
}

function isSquarish({ box, isSlanted }: Pick<Shape, "box" | "isSlanted">): boolean {
  return !isSlanted && heightOf(box) > 1.5 && Math.abs(widthOf(box) - heightOf(box)) < heightOf(box) * 0.2;
}

/** It has a rim, which is a line or a darker fill behind, and is pale inside. A coloured square is a chart's key. */
function isHollow(layers: readonly Shape[]): boolean {
  const inside = layers
    .filter(({ kind }) => kind !== "outline")
    .sort((a, b) => a.order - b.order)
    .at(-1);
  return layers.some((layer) => layer !== inside && !looksAlike(layer.colour)) && (!inside || isPale(inside.colour));
}

function isPale(colour?: string): boolean {
  return colour !== undefined && /^#(?:[c-f].){3}$/.test(colour);
}

/** A tick or a cross, or the dot of a chosen radio button. */
function isMarkIn(box: Box, shape: Shape): boolean {
  const share = areaOf(shape.box) / areaOf(box);
  if (!holds(box, middleOf(shape.box)) || share < 0.08) return false;
  if (shape.isSlanted || shape.kind === "trail") return share < 4;
  return shape.kind !== "outline" && share < 0.6 && isSquarish(shape) && !isPale(shape.colour);
}
