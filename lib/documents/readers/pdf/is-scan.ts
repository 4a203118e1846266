import { OPS, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { Run } from "./list-runs";

/** In characters. A scanner or a court may stamp a line or two of real text on a scanned page. */
const STAMP = 200;
const PICTURES: readonly number[] = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
/** More shapes than this, and no text, are letters that were saved as outlines. */
const OUTLINES = 30;

/** Whether a page shows words that its text does not hold. */
export async function isScan(page: PDFPageProxy, runs: readonly Run[]): Promise<boolean> {
  const text = runs.map((run) => run.text).join("");
  if (text.replace(/[^\p{Cc}\p{Co}\ufffd]/gu, "").length > Math.max(10, text.length / 3)) return true;
  if (text.length > STAMP) return false;

  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: number[] = [];
  let [scale, covered] = [1, 0];
  for (const [index, operator] of fnArray.entries()) {
    const isForm = operator === OPS.paintFormXObjectBegin;
    if (operator === OPS.save || isForm) saved.push(scale);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (operator === OPS.transform || isForm) {
      const [a = 1, b = 0, c = 0, d = 1] = ((isForm ? argsArray[index][0] : argsArray[index]) ?? []) as number[];
      scale *= Math.abs(a * d - b * c);
    }
    if (PICTURES.includes(operator)) covered += scale;
  }
  const { width, height } = page.getViewport({ scale: 1 });
  return text ? covered > (width * height) / 2 : covered > 0 || fnArray.length > OUTLINES;
}
