import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { Drawing, Rule, Shape } from "./drawing";
import * as plane from "./geometry";
import { areaOf, type Box, boxAround, heightOf, type Matrix, type Point, widthOf } from "./geometry";
import { type Pen, paintsOver } from "./pen";

/** One connected part of a path. `points` are those that it passes through, and `edges` its straight stretches. */
type Contour = { readonly points: Point[]; readonly edges: [Point, Point][]; box: Box };

/** How pdf.js writes a path: each command, and then so many numbers, of which the last two are where it ends. */
const [MOVE, LINE, CLOSE] = [0, 1, 4];
const NUMBERS = [2, 2, 6, 4, 0];
const BOTH = [OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
const FILLS: readonly number[] = [OPS.fill, OPS.eoFill, ...BOTH];
const STROKES: readonly number[] = [OPS.stroke, OPS.closeStroke, ...BOTH];
/** In points. */
const THICKEST_RULE = 6;

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const isSlanted = ([a, b]: [Point, Point]): boolean => Math.min(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) > 1;

export function listContours(path: ArrayLike<number>, matrix: Matrix): Contour[] {
  const contours: Contour[] = [];
  for (let at = 0; at < path.length; ) {
    const command = path[at] ?? CLOSE;
    at += 1 + (NUMBERS[command] ?? 0);
    const open = contours.at(-1);
    const end = command === CLOSE ? open?.points[0] : plane.transform(matrix, path[at - 2] ?? 0, path[at - 1] ?? 0);
    const last = open?.points.at(-1);
    if (!end) continue;
    if (command === MOVE || !open || !last) contours.push({ points: [end], edges: [], box: boxAround([]) });
    else if (distance(last, end) > 0.01) {
      open.points.push(end);
      if (command === LINE || command === CLOSE) open.edges.push([last, end]);
    }
  }
  for (const contour of contours) contour.box = boxAround(contour.points);
  return contours.filter(({ points }) => points.length > 1);
}

/** Whether it fills its box, give or take rounded corners. */
export function isRectangle({ points, box }: Contour): boolean {
  const twice = points.reduce((sum, { x, y }, at) => {
    const next = points[(at + 1) % points.length] as Point;
    return sum + x * next.y - next.x * y;
  }, 0);
  return Math.abs(twice) / 2 >= areaOf(box) * 0.88;
}

/** Adds a painted path to the drawing. */
export function tracePath(
  drawing: Drawing,
  contours: readonly Contour[],
  paint: number,
  pen: Pen,
  order: number,
): void {
  const addShape = (
    kind: Shape["kind"],
    { box, edges }: Omit<Contour, "points">,
    alpha: number,
    colour?: string,
  ): void => {
    const isSolid = colour !== undefined && paintsOver(pen, alpha, colour);
    drawing.shapes.push({
      kind,
      order,
      box: plane.intersect(box, pen.clip),
      colour: isSolid ? colour : undefined,
      isOpaque: isSolid && kind === "block" && pen.isClipExact,
      isSlanted: edges.some(isSlanted),
    });
  };
  const addRule = ({ from, to, width }: Pick<Rule, "from" | "to" | "width">, colour?: string, isSide = false): void => {
    const box = plane.intersect(boxAround([from, to]), plane.grow(pen.clip, width));
    if (widthOf(box) >= 0 && heightOf(box) >= 0) drawing.rules.push({ from, to, width, box, colour, order, isSide });
  };
  const lineWidth = pen.lineWidth * Math.sqrt(Math.abs(pen.matrix[0] * pen.matrix[3] - pen.matrix[1] * pen.matrix[2]));

  for (const [at, contour] of contours.entries()) {
    if (!plane.touches(contour.box, pen.clip)) continue;
    if (FILLS.includes(paint) && pen.fillAlpha > 0) {
      const spine = findSpine(contour);
      const neighbours = [contours[at - 1], contours[at + 1]].flatMap((other) => (other ? [other.box] : []));
      // One contour inside another is a hole, so the two are a frame.
      const isFrame = neighbours.some((other) => plane.encloses(plane.grow(contour.box, -0.05), other));
      const isHole = neighbours.some((other) => plane.encloses(plane.grow(other, -0.05), contour.box));
      if (spine) addRule(spine, pen.fill);
      else if (isFrame) {
        addShape("outline", contour, pen.fillAlpha, pen.fill);
        for (const [from, to] of contour.edges) addRule({ from, to, width: 1 }, pen.fill, true);
      } else if (!isHole) addShape(isRectangle(contour) ? "block" : "blob", contour, pen.fillAlpha, pen.fill);
    }
    if (STROKES.includes(paint) && pen.strokeAlpha > 0) {
      const { points, edges, box } = contour;
      if (lineWidth > THICKEST_RULE && points.length === 2 && !edges.some(isSlanted)) {
        const [across, down] = widthOf(box) > heightOf(box) ? [0, lineWidth / 2] : [lineWidth / 2, 0];
        addShape("block", { edges, box: plane.grow(box, across, down) }, pen.strokeAlpha, pen.stroke);
        continue;
      }
      const isClosed = points.length > 3 && distance(points[0] as Point, points.at(-1) as Point) < 0.5;
      if (points.length > 2 || edges.every(isSlanted)) {
        addShape(isClosed ? "outline" : "trail", contour, pen.strokeAlpha, pen.stroke);
      }
      // A stroke by hand is many short ones.
      const isScrawl = !isClosed && points.length > 2 && heightOf(box) < Math.min(THICKEST_RULE, widthOf(box) / 6);
      const isSide = !isScrawl && edges.length + points.length > 3 && !findSpine(contour);
      const stretches = isScrawl ? [[points[0], points.at(-1)] as [Point, Point]] : edges;
      for (const [from, to] of stretches) addRule({ from, to, width: lineWidth }, pen.stroke, isSide);
    }
  }
}

/** The line along the middle of a thin fill, however it is turned. */
function findSpine({ points, box }: Contour): Pick<Rule, "from" | "to" | "width"> | null {
  const isThin = (width: number, length: number): boolean => width < THICKEST_RULE && width < length / 2.5;
  const { x, y } = plane.middleOf(box);
  if (isThin(heightOf(box), widthOf(box)))
    return { from: { x: box.left, y }, to: { x: box.right, y }, width: heightOf(box) };
  if (isThin(widthOf(box), heightOf(box)))
    return { from: { x, y: box.top }, to: { x, y: box.bottom }, width: widthOf(box) };
  const [a, b, c, d] = points;
  if (!a || !b || !c || !d || points.length > 5) return null;
  if (isThin(distance(a, b), distance(b, c))) return { from: between(a, b), to: between(c, d), width: distance(a, b) };
  if (isThin(distance(b, c), distance(a, b))) return { from: between(b, c), to: between(d, a), width: distance(b, c) };
  return null;
}
