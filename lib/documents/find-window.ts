import type { Span } from "./markdown/inlines";

/** A longer text is shown in parts of about this many characters. */
const PART = 150_000;

/** The part of a text that holds the passage, cut between paragraphs where there are any. */
export function findWindow(text: string, passage: Span): Span {
  const cutAt = (part: number): number => {
    const at = part * PART;
    if (at === 0 || at >= text.length) return Math.min(at, text.length);
    const gap = text.slice(at, at + PART / 2).indexOf("\n\n");
    return gap < 0 ? at : at + gap + 2;
  };
  const position = Math.min(passage.start, Math.max(0, text.length - 1));
  const guess = Math.floor(position / PART);
  const part = position < cutAt(guess) ? guess - 1 : guess;
  return { start: cutAt(part), end: Math.max(cutAt(part + 1), Math.min(passage.end, cutAt(part + 2))) };
}
