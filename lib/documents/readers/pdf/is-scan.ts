import { type Drawing, type Glyph, isSpace } from "./drawing";
import { areaOf } from "./geometry";

/** In characters. A scanner or a court may stamp a line or two of real text on a scanned page. */
export const STAMP = 200;
/** More shapes than this, and no text, are letters that were saved as outlines. */
const OUTLINES = 10;

/** Whether a page shows words that its text does not hold. `glyphs` are those that are read. */
export function isScan({ page, images, shapes }: Drawing, glyphs: readonly Glyph[]): boolean {
  const letters = glyphs.filter((glyph) => !isSpace(glyph));
  const illegible = letters.filter(({ text }) => /[\p{Cc}\p{Co}\ufffd]/u.test(text));
  if (illegible.length > Math.max(10, letters.length / 3)) return true;
  if (glyphs.length > STAMP) return false;
  const covered = images.reduce((sum, { box }) => sum + areaOf(box), 0);
  return letters.length > 0 ? covered > areaOf(page) / 2 : covered > 0 || shapes.length > OUTLINES;
}
