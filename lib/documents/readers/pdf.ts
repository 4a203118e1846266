import { createRequire } from "node:module";
import path from "node:path";
import { getDocument, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { groupBy } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import type { Finding } from "@/lib/sources/findings";
import type { RenderInput } from "../rendered";
import { type Draft, fromMetadata, Refused } from "./draft";
import { LIMITS } from "./limits";
import { dropFurniture } from "./pdf/drop-furniture";
import { isScan } from "./pdf/is-scan";
import { findBodyType, listPieces, type Piece } from "./pdf/list-pieces";
import { listRuns, type Run } from "./pdf/list-runs";
import { joinLines, learnHyphens } from "./pdf/mend-lines";
import { namePages } from "./pdf/name-pages";
import { openScanner } from "./pdf/read-scan";
import { writePieces } from "./pdf/write-pieces";

type Page = { readonly number: number; readonly runs: Run[]; readonly scanned?: string[][]; readonly fault?: string };

const HOME = path.dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));

export async function read({ bytes }: RenderInput): Promise<Draft> {
  const task = getDocument({
    // A copy, because pdf.js takes the memory it is given.
    data: new Uint8Array(bytes),
    cMapUrl: `${HOME}/cmaps/`,
    standardFontDataUrl: `${HOME}/standard_fonts/`,
    wasmUrl: `${HOME}/wasm/`,
    isEvalSupported: false,
    verbosity: 0,
  });
  try {
    const document = await task.promise;
    return { ...writePages(await readPages(document)), stamped: await readProperties(document) };
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "PasswordException") throw error;
    throw new Refused("The PDF is encrypted with a password. Save a copy without one and add that.");
  } finally {
    await task.destroy();
  }
}

async function readPages(document: PDFDocumentProxy): Promise<Page[]> {
  if (document.numPages > LIMITS.pages) {
    throw new Refused(`The PDF has more than ${countOf(LIMITS.pages, "page")}, which is the limit. Split it up.`);
  }
  const readScan = await openScanner(document, Date.now() + LIMITS.ocrSeconds * 1000);
  const readPage = async (number: number): Promise<Page> => {
    const page = await document.getPage(number);
    const runs = await listRuns(page);
    const scan = (await isScan(page, runs)) ? await readScan(page) : null;
    page.cleanup();
    if (!scan) return { number, runs };
    if ("paragraphs" in scan) return { number, runs: [], scanned: scan.paragraphs };
    const legible = runs.filter(({ text }) => !/[\p{Cc}\p{Co}\ufffd]{2}/u.test(text));
    return { number, runs: legible, fault: `a scan, and ${scan.fault}` };
  };
  const pages: Page[] = [];
  for (let number = 1; number <= document.numPages; number++) {
    pages.push(await readPage(number).catch(() => ({ number, runs: [], fault: "damaged" })));
  }
  return pages;
}

function writePages(pages: readonly Page[]): Draft {
  const kept = dropFurniture(pages.map(({ runs }) => runs));
  const body = findBodyType(kept.flat());
  const mend = learnHyphens([
    ...kept.flat().map(({ text }) => text),
    ...pages.flatMap(({ scanned = [] }) => scanned.flat()),
  ]);
  const pieces = pages.flatMap(({ number: page, scanned }, index): Piece[] =>
    scanned
      ? scanned.map((lines) => ({ kind: "text", page, text: joinLines(lines, mend), left: 0, size: body.size }))
      : listPieces(page, kept[index] ?? [], body, mend),
  );
  const numbersOf = (some: readonly Page[]): number[] => some.map(({ number }) => number);
  const faults = groupBy(
    pages.filter(({ fault }) => fault),
    ({ fault }) => fault,
  );
  const unread = [...faults].map(
    ([fault, some]) => `${namePages(numbersOf(some))} not read: ${some.length > 1 ? "each" : "it"} is ${fault}.`,
  );
  const scans = numbersOf(pages.filter(({ scanned }) => scanned));
  const warnings = scans.length > 0 ? [`${namePages(scans)} read by OCR, which can mistake letters and digits.`] : [];
  return { parts: writePieces(pieces, mend), unread, warnings };
}

async function readProperties(document: PDFDocumentProxy): Promise<Finding[]> {
  const { Title, Author, CreationDate } = (await document.getMetadata()).info as Record<string, unknown>;
  const created = /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(String(CreationDate));
  return fromMetadata([
    ["title", Title],
    ["date", created?.slice(1).join("-")],
    ["author", Author],
  ]);
}
