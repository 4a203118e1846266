import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import { LIMITS } from "../limits";
import { findRecogniser, meanConfidence, toParagraphs } from "../recognise-text";

/** A scan's paragraphs, each as its lines, or why there are none. */
export type Scan = { readonly paragraphs: string[][] } | { readonly fault: string };
type Canvases = {
  create(width: number, height: number): { canvas: HTMLCanvasElement & { toBuffer(type: string): Buffer } };
};

const DOTS_PER_INCH = 300;
const MAX_PIXELS = 12_000_000;
const MIN_CONFIDENCE = 60;
const OUT_OF_TIME = `the ${LIMITS.ocrSeconds} s allowed for one file's scans ran out`;

/** Reads the scanned pages of one document, which share one allowance of time. */
export async function openScanner(
  document: PDFDocumentProxy,
  deadline: number,
): Promise<(page: PDFPageProxy) => Promise<Scan>> {
  const recognise = await findRecogniser(deadline);
  if (!recognise) return async () => ({ fault: "tesseract is not installed" });
  return async (page) => {
    if (Date.now() >= deadline) return { fault: OUT_OF_TIME };
    try {
      const words = await recognise(await draw(document, page));
      if (meanConfidence(words) < MIN_CONFIDENCE) return { fault: "tesseract found no legible text" };
      return { paragraphs: toParagraphs(words) };
    } catch {
      return { fault: Date.now() >= deadline ? OUT_OF_TIME : "tesseract could not be run on it" };
    }
  };
}

async function draw(document: PDFDocumentProxy, page: PDFPageProxy): Promise<Buffer> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: Math.min(DOTS_PER_INCH / 72, Math.sqrt(MAX_PIXELS / (width * height))) });
  const { canvas } = (document.canvasFactory as Canvases).create(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas, viewport }).promise;
  return canvas.toBuffer("image/jpeg");
}
