import { escapeInline, writeHeading, writeItem, writeLine, writeTable } from "../../markdown/write";
import type { Part } from "../draft";
import { isUnspaced } from "../join-lines";
import type { Piece } from "./list-pieces";
import { MARKER } from "./list-runs";
import type { Mend } from "./mend-lines";
import { endsSentence, goesOn } from "./split-stack";

/** In characters. Anything shorter that lacks a full stop is a label, not the first half of a sentence. */
const UNFINISHED = 60;

/** Joins again the paragraphs and tables that the end of a column or page has cut. */
export function writePieces(pieces: readonly Piece[], mend: Mend): Part[] {
  const sizes = pieces.flatMap((piece) => (piece.kind === "heading" ? [piece.size] : [])).sort((a, b) => b - a);
  const ranks = [...new Set(sizes)];
  const topDepth = sizes[0] === sizes[1] ? 2 : 1;
  const parts: (Part & { markdown: string })[] = [];
  let indents: number[] = [];
  let header: string[] = [];
  for (const [index, piece] of pieces.entries()) {
    const [before, open, place] = [pieces[index - 1], parts.at(-1), { page: piece.page }];
    const marker = piece.kind === "text" ? MARKER.exec(piece.text) : null;
    if (piece.kind === "heading") {
      parts.push({ markdown: writeHeading(topDepth + ranks.indexOf(piece.size), piece.text), place });
    } else if (piece.kind === "table") {
      const [first = [], ...others] = piece.rows;
      if (before?.kind === "table" && before.page < piece.page && first.length === header.length) {
        const rows = writeTable([header, ...(first.join() === header.join() ? others : piece.rows)]).split("\n");
        parts.push({ markdown: rows.slice(2).join("\n"), place, glue: "\n" });
      } else {
        header = first;
        parts.push({ markdown: writeTable(piece.rows), place });
      }
    } else if (marker && piece.text.length > marker[0].length) {
      const glue = indents.length > 0 ? "\n" : undefined;
      indents = [...indents.filter((outer) => outer < piece.left - 4 && outer > piece.left - 120), piece.left];
      const number = Number(marker[1] ?? marker[2]) || undefined;
      parts.push({ markdown: writeItem(indents.length - 1, piece.text.slice(marker[0].length), number), place, glue });
      continue;
    } else if (open && before?.kind === "text" && continues(before, piece)) {
      const { cut, glue } = mend(before.text, piece.text);
      open.markdown = open.markdown.slice(0, open.markdown.length - cut);
      parts.push({ markdown: escapeInline(piece.text), place, glue });
      continue;
    } else parts.push({ markdown: writeLine(piece.text), place });
    indents = [];
  }
  return parts;
}

function continues(before: Extract<Piece, { kind: "text" }>, piece: Extract<Piece, { kind: "text" }>): boolean {
  if (endsSentence(before.text) || Math.abs(before.size - piece.size) > 1) return false;
  if (goesOn(piece.text)) return true;
  const isCut = before.page < piece.page && before.text.length > (isUnspaced(piece.text) ? UNFINISHED / 3 : UNFINISHED);
  return isCut && !MARKER.test(before.text);
}
