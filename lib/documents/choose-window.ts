import { divideText, packItems, weigh } from "@/lib/base/fit-page";
import type { Span } from "./markdown/inlines";

/** In characters. A text is first cut about this often, so that any part can be found from the text near it alone. */
export const STRETCH = 100_000;
/** How much further such a cut may go to fall between paragraphs or lines. */
export const SLACK = 20_000;

/** In bytes, at most, of the markup that a block, a line of a list or a mark such as `*` or `|` turns into. */
const MARKUP = { paragraph: 260, mark: 80, address: 300, picture: 1500 };
const MARKS = /[|*_~[\]\\&<>]|^[ \t]*(?:[-+#]|\d+[.)])/gm;
const ITEMS = /^[ \t>]*(?:[-+*#]|\d+[.)]|```)/gm;

export function weighMarkdown(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return (
    weigh(text) +
    MARKUP.paragraph * (count(/\n\n/g) + count(ITEMS)) +
    MARKUP.picture * count(/!\[/g) +
    MARKUP.mark * count(MARKS) +
    (text.match(/(?:\/\/|www\.|@)\S*/g) ?? []).reduce((sum, address) => sum + MARKUP.address + weigh(address), 0)
  );
}

/** The first place from `at` where a paragraph begins, or else a line, a word or a letter. */
export function findCut(text: string, at: number): number {
  const ahead = text.slice(at, at + SLACK);
  const gap = [/\n\n(?=\S)/, /\n/, / /].map((pattern) => pattern.exec(ahead)).find(Boolean);
  return Math.min(text.length, at + (gap ? gap.index + gap[0].length : Number(/^[\udc00-\udfff]/.test(ahead))));
}

/** Divides at the first of these that gives pieces which are light enough. */
const BOUNDARIES = [/(?<=\n\n)(?=\S)/, /(?<=\n)(?=\S)/, /(?<=\n)/];

function divideMarkdown(text: string, room: number, level = 0): string[] {
  if (weighMarkdown(text) <= room) return [text];
  const boundary = BOUNDARIES[level];
  // A mark weighs up to 80 times what a letter does.
  if (!boundary) return divideText(text, room / 80);
  return text.split(boundary).flatMap((piece) => divideMarkdown(piece, room, level + 1));
}

/**
 * Divides the first `length` characters of some Markdown into parts that fit the room, and gives the one in which the
 * passage starts. That runs on to the passage's end, if it is near.
 */
export function chooseWindow(text: string, length: number, passage: Span, room: number): Span {
  let [start, end] = [0, 0];
  for (const pieces of packItems(divideMarkdown(text.slice(0, length), room / 4), weighMarkdown, room)) {
    [start, end] = [end, pieces.reduce((sum, piece) => sum + piece.length, end)];
    if (passage.start < end) break;
  }
  const further = passage.end > end ? findCut(text, passage.end) : end;
  const reach = [further, Math.min(passage.end, text.length)].find(
    (to) => to >= end && weighMarkdown(text.slice(end, to)) <= room / 4,
  );
  return { start, end: reach ?? end };
}
