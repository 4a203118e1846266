import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type Box, IDENTITY, type Matrix, multiply } from "./geometry";
import type { Typeface } from "./trace-text";

/** PDF's graphics state, as far as it decides what shows and where. */
export type Pen = {
  matrix: Matrix;
  /** The box around what may be painted. `isClipExact` when all of that box may be. */
  clip: Box;
  isClipExact: boolean;
  fill?: string;
  stroke?: string;
  fillAlpha: number;
  strokeAlpha: number;
  lineWidth: number;
  blend: string;
  isMasked: boolean;
  /** It draws into a group that is itself not opaque. */
  isVeiled: boolean;
  typeface?: Typeface;
  fontSize: number;
  textMode: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  /** Where the line of text starts, and how far along it the next glyph is. */
  lineMatrix: Matrix;
  advance: number;
};

const NORMAL_BLEND = "source-over";

export function makePen(matrix: Matrix, clip: Box): Pen {
  return {
    matrix,
    clip,
    isClipExact: true,
    fill: "#000000",
    stroke: "#000000",
    fillAlpha: 1,
    strokeAlpha: 1,
    lineWidth: 1,
    blend: NORMAL_BLEND,
    isMasked: false,
    isVeiled: false,
    typeface: undefined,
    fontSize: 0,
    textMode: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
    lineMatrix: IDENTITY,
    advance: 0,
  };
}

/** Whether what it paints in this colour hides what was there. A highlighter does so only in black. */
export function paintsOver(pen: Pen, alpha: number, colour?: string): boolean {
  const replaces = pen.blend === NORMAL_BLEND || (/^(?:multiply|darken)$/.test(pen.blend) && colour === "#000000");
  return alpha > 0.97 && replaces && !pen.isMasked && !pen.isVeiled;
}

/** The operators and the parameters of a graphics state that set one number. */
const NUMBERS: Record<number | string, { [K in keyof Pen]-?: Pen[K] extends number ? K : never }[keyof Pen]> = {
  [OPS.setLineWidth]: "lineWidth",
  [OPS.setTextRenderingMode]: "textMode",
  [OPS.setCharSpacing]: "charSpacing",
  [OPS.setWordSpacing]: "wordSpacing",
  [OPS.setLeading]: "leading",
  [OPS.setTextRise]: "rise",
  LW: "lineWidth",
  ca: "fillAlpha",
  CA: "strokeAlpha",
};

export function setParameter(pen: Pen, key: number | string, value: unknown): void {
  const name = NUMBERS[key];
  if (name && typeof value === "number") pen[name] = value;
  else if (key === "BM") pen.blend = String(value);
  else if (key === "SMask") pen.isMasked = Boolean(value);
}

/** Follows an operator that paints nothing. */
export function setPen(pen: Pen, operator: number, args: readonly unknown[]): void {
  const [x = 0, y = 0] = args as number[];
  switch (operator) {
    case OPS.transform:
      pen.matrix = multiply(pen.matrix, args as Matrix);
      break;
    case OPS.setFillRGBColor:
    case OPS.setFillColorN:
      pen.fill = operator === OPS.setFillRGBColor ? String(args[0]) : undefined;
      break;
    case OPS.setStrokeRGBColor:
    case OPS.setStrokeColorN:
      pen.stroke = operator === OPS.setStrokeRGBColor ? String(args[0]) : undefined;
      break;
    case OPS.setHScale:
      pen.stretch = x / 100;
      break;
    case OPS.beginText:
    case OPS.setTextMatrix:
      pen.lineMatrix = (args[0] as Matrix | undefined) ?? IDENTITY;
      pen.advance = 0;
      break;
    case OPS.setLeadingMoveText:
      pen.leading = -y;
      startLine(pen, x, y);
      break;
    case OPS.moveText:
      startLine(pen, x, y);
      break;
    case OPS.nextLine:
      startLine(pen, 0, -pen.leading);
      break;
    default:
      setParameter(pen, operator, args[0]);
  }
}

function startLine(pen: Pen, x: number, y: number): void {
  pen.lineMatrix = multiply(pen.lineMatrix, [1, 0, 0, 1, x, y]);
  pen.advance = 0;
}
