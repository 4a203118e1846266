import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { Drawing } from "./drawing";
import { areaOf, type Box, IDENTITY, intersect, type Matrix, multiply, placeRectangle, unite } from "./geometry";
import { makePen, type Pen, paintsOver, setParameter, setPen } from "./pen";
import { isRectangle, listContours, tracePath } from "./trace-path";
import { type ShownGlyph, type Typeface, traceText } from "./trace-text";

/** A page's operators as pdf.js lists them, and what they refer to. */
export type Program = {
  readonly fnArray: readonly number[];
  readonly argsArray: readonly unknown[];
  readonly findTypeface: (id: string) => Typeface | undefined;
  readonly isLayerOn: (layer: unknown) => boolean;
  /** Annotations whose meaning is read from their data, so that their looks would only repeat it. */
  readonly skipped: ReadonlySet<string>;
};

/** `switchedOff` has the annotations that lie on layers which are off. */
export type Traced = Drawing & { readonly switchedOff: Set<string> };

const UNIT_SQUARE = [0, 0, 1, 1];
const UNIT_SQUARE_PATH = [0, 0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 4];

/** Follows a page's operators, and notes what they paint. `matrix` takes the file's space to that of `page`. */
export function tracePage(program: Program, matrix: Matrix, page: Box): Traced {
  const tracer = new Tracer(program, matrix, page);
  for (const [order, operator] of program.fnArray.entries()) {
    tracer.follow(operator, (program.argsArray[order] ?? []) as unknown[], order);
  }
  return tracer.drawing;
}

class Tracer {
  readonly drawing: Traced;
  private pen: Pen;
  private readonly saved: Pen[] = [];
  private readonly marks: { isOff: boolean; tag?: number }[] = [];
  /** The operator that ends what is being passed over, and how many of its kind are open. */
  private skipping?: { readonly opener: number; readonly closer: number; depth: number };
  private isClipping = false;
  private maskedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly program: Program,
    private readonly matrix: Matrix,
    page: Box,
  ) {
    this.drawing = { page, glyphs: [], shapes: [], rules: [], images: [], switchedOff: new Set() };
    this.pen = makePen(matrix, page);
  }

  private get isOff(): boolean {
    return this.marks.at(-1)?.isOff ?? false;
  }

  follow(operator: number, args: unknown[], order: number): void {
    const { skipping } = this;
    if (skipping) {
      skipping.depth += Number(operator === skipping.opener) - Number(operator === skipping.closer);
      if (skipping.depth === 0) this.skipping = undefined;
    } else if (!(this.paint(operator, args, order) || this.nest(operator, args))) this.set(operator, args, order);
  }

  private paint(operator: number, args: unknown[], order: number): boolean {
    const { drawing, pen, isOff } = this;
    switch (operator) {
      case OPS.showText:
        traceText(drawing, args[0] as ShownGlyph[], pen, order, isOff);
        return true;
      case OPS.constructPath: {
        const [paint, [path]] = args as [number, [Float32Array | null]];
        const contours = listContours(path ?? [], pen.matrix);
        if (!isOff) tracePath(drawing, contours, paint, pen, order);
        if (this.isClipping && path) {
          pen.clip = intersect(pen.clip, unite(contours.map(({ box }) => box)));
          pen.isClipExact &&= contours.length === 1 && contours.every(isRectangle);
        }
        this.isClipping = false;
        return true;
      }
      case OPS.paintSolidColorImageMask:
        if (!isOff) tracePath(drawing, listContours(UNIT_SQUARE_PATH, pen.matrix), OPS.fill, pen, order);
        return true;
      case OPS.shadingFill:
        if (!isOff) drawing.shapes.push({ kind: "blob", box: pen.clip, order, isOpaque: false, isSlanted: false });
        return true;
      case OPS.paintImageXObject:
      case OPS.paintInlineImageXObject:
      case OPS.paintImageMaskXObject: {
        const box = intersect(pen.clip, placeRectangle(pen.matrix, UNIT_SQUARE));
        // pdf.js lifts the soft mask just before a picture that has a mask of its own.
        const isSheer = operator === OPS.paintImageMaskXObject || order - this.maskedAt <= 2;
        const isUpright = pen.matrix[1] * pen.matrix[3] === 0 && pen.isClipExact;
        const isOpaque = !isSheer && isUpright && paintsOver(pen, pen.fillAlpha);
        const id = typeof args[0] === "string" ? args[0] : undefined;
        const isShown = !isOff && pen.fillAlpha > 0 && areaOf(box) > 0;
        if (isShown) drawing.images.push({ box, order, isOpaque, id, tag: this.marks.at(-1)?.tag });
        return true;
      }
      default:
        return false;
    }
  }

  private nest(operator: number, args: unknown[]): boolean {
    switch (operator) {
      case OPS.save:
        this.saved.push({ ...this.pen });
        return true;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
      case OPS.endGroup:
        this.pen = this.saved.pop() ?? this.pen;
        return true;
      case OPS.paintFormXObjectBegin: {
        const [matrix, frame] = args as [Matrix | null, number[] | null];
        this.saved.push({ ...this.pen });
        this.pen.matrix = multiply(this.pen.matrix, matrix ?? IDENTITY);
        if (frame) this.pen.clip = intersect(this.pen.clip, placeRectangle(this.pen.matrix, frame));
        return true;
      }
      case OPS.beginGroup: {
        const { matrix, bbox, smask } = args[0] as { matrix: Matrix | null; bbox: number[] | null; smask: unknown };
        const { pen } = this;
        if (smask) this.skipping = { opener: operator, closer: OPS.endGroup, depth: 1 };
        else {
          this.saved.push({ ...pen });
          pen.isVeiled = !paintsOver(pen, pen.fillAlpha);
          if (bbox) pen.clip = intersect(pen.clip, placeRectangle(multiply(pen.matrix, matrix ?? IDENTITY), bbox));
        }
        return true;
      }
      case OPS.beginAnnotation: {
        const [id, frame, outer, inner] = args as [string, number[], Matrix, Matrix];
        const clip = intersect(this.drawing.page, placeRectangle(this.matrix, frame));
        this.pen = makePen(multiply(multiply(this.matrix, outer), inner), clip);
        if (this.isOff) this.drawing.switchedOff.add(id);
        if (this.program.skipped.has(id)) this.skipping = { opener: operator, closer: OPS.endAnnotation, depth: 1 };
        return true;
      }
      case OPS.beginMarkedContent:
      case OPS.beginMarkedContentProps: {
        const [name, detail] = args;
        const isOff = this.isOff || (name === "OC" && !this.program.isLayerOn(detail));
        this.marks.push({ isOff, tag: typeof detail === "number" ? detail : this.marks.at(-1)?.tag });
        return true;
      }
      case OPS.endMarkedContent:
        this.marks.pop();
        return true;
      default:
        return false;
    }
  }

  private set(operator: number, args: unknown[], order: number): void {
    if (operator === OPS.clip || operator === OPS.eoClip) this.isClipping = true;
    else if (operator === OPS.setFont) this.setFont(args);
    else if (operator === OPS.setGState) {
      for (const [key, value] of args[0] as [string, unknown][]) {
        if (key === "Font") this.setFont(value as unknown[]);
        if (key === "SMask") this.maskedAt = order;
        setParameter(this.pen, key, value);
      }
    } else setPen(this.pen, operator, args);
  }

  private setFont([id, size]: unknown[]): void {
    this.pen.typeface = this.program.findTypeface(String(id));
    this.pen.fontSize = Number(size);
  }
}
