import { groupBy } from "@/lib/base/collections";
import { toRuns, wordsIn } from "../../markdown/rich";
import { writeInline } from "../../markdown/write";
import type { Part } from "../draft";
import { isUnspaced } from "../join-lines";
import type { Cell } from "../tables/cell";
import { writeCells } from "../tables/write-cells";
import { type Flow, writeFlow } from "../write-flow";
import type { Piece, TextPiece } from "./list-pieces";
import { BOX, findMarker, MARKER, WEAK_MARKER } from "./markers";
import { cutEnd, dropStart, type Mend } from "./mend-lines";
import { hasRightToLeft } from "./order-line";
import { endsSentence, goesOn } from "./split-stack";

type Item = Extract<Flow, { kind: "item" }>;
type Text = TextPiece & Piece;
type Table = Extract<Piece, { kind: "table" }>;

/** In characters. Anything shorter that lacks a full stop is a label, not the first half of a sentence. */
const UNFINISHED = 60;
/** A table's first line, and the line of dashes under it. */
const TABLE_HEAD = /^\|.*\n\|(?: --- \|)+\n/m;

/** Joins again the paragraphs, lists and tables that the end of a column or page has cut. */
export function writePieces(found: readonly Piece[], mend: Mend): Part[] {
  const markers = listMarkers(found);
  const continues = (before?: Piece, piece?: Piece): boolean =>
    before?.kind === "text" && piece?.kind === "text" && !markers.has(piece) && isCut(before, piece);
  const pieces = deferFigures(found, continues);
  const sizes = pieces
    .flatMap((piece) => (piece.kind === "heading" ? [Math.round(piece.size)] : []))
    .sort((a, b) => b - a);
  const ranks = [...new Set(sizes)];
  const topDepth = sizes[0] === sizes[1] ? 2 : 1;
  let open: Item[] = [];
  let table: Table | undefined;
  return pieces.map((piece, index): Part => {
    const [before, next, place] = [pieces[index - 1], pieces[index + 1], { page: piece.page }];
    const marker = markers.get(piece);
    const isGoingOn = continues(before, piece);
    if (marker === undefined && !isGoingOn) open = [];
    if (piece.kind === "figure") {
      const voice = wordsIn(piece.rich).trim() ? "silent" : undefined;
      return { markdown: writeFlow([{ kind: "paragraph", text: piece.rich }]), place, voice };
    }
    if (piece.kind === "table") {
      const more = table && before?.kind === "table" && before.page < piece.page ? writeMoreRows(table, piece) : null;
      if (!more) table = piece;
      return { markdown: writeCells(piece.rows), ...more, place };
    }
    const text = cutEnd(piece.rich, continues(piece, next) ? mend(piece.text, (next as Text).text).cut : 0);
    if (isGoingOn) return { markdown: writeInline(text), place, glue: mend((before as Text).text, piece.text).glue };
    if (piece.kind === "heading") {
      return {
        markdown: writeFlow([{ kind: "heading", depth: topDepth + ranks.indexOf(Math.round(piece.size)), text }]),
        place,
      };
    }
    if (marker === undefined) return { markdown: writeFlow([{ kind: "paragraph", text }]), place };

    const shown = /[\p{L}\p{N}]/u.test(marker) ? marker : undefined;
    const sibling = open.find(({ level }) => Math.abs(level - piece.left) <= 4);
    const level = sibling?.level ?? piece.left;
    const item: Item = { kind: "item", level, marker: shown, text: dropStart(text, marker.length) };
    // An item that lies far to the right of another is in the next column, and not inside it.
    const above = open.filter((other) => other.level > level - 120);
    const written = writeItem(item, above);
    const glue = open.length > 0 ? written.glue : undefined;
    open = [...above.filter((other) => other.level < level), { ...item, text: "…" }];
    return { markdown: written.markdown, place, glue };
  });
}

/** What opens each piece that is an item. A typed box stays in the text, so its marker is empty. */
function listMarkers(pieces: readonly Piece[]): Map<Piece, string> {
  const texts = pieces.filter((piece): piece is Text => piece.kind === "text");
  const markers = new Map<Piece, string>();
  for (const piece of texts) {
    const marker = MARKER.exec(piece.text)?.[0];
    if (marker && piece.text.length > marker.length) markers.set(piece, marker);
    else if (BOX.test(piece.text) && !piece.rich[0]?.isField && !/[☐□◻☑☒]/.test(piece.text.slice(1)))
      markers.set(piece, "");
  }
  const weak = texts.flatMap((piece) => {
    const marker = WEAK_MARKER.exec(piece.text)?.[0];
    return marker && piece.text.length > marker.length ? [{ piece, marker }] : [];
  });
  for (const alike of groupBy(weak, ({ marker }) =>
    marker.replace(/\p{L}+/u, "a").replace(/[\d.]{3,}/, "1"),
  ).values()) {
    if (alike.length > 1) for (const { piece, marker } of alike) markers.set(piece, marker);
  }
  return markers;
}

/** Each item is a part, since a list may go on over pages. `above` has the last item at each level, for its indent. */
function writeItem(item: Item, above: readonly Item[]): { markdown: string; glue: string } {
  const markdown = writeFlow([...above, item]).slice(writeFlow(above).length);
  return { markdown: markdown.replace(/^\n+/, ""), glue: /^\n+/.exec(markdown)?.[0] ?? "\n" };
}

/** The rows of a table that goes on from an earlier page, or null if it is a table of its own. */
function writeMoreRows(first: Table, { rows }: Table): { markdown: string; glue?: string } | null {
  const widthOf = (row: readonly Cell[] = []): number => row.reduce((sum, { across = 1 }) => sum + across, 0);
  const wordsOf = (row: readonly Cell[] = []): string => row.map(({ text }) => wordsIn(text)).join();
  const isBold = (row: readonly Cell[] = []): boolean =>
    row.every(({ text }) => toRuns(text).every(({ bold }) => bold));
  const isRepeated = wordsOf(rows[0]) === wordsOf(first.rows[0]);
  const isNewHeader = isBold(rows[0]) && rows.length > 1 && !isBold(rows[1]);
  if (widthOf(rows[0]) !== widthOf(first.rows[0]) || (isNewHeader && !isRepeated)) return null;
  const spans = first.rows[0]?.some(({ across = 1, down = 1 }) => across * down > 1);
  const markdown = writeCells(isRepeated ? rows : [...first.rows.slice(0, spans ? 2 : 1), ...rows]);
  const head = TABLE_HEAD.exec(markdown);
  const isSame = head && head[0] === TABLE_HEAD.exec(`${writeCells(first.rows)}\n`)?.[0];
  return isSame ? { markdown: markdown.slice(head.index + head[0].length), glue: "\n" } : { markdown };
}

/** A figure that lies in the middle of a sentence comes after its paragraph. */
function deferFigures(pieces: readonly Piece[], continues: (before?: Piece, piece?: Piece) => boolean): Piece[] {
  const ordered: Piece[] = [];
  let waiting: Piece[] = [];
  for (const piece of pieces) {
    if (piece.kind === "figure") waiting.push(piece);
    else if (continues(ordered.at(-1), piece)) ordered.push(piece);
    else {
      ordered.push(...waiting, piece);
      waiting = [];
    }
  }
  return [...ordered, ...waiting];
}

function isCut(before: Text, piece: Text): boolean {
  if (endsSentence(before.text) || Math.abs(before.size - piece.size) > 1 || BOX.test(piece.text)) return false;
  if (goesOn(piece.text)) return true;
  // Scripts that have no small letters give no sign but that the text goes on in the next column.
  const isNextColumn = hasRightToLeft(piece.text) && piece.left > before.left + piece.size * 8;
  const isLong = before.text.length > (isUnspaced(piece.text) ? UNFINISHED / 3 : UNFINISHED);
  return (before.page < piece.page || isNextColumn) && isLong && !findMarker(before.text);
}
