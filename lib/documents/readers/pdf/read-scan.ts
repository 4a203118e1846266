import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import which from "which";
import { groupBy } from "@/lib/base/collections";
import { LIMITS, MB } from "../limits";

/** A scan's paragraphs, each as its lines, or why there are none. */
export type Scan = { readonly paragraphs: string[][] } | { readonly fault: string };
type Canvases = {
  create(width: number, height: number): { canvas: HTMLCanvasElement & { toBuffer(type: string): Buffer } };
};

const DOTS_PER_INCH = 300;
const MAX_PIXELS = 12_000_000;
const MIN_CONFIDENCE = 60;
/** What tesseract makes of a bullet. */
const BULLET = /^[•¢©®«°*e] (?=\p{Lu})/u;
/** Each language slows tesseract down, and some systems install them all. */
const MAX_LANGUAGES = 4;
const OUT_OF_TIME = `the ${LIMITS.ocrSeconds} s allowed for one file's scans ran out`;

/** Reads the scanned pages of one document, which share one allowance of time. */
export async function openScanner(
  document: PDFDocumentProxy,
  deadline: number,
): Promise<(page: PDFPageProxy) => Promise<Scan>> {
  const program = await which("tesseract", { nothrow: true });
  if (!program) return async () => ({ fault: "tesseract is not installed" });
  const run = async (args: string[], input?: Buffer): Promise<string> => {
    const timeout = Math.max(1, deadline - Date.now());
    // Tesseract's threads fight each other on a busy machine, and take many times as long.
    const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
    const running = promisify(execFile)(program, args, { timeout, env, maxBuffer: 20 * MB });
    // A program that stops reading reports why by its exit.
    running.child.stdin?.on("error", () => undefined).end(input);
    return (await running).stdout;
  };
  let languages: string[] | undefined;
  return async (page) => {
    if (Date.now() >= deadline) return { fault: OUT_OF_TIME };
    try {
      languages ??= (await run(["--list-langs"])).split(/\r?\n/).filter((name) => /^(?!osd|equ|snum)\w+$/.test(name));
      const choice = languages.length > 0 && languages.length <= MAX_LANGUAGES ? ["-l", languages.join("+")] : [];
      return readWords(
        await run(["stdin", "stdout", ...choice, "-c", "tessedit_create_tsv=1"], await draw(document, page)),
      );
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

function readWords(table: string): Scan {
  const words = table.split(/\r?\n/).flatMap((row) => {
    const [level, , block, paragraph, line, , , , , , confidence, text = ""] = row.split("\t");
    return level === "5" && text.trim()
      ? [{ paragraph: `${block} ${paragraph}`, line, text, sure: Number(confidence) }]
      : [];
  });
  if (words.length === 0 || words.reduce((sum, { sure }) => sum + sure, 0) / words.length < MIN_CONFIDENCE) {
    return { fault: "tesseract found no legible text" };
  }
  const paragraphs = [...groupBy(words, ({ paragraph }) => paragraph).values()].map((inParagraph) =>
    [...groupBy(inParagraph, ({ line }) => line).values()].map((line) => line.map(({ text }) => text).join(" ")),
  );
  return {
    paragraphs:
      paragraphs.flat().filter((line) => BULLET.test(line)).length > 1 ? paragraphs.flatMap(splitItems) : paragraphs,
  };
}

function splitItems(lines: readonly string[]): string[][] {
  const items: string[][] = [];
  for (const line of lines) {
    if (items.length === 0 || BULLET.test(line)) items.push([line.replace(BULLET, "• ")]);
    else items.at(-1)?.push(line);
  }
  return items;
}
