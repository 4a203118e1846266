import type { PDFPageProxy } from "pdfjs-dist";
import type { TextItem } from "pdfjs-dist/types/src/display/api";

/** Words on one baseline with no wide gap. x runs along the writing and y down the lines, however the text is turned. */
export type Run = {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** The font of all of it; empty when it has several. */
  font: string;
  /** How far down the sheet it lies, from 0 to 1. */
  readonly height: number;
};

export const MARKER = /^(?:[•◦▪▫■□●○‣∙·*–\ue000-\uf8ff-]|(\d{1,3})[.)]|\((\d{1,3})\))(?=\s|$)/;

/** Radicals, ligatures and upright punctuation, which fonts use in place of the characters that people search for. */
const PRINTED_FORM = /[\u2f00-\u2fdf\ufb00-\ufb06\ufe10-\ufe19\ufe30-\ufe48]/g;

/** The dots that lead from an entry of a table of contents to its page. */
const LEADER = /(?: ?\.){6,} ?/g;

/** In the order of drawing, which in nearly all files is the order of reading, columns included. */
export async function listRuns(page: PDFPageProxy): Promise<Run[]> {
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  const runs: Run[] = [];
  for (const item of items) {
    if (!("str" in item) || !item.str.trim()) continue;
    const height = (viewport.convertToViewportPoint(item.transform[4], item.transform[5])[1] ?? 0) / viewport.height;
    const [next, open] = [{ ...measure(item), height }, runs.at(-1)];
    if (!open || !absorb(open, next)) runs.push(next);
  }
  return runs
    .map((run) => ({
      ...run,
      text: run.text
        .replace(PRINTED_FORM, (form) => form.normalize("NFKC"))
        .replace(LEADER, " ")
        .trim()
        .normalize("NFC"),
    }))
    .filter(({ text }) => text);
}

function measure({ str: text, transform, width, height, dir, fontName: font }: TextItem): Omit<Run, "height"> {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform as number[];
  const angle = Math.atan2(b, a) - (dir === "ttb" ? Math.PI / 2 : 0);
  const left = x * Math.cos(angle) + y * Math.sin(angle);
  const right = left + Math.abs(dir === "ttb" ? height : width);
  return { text, left, right, y: x * Math.sin(angle) - y * Math.cos(angle), size: Math.hypot(c, d) || 1, font };
}

function absorb(open: Run, next: Run): boolean {
  const size = Math.max(open.size, next.size);
  if (Math.abs(next.y - open.y) > size * 0.55) return false;
  // Some programs draw a word twice to make it bold.
  if (next.text === open.text && Math.abs(next.left - open.left) < size * 0.1) return true;
  const isMarker = MARKER.exec(open.text)?.[0] === open.text.trim();
  const isLeftward = /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(open.text) && next.left < open.left;
  const gap = isLeftward ? open.left - next.right : next.left - open.right;
  if (gap < -size || gap > size * (isMarker ? 4 : 0.95)) return false;
  if (next.text.length > open.text.length) [open.y, open.size] = [next.y, next.size];
  open.text += (gap > size * 0.13 || isMarker ? " " : "") + next.text;
  open.font = isMarker || open.font === next.font ? next.font : "";
  [open.left, open.right] = [Math.min(open.left, next.left), Math.max(open.right, next.right)];
  return true;
}
