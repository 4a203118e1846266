import type { PDFDocumentProxy } from "pdfjs-dist";
import { countOf } from "@/lib/base/format";
import { type Rich, wordsIn } from "../markdown/rich";
import { type Draft, fromMetadata, type Part, type ReaderInput, Refused } from "./draft";
import { LIMITS } from "./limits";
import { describeOversized } from "./pdf/describe-oversized";
import { describePages } from "./pdf/describe-pages";
import { dropFurniture } from "./pdf/drop-furniture";
import { listFigures } from "./pdf/list-figures";
import { type Figure, findBodyType, listPieces, type Piece } from "./pdf/list-pieces";
import { joinLines, learnHyphens } from "./pdf/mend-lines";
import { openPdf, type Page, readPages } from "./pdf/read-pages";
import { takeFootnotes } from "./pdf/take-footnotes";
import { writePieces } from "./pdf/write-pieces";
import { writeFlow } from "./write-flow";

/** Counted from the start. Pictures are looked for until the first has passed, and drawn until the second has. */
const [FINDING_SECONDS, DRAWING_SECONDS] = [60, 120];
const XFA =
  "The form's XFA part, which only some viewers show, was not read. Print the form to a new PDF and add that.";

export async function read(input: ReaderInput): Promise<Draft> {
  const task = openPdf(input.bytes);
  try {
    return await readDocument(await task.promise, input);
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "PasswordException") throw error;
    throw new Refused("The PDF is encrypted with a password. Save a copy without one and add that.");
  } finally {
    await task.destroy();
  }
}

async function readDocument(document: PDFDocumentProxy, { bytes, keepPicture }: ReaderInput): Promise<Draft> {
  if (document.numPages > LIMITS.pages) {
    throw new Refused(`The PDF has more than ${countOf(LIMITS.pages, "page")}, which is the limit. Split it up.`);
  }
  const start = Date.now();
  const info = (await document.getMetadata()).info as Record<string, unknown>;
  const pages = await readPages(document, bytes, start + FINDING_SECONDS * 1000);
  const { figures, unpictured } = await listFigures(document, pages, keepPicture, start + DRAWING_SECONDS * 1000);
  const { unread, warnings } = describePages(pages, unpictured);
  const created = /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(String(info.CreationDate));
  return {
    parts: writePages(pages, figures),
    unread: [...unread, ...describeOversized(bytes), ...(info.IsXFAPresent ? [XFA] : [])],
    warnings,
    stamped: fromMetadata([
      ["title", info.Title],
      ["date", created?.slice(1).join("-")],
      ["author", info.Author],
    ]),
  };
}

function writePages(pages: readonly Page[], figures: readonly Figure[][]): Part[] {
  const divided = pages.map(({ runs }) => takeFootnotes(runs));
  const kept = dropFurniture(divided.map(({ runs }) => runs));
  const body = findBodyType(kept.flat());
  const mend = learnHyphens([
    ...kept.flat().map(({ text }) => text),
    ...pages.flatMap(({ scanned = [] }) => scanned.flat()),
  ]);
  const pieces = pages.flatMap(({ number: page, scanned = [] }, index): Piece[] => {
    const recognised = scanned.map((lines) => {
      const rich = joinLines(
        lines.map((text) => ({ text, rich: [{ text }] })),
        mend,
      );
      return { kind: "text" as const, rich, text: wordsIn(rich), left: 0, size: body.size };
    });
    const typed = listPieces(kept[index] ?? [], figures[index] ?? [], body, mend);
    return [...typed, ...recognised].map((piece) => ({ ...piece, page }));
  });
  const footnotes = divided.flatMap(({ footnotes }, index) =>
    footnotes.map(({ marker, lines }) => ({ page: index + 1, marker, text: joinLines(lines, mend) })),
  );
  const comments = pages.flatMap(({ number: page, comments }) => comments.map((text) => ({ page, text })));
  return [...writePieces(pieces, mend), ...writeNotes("Notes", footnotes), ...writeNotes("Comments", comments)];
}

/** As a word processor's are written: a list at the end, under a bold line. Each keeps its page. */
function writeNotes(title: string, notes: readonly { page: number; marker?: string; text: Rich }[]): Part[] {
  const items = notes.map(({ page, marker, text }, at): Part => {
    const markdown = writeFlow([{ kind: "item", level: 0, marker, text }]);
    return { markdown, place: { page }, glue: at > 0 ? "\n" : undefined };
  });
  const heading = writeFlow([{ kind: "paragraph", text: [{ text: title, bold: true }] }]);
  return items.length > 0 ? [{ markdown: heading, place: items[0]?.place }, ...items] : [];
}
