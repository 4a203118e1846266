import type { PageViewport, PDFPageProxy } from "pdfjs-dist";
import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { OptionalContentConfig } from "pdfjs-dist/types/src/display/optional_content_config";
import { groupBy } from "@/lib/base/collections";
import type { Glyph } from "./drawing";
import { dropHidden } from "./drop-hidden";
import { findBoxes } from "./find-boxes";
import { findGrids } from "./find-grids";
import { findPictures, openDescriptions, type PictureSpot } from "./find-pictures";
import { type Box, holds, type Matrix, middleOf, type Point, touches } from "./geometry";
import { groupGlyphs } from "./group-glyphs";
import { indexBoxes } from "./index-boxes";
import { isScan } from "./is-scan";
import { moveAnswers } from "./join-labels";
import { listRuns, type Run } from "./list-runs";
import { markOvertyped, markStruck } from "./mark-struck";
import { isMostlyRightToLeft } from "./order-line";
import { placeFields } from "./place-fields";
import { type Annotation, isReadFromData, readAnnotations } from "./read-annotations";
import { readIcons } from "./read-icons";
import { type Chart, takeCharts } from "./take-charts";
import { type Program, type Traced, tracePage } from "./trace-page";
import { makeTypeface, type Typeface } from "./trace-text";

/** What a person sees on a page. */
export type Seen = {
  readonly runs: readonly Run[];
  readonly charts: readonly Chart[];
  readonly pictures: readonly PictureSpot[];
  readonly comments: readonly string[];
  /** How many stretches of text, and how many filled fields, it hides. */
  readonly hiddenText: number;
  readonly hiddenFields: number;
  readonly unnamedIcons: number;
  /** In degrees, how it was turned to make its text upright. Its boxes are those of the turned page. */
  readonly turn: number;
  readonly isScan: boolean;
  readonly isRecognised: boolean;
};

/** A document as pdf.js has it open. */
export type Opened = {
  readonly layers: OptionalContentConfig;
  readonly typefaces: Map<string, Typeface>;
  /** pdf.js was told to pass over pictures, which saves decoding them. */
  readonly skipsPictures: boolean;
};

export async function readPage(page: PDFPageProxy, opened: Opened): Promise<Seen> {
  const annotations: Annotation[] = await page.getAnnotations({ intent: "any" });
  const program = await loadProgram(page, annotations, opened);
  const { drawing, viewport, turn } = traceUpright(page, program);
  const visible = dropHidden(drawing, !opened.skipsPictures);
  const { fields, links, struck, comments, hiddenFields } = readAnnotations(
    annotations,
    drawing.switchedOff,
    viewport.transform as unknown as Matrix,
  );

  const findGlyphs = indexBoxes(visible.glyphs, drawing.page);
  const glyphsIn = (box: Box): Glyph[] => findGlyphs(box).filter((glyph) => holds(box, middleOf(glyph.box)));
  for (const { box, href } of links) for (const glyph of glyphsIn(box)) glyph.href = href;
  for (const glyph of struck.flatMap(glyphsIn)) glyph.isStruck = true;
  markOvertyped(visible.glyphs, findGlyphs);
  const findCell = findGrids(markStruck(drawing.rules, findGlyphs), drawing.page);
  const { ticks, bullets } = findBoxes(drawing, findGlyphs);
  const findFields = indexBoxes(fields, drawing.page);
  const controls = [...fields, ...ticks.filter(({ box }) => findFields(box).length === 0)];

  const isFromRight = isMostlyRightToLeft(visible.glyphs);
  const describe = openDescriptions(page);
  const { icons, unnamed } = await readIcons(drawing, findGlyphs, describe);
  const glyphs = icons.length > 0 ? [...visible.glyphs, ...icons].sort((a, b) => a.order - b.order) : visible.glyphs;
  const lines = groupGlyphs(glyphs, bullets, findCell, isFromRight, drawing.page);
  const unturned = page.getViewport({ scale: 1 });
  const heightAt = ({ x, y }: Point): number => {
    const [pageX, pageY] = viewport.convertToPdfPoint(x, y);
    return (unturned.convertToViewportPoint(pageX, pageY)[1] ?? 0) / unturned.height;
  };
  const filled = placeFields(moveAnswers(lines, drawing), controls, { page: drawing.page, isFromRight, findCell });
  const { isRecognised } = visible;
  const { runs, charts } = takeCharts(listRuns(filled, { isFromRight, isRecognised, heightAt }), drawing);
  const pictures = isRecognised ? [] : await findPictures(page, drawing, visible.glyphs, describe);
  return {
    runs,
    charts,
    pictures: pictures.filter(({ box }) => !charts.some((chart) => touches(chart.box, box))),
    comments,
    hiddenText: visible.hidden,
    hiddenFields,
    unnamedIcons: unnamed,
    turn,
    isScan: isScan(drawing, visible.glyphs),
    isRecognised,
  };
}

async function loadProgram(
  page: PDFPageProxy,
  annotations: readonly Annotation[],
  { layers, typefaces }: Opened,
): Promise<Program> {
  const { fnArray, argsArray } = await page.getOperatorList();
  for (const [at, operator] of fnArray.entries()) {
    // A font is announced before it is used, and may arrive later than the operators.
    const id = operator === OPS.dependency ? String(argsArray[at][0]) : "";
    if (!/^g_(?:d\d+_f|font_error)/.test(id) || typefaces.has(id)) continue;
    typefaces.set(id, makeTypeface(id, await new Promise((resolve) => page.commonObjs.get(id, resolve))));
  }
  return {
    fnArray,
    argsArray,
    findTypeface: (id) => typefaces.get(id),
    isLayerOn: (layer) => Boolean(layers.isVisible(layer)),
    skipped: new Set(annotations.filter(isReadFromData).map(({ id }) => id)),
  };
}

/** Lines, boxes and fields are found beside level text, so a page whose text is mostly on its side is turned. */
function traceUpright(page: PDFPageProxy, program: Program): { drawing: Traced; viewport: PageViewport; turn: number } {
  const trace = (turn: number) => {
    const viewport = page.getViewport({ scale: 1, rotation: page.rotate + turn });
    const sheet = { left: 0, top: 0, right: viewport.width, bottom: viewport.height };
    return { drawing: tracePage(program, viewport.transform as unknown as Matrix, sheet), viewport, turn };
  };
  const first = trace(0);
  if (first.drawing.glyphs.every(({ angle }) => angle === 0)) return first;
  const turns = groupBy(first.drawing.glyphs, ({ angle, font }) =>
    font.isVertical ? 0 : (4 - Math.round(angle / (Math.PI / 2))) % 4,
  );
  const [quarters = 0] = [...turns].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return quarters === 0 ? first : trace(quarters * 90);
}
