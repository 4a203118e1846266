import type { Drawing, Font, Glyph } from "./drawing";
import { multiply, touches, transform, turn } from "./geometry";
import { type Pen, paintsOver } from "./pen";
import { spellGlyph } from "./spell-glyph";

/** A font and a glyph as pdf.js gives them. */
type LoadedFont = {
  readonly name?: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly vertical?: boolean;
  readonly isType3Font?: boolean;
  readonly missingFile?: boolean;
  readonly fontMatrix?: readonly number[];
};
export type ShownGlyph = {
  readonly unicode: string;
  readonly originalCharCode: number;
  readonly width: number;
  readonly isSpace: boolean;
  readonly vmetric?: readonly number[];
};

export type Typeface = {
  readonly font: Font;
  /** What one unit of a glyph's width is, and how tall the letters are, at a font size of 1. */
  readonly unit: number;
  em?: number;
  /** Its glyphs are drawings, which may have colours of their own. */
  readonly isDrawn: boolean;
  readonly spell: (glyph: ShownGlyph) => string;
};

const [FILL, STROKE, FILL_AND_STROKE, INVISIBLE, CLIP] = [0, 1, 2, 3, 7];

export function makeTypeface(id: string, loaded: LoadedFont): Typeface {
  const name = (loaded.name ?? "").replace(/^[A-Z]{6}\+/, "");
  const spelt = new Map<number, string>();
  return {
    font: {
      id,
      name,
      isBold: Boolean(loaded.bold) || /bold|black|heavy|-Medi(?:Ital)?$|^(?:CM|SF)BX/i.test(name),
      isItalic: Boolean(loaded.italic) || /ital|oblique|-It$|^(?:CM|SF)TI/i.test(name),
      isVertical: Boolean(loaded.vertical),
    },
    unit: loaded.fontMatrix?.[0] ?? 0.001,
    em: loaded.isType3Font ? undefined : 1,
    isDrawn: Boolean(loaded.isType3Font),
    spell: ({ unicode, originalCharCode: code }) => {
      if (!spelt.has(code)) spelt.set(code, spellGlyph(name, unicode, loaded.missingFile ? code : undefined));
      return spelt.get(code) ?? "";
    },
  };
}

/** Adds the glyphs of one text operator, among which numbers are moves, and advances the pen past them. */
export function traceText(
  drawing: Drawing,
  shown: readonly (ShownGlyph | number)[],
  pen: Pen,
  order: number,
  isOff: boolean,
): void {
  const { typeface, fontSize, stretch } = pen;
  if (!typeface) return;
  const { font, unit } = typeface;
  typeface.em ??= guessEm(shown, unit);
  const matrix = multiply(pen.matrix, pen.lineMatrix);
  const [a, b, c, d] = matrix;
  const sign = Math.sign(fontSize * stretch * unit) || 1;
  const exact = font.isVertical ? Math.atan2(-d, -c) : Math.atan2(b * sign, a * sign);
  const angle = Math.abs(exact) < 0.001 ? 0 : exact;
  const size = Math.abs((fontSize * (typeface.em ?? 1) * (a * d - b * c)) / Math.hypot(a, b)) || 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const pointAt = (advance: number) =>
    font.isVertical ? transform(matrix, 0, pen.rise - advance) : transform(matrix, advance * stretch, pen.rise);
  const { colour, isInkless } = findInk(pen);
  // What is painted next shows only in the letters.
  if (pen.textMode > INVISIBLE) pen.isClipExact = false;

  for (const glyph of shown) {
    if (typeof glyph === "number") {
      pen.advance += ((font.isVertical ? glyph : -glyph) * fontSize) / 1000;
      continue;
    }
    const width = (font.isVertical ? -(glyph.vmetric?.[0] ?? -glyph.width) : glyph.width) * unit * fontSize;
    const [start, end] = [pointAt(pen.advance), pointAt(pen.advance + width)];
    const spacing = pen.charSpacing + (glyph.isSpace ? pen.wordSpacing : 0);
    pen.advance += width + (font.isVertical ? -spacing : spacing);
    const text = typeface.spell(glyph);
    if (!text || !Number.isFinite(start.x + start.y + end.x + end.y)) continue;
    // The box reaches from the baseline to the height of a capital.
    const [upX, upY] = [sin * size * 0.7, -cos * size * 0.7];
    const box = {
      left: Math.min(start.x, end.x) + Math.min(0, upX),
      right: Math.max(start.x, end.x) + Math.max(0, upX),
      top: Math.min(start.y, end.y) + Math.min(0, upY),
      bottom: Math.max(start.y, end.y) + Math.max(0, upY),
    };
    const { x: left, y } = turn(start, angle);
    const isClipped = !touches(box, pen.clip);
    const unseen: Glyph["unseen"] = isOff ? "off" : isClipped ? "clipped" : isInkless ? "inkless" : undefined;
    drawing.glyphs.push({ text, left, right: turn(end, angle).x, y, angle, size, font, box, order, colour, unseen });
  }
}

function findInk(pen: Pen): { colour?: string; isInkless: boolean } {
  // Text that only clips shows whatever is painted next, such as a gradient.
  if (pen.textMode === CLIP) return { isInkless: false };
  const mode = pen.textMode % 4;
  const inks = [
    ...(mode === FILL || mode === FILL_AND_STROKE ? [{ colour: pen.fill, alpha: pen.fillAlpha }] : []),
    ...(mode === STROKE || mode === FILL_AND_STROKE ? [{ colour: pen.stroke, alpha: pen.strokeAlpha }] : []),
  ].filter(({ alpha }) => alpha > 0.01);
  const colour = inks[0]?.colour;
  const isPlain = !pen.typeface?.isDrawn && inks.every((ink) => ink.colour === colour && paintsOver(pen, 1, colour));
  return { colour: isPlain ? colour : undefined, isInkless: mode === INVISIBLE || inks.length === 0 };
}

/** A font of drawings may be on any scale, which only the widths of its glyphs give away. */
function guessEm(shown: readonly (ShownGlyph | number)[], unit: number): number | undefined {
  const widest = shown.reduce<number>((most, glyph) => Math.max(most, typeof glyph === "number" ? 0 : glyph.width), 0);
  const width = Math.abs(widest * unit);
  if (width === 0) return undefined;
  return width > 0.15 && width < 2 ? 1 : width * 1.5;
}
