import type { Box, Point } from "./geometry";

/** `name` is the font's family, without the tag of its subset. */
export type Font = {
  readonly id: string;
  readonly name: string;
  readonly isBold: boolean;
  readonly isItalic: boolean;
  readonly isVertical: boolean;
};

/** `order` rises with each thing drawn, so the greater lies on top. A pattern, a gradient or a veil has no colour. */
type Painted = { readonly box: Box; readonly order: number; readonly colour?: string };

/** One character or ligature. `left` and `right` run along the writing, and the baseline `y` down the lines. */
export type Glyph = Painted & {
  text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly angle: number;
  readonly size: number;
  readonly font: Font;
  /** How the file itself keeps it from showing: it is switched off, drawn with no ink, or outside its frame. */
  readonly unseen?: "off" | "inkless" | "clipped";
  /** The order of the last thing that was painted behind it. */
  backdrop?: number;
  /** It is a space in the place of something that is not read, so the gap that it leaves does not end a line. */
  readonly isBlank?: boolean;
  isStruck?: boolean;
  href?: string;
  /** It stands for a form's tick box, or for all that is typed in a field. */
  readonly field?: "tick" | "value";
};

/** A "block" is a filled upright rectangle, and a "blob" any other fill. An "outline" is closed, and a "trail" open. */
export type Shape = Painted & {
  readonly kind: "block" | "blob" | "outline" | "trail";
  /** Nothing under it shows through. */
  readonly isOpaque: boolean;
  /** It has a straight edge that is neither level nor upright. */
  readonly isSlanted: boolean;
};

/** A straight stroke, or a fill so thin that it looks like one. */
export type Rule = Painted & {
  readonly from: Point;
  readonly to: Point;
  readonly width: number;
  /** It is one side of a figure. */
  readonly isSide: boolean;
};

export type Image = Painted & {
  readonly isOpaque: boolean;
  /** What pdf.js keeps its pixels under. One that is written into the page has none. */
  readonly id?: string;
  /** The number by which the page's tags refer to it. */
  readonly tag?: number;
};

/** All that is painted on a page. */
export type Drawing = {
  readonly page: Box;
  readonly glyphs: Glyph[];
  readonly shapes: Shape[];
  readonly rules: Rule[];
  readonly images: Image[];
};

export const NO_FONT: Font = { id: "", name: "", isBold: false, isItalic: false, isVertical: false };

/** A glyph for something that is seen on the page and is not text, such as a field or a drawn bullet. */
export function makeGlyph(
  text: string,
  box: Box,
  { y, size }: Pick<Glyph, "y" | "size">,
  field?: Glyph["field"],
): Glyph {
  return { text, box, left: box.left, right: box.right, y, size, field, angle: 0, order: 0, font: NO_FONT };
}

export const isSpace = ({ text }: Glyph): boolean => text === " ";
