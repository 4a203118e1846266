import { createRequire } from "node:module";
import path from "node:path";
import { getDocument, type PDFDocumentLoadingTask, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { LIMITS } from "../limits";
import { MOST_PIXELS } from "./describe-oversized";
import { areaOf } from "./geometry";
import { STAMP } from "./is-scan";
import { type Opened, readPage, type Seen } from "./read-page";
import { openScanner } from "./read-scan";

export type Page = Omit<Seen, "isScan"> & {
  readonly number: number;
  /** Its paragraphs, each as its lines, when it was read by OCR. */
  readonly scanned?: string[][];
  readonly fault?: string;
  /** There was no time to look for its pictures. */
  readonly isHurried?: boolean;
};

const HOME = path.dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const BLANK = {
  runs: [],
  charts: [],
  pictures: [],
  comments: [],
  hiddenText: 0,
  hiddenFields: 0,
  unnamedIcons: 0,
  turn: 0,
  isRecognised: false,
};

export function openPdf(bytes: Uint8Array, maxImageSize = MOST_PIXELS): PDFDocumentLoadingTask {
  return getDocument({
    // A copy, because pdf.js takes the memory it is given.
    data: new Uint8Array(bytes),
    cMapUrl: `${HOME}/cmaps/`,
    standardFontDataUrl: `${HOME}/standard_fonts/`,
    wasmUrl: `${HOME}/wasm/`,
    maxImageSize,
    isEvalSupported: false,
    verbosity: 0,
  });
}

/**
 * To list what a page draws, pdf.js decodes its pictures, which for a scan takes a hundred times as long as its text.
 * So the file is opened again without them: for scans that carry their own text, and once `picturesUntil` has passed.
 */
export async function readPages(document: PDFDocumentProxy, bytes: Uint8Array, picturesUntil: number): Promise<Page[]> {
  const readScan = await openScanner(document, Date.now() + LIMITS.ocrSeconds * 1000);
  const layers = await document.getOptionalContentConfig();
  const whole: Opened = { layers, typefaces: new Map(), skipsPictures: false };
  const bare: Opened = { layers, typefaces: new Map(), skipsPictures: true };
  let second: PDFDocumentLoadingTask | undefined;

  const readQuickly = async (number: number, isHurried: boolean): Promise<Page | null> => {
    second ??= openPdf(bytes, 0);
    const page = await (await second.promise).getPage(number);
    const seen = await readPage(page, bare).finally(() => page.cleanup());
    if (seen.isScan) return null;
    if (seen.isRecognised) return { ...seen, number };
    const hasText = seen.runs.reduce((sum, { text }) => sum + text.length, 0) > STAMP;
    return isHurried && hasText ? { ...seen, number, isHurried } : null;
  };
  const readWhole = async (number: number): Promise<Page> => {
    const page = await document.getPage(number);
    const seen = await readPage(page, whole);
    const scan = seen.isScan && !seen.isRecognised ? await readScan(page) : null;
    page.cleanup();
    if (!scan) return { ...seen, number };
    // The scan itself is no picture on the page. One that lies within the page's margins is.
    const { width, height } = page.getViewport({ scale: 1 });
    const pictures = seen.pictures.filter(({ box }) => areaOf(box) < width * height * 0.75);
    if ("paragraphs" in scan) return { ...seen, number, pictures, runs: [], charts: [], scanned: scan.paragraphs };
    const runs = seen.runs.filter(({ text }) => !/[\p{Cc}\p{Co}\ufffd]{2}/u.test(text));
    return { ...seen, number, pictures, runs, fault: `a scan, and ${scan.fault}` };
  };

  const pages: Page[] = [];
  try {
    for (let number = 1; number <= document.numPages; number++) {
      const isHurried = Date.now() > picturesUntil;
      const quick =
        isHurried || pages.at(-1)?.isRecognised ? await readQuickly(number, isHurried).catch(() => null) : null;
      pages.push(quick ?? (await readWhole(number).catch(() => ({ ...BLANK, number, fault: "damaged" }))));
    }
  } finally {
    await second?.destroy();
  }
  return pages;
}
