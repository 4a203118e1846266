import type { PDFDocumentProxy } from "pdfjs-dist";
import sharp from "sharp";
import { areaOf, type Box, heightOf, unite, widthOf } from "./geometry";

type Canvases = {
  create(width: number, height: number): { canvas: HTMLCanvasElement; context: CanvasRenderingContext2D };
};

const DOTS_PER_INCH = 150;
const MOST_PIXELS = 6_000_000;
/** Above this many bits in each pixel, a picture is a photograph, which JPEG stores in far less room. */
const PHOTOGRAPH = 5;

/**
 * Parts of a page as picture files. They are cut from the page as it is drawn, and not taken from the file, so that
 * what is cropped away, masked or blacked out is not in them.
 */
export async function cutOut(
  document: PDFDocumentProxy,
  number: number,
  turn: number,
  boxes: readonly Box[],
): Promise<Buffer[]> {
  const page = await document.getPage(number);
  const whole = unite(boxes);
  const scale = Math.min(DOTS_PER_INCH / 72, Math.sqrt(MOST_PIXELS / areaOf(whole)));
  const toPixels = (length: number): number => Math.max(1, Math.floor(length * scale));
  const viewport = page.getViewport({
    scale,
    rotation: page.rotate + turn,
    offsetX: -whole.left * scale,
    offsetY: -whole.top * scale,
  });
  const { canvas, context } = (document.canvasFactory as Canvases).create(
    toPixels(widthOf(whole)),
    toPixels(heightOf(whole)),
  );
  try {
    await page.render({ canvas, viewport }).promise;
  } finally {
    page.cleanup();
  }
  const files: Buffer[] = [];
  for (const box of boxes) {
    const [left, top] = [Math.floor((box.left - whole.left) * scale), Math.floor((box.top - whole.top) * scale)];
    const { data, width, height } = context.getImageData(left, top, toPixels(widthOf(box)), toPixels(heightOf(box)));
    const picture = sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
    files.push(await (measureEntropy(data) > PHOTOGRAPH ? picture.jpeg({ quality: 85 }) : picture.png()).toBuffer());
  }
  return files;
}

/** In bits, of the green of each pixel. sharp's `stats` takes longer than writing the file does. */
function measureEntropy(pixels: Uint8ClampedArray): number {
  const counts = new Float64Array(256);
  for (let at = 1; at < pixels.length; at += 4) (counts[pixels[at] as number] as number)++;
  const shares = counts.filter(Boolean).map((count) => (count * 4) / pixels.length);
  return shares.reduce((sum, share) => sum - share * Math.log2(share), 0);
}
