import type { Inset, Link } from "../paragraph";
import type { Inline, Span } from "./inlines";

/**
 * Inline Markdown as plain text, in which only code keeps its backticks, with the way back to the source.
 * Struck words and pictures are no part of it.
 * `spanOf` takes in the marks around a link or emphasis when the range reaches its edge.
 */
export type Flat = {
  readonly text: string;
  readonly spanOf: (from: number, to: number) => Span;
  /** In order, each with its offset in `text`. */
  readonly links: (Link & { readonly at: number })[];
  /** The struck words and the pictures, in order. */
  readonly insets: (Inset & Span)[];
};

type Piece = Span & { readonly at: number; readonly words: string; outerStart: number; outerEnd: number };

/** What people put between struck words and the words that replace them. */
const ARROW = /^\s*(?:[-=]{1,2}>|[→⇒➔➜])/;
/** People strike a sentence and miss its stop, which then belongs to no other. */
const STOP = /^[.!?]+(?=\s|$)/;

/** With `keepsStruck`, struck words are read like any others. */
export function flatten(inlines: readonly Inline[], keepsStruck = false): Flat {
  const pieces: Piece[] = [];
  const links: Flat["links"] = [];
  const insets: Flat["insets"] = [];
  let length = 0;
  const wordsFrom = (first: number): string =>
    pieces
      .slice(first)
      .map(({ words }) => words)
      .join("");
  /** Takes out the space that struck words leave before a comma or a stop. */
  const closeUp = (): void => {
    const [piece, inset] = [pieces.at(-1), insets.at(-1)];
    if (!piece || !inset || !/. $/s.test(piece.words)) return;
    length--;
    pieces[pieces.length - 1] = { ...piece, words: piece.words.slice(0, -1) };
    insets[insets.length - 1] = { ...inset, at: length };
  };
  const isBetweenSentences = (): boolean => /(?:^|[.!?\n])\s*$/.test(wordsFrom(-2).slice(-4));
  const visit = (inline: Inline): void => {
    const { start, end } = inline;
    if ("text" in inline) {
      const last = insets.at(-1);
      const isAfterStruck = last?.struck && last.at === length && inline.kind === "text";
      const stop = isAfterStruck && isBetweenSentences() ? STOP.exec(inline.text)?.[0] : undefined;
      const skipped = stop?.length ?? ((isAfterStruck && ARROW.exec(inline.text)?.[0].length) || 0);
      if (last && stop) insets[insets.length - 1] = { ...last, text: last.text + stop, end: start + skipped };
      else if (isAfterStruck && /^[,.;:!?)](?!\d)/.test(inline.text)) closeUp();
      const bare = inline.text.slice(skipped).replaceAll("`", "'");
      const seen = inline.kind === "code" ? `\`${bare}\`` : bare;
      const from = start + skipped;
      if (seen) pieces.push({ start: from, end, at: length, words: seen, outerStart: from, outerEnd: end });
      length += seen.length;
    } else if (inline.kind === "image") {
      if (inline.href) insets.push({ start, end, at: length, text: plainText(inline.children), picture: inline.href });
    } else if (inline.kind === "strike" && !keepsStruck) {
      const words = tidy(flatten(inline.children, true).text);
      if (words) insets.push({ start, end, at: length, text: words, struck: true });
    } else {
      const [before, at] = [pieces.length, length];
      inline.children.forEach(visit);
      const { href, page } = inline;
      const words = href || page ? tidy(wordsFrom(before)) : "";
      if (words) links.push({ text: words, href, page, at });
      const [first, last] = [pieces[before], pieces.at(-1)];
      if (first && last) [first.outerStart, last.outerEnd] = [start, end];
    }
  };
  inlines.forEach(visit);

  const pieceAt = (position: number): Piece => {
    let [low, high] = [0, pieces.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((pieces[middle] as Piece).at <= position) low = middle;
      else high = middle - 1;
    }
    return pieces[low] as Piece;
  };
  const spanOf = (from: number, to: number): Span => {
    const [first, last] = [pieceAt(from), pieceAt(to - 1)];
    return {
      start: from === first.at ? first.outerStart : Math.min(first.start + from - first.at, first.end - 1),
      end: to === last.at + last.words.length ? last.outerEnd : Math.min(last.start + to - last.at, last.end),
    };
  };
  return { text: wordsFrom(0), spanOf, links, insets };
}

export function plainText(inlines: readonly Inline[]): string {
  return tidy(flatten(inlines).text);
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Whether wrappers of these kinds hold at least `share` of the text. */
export function isMostly(inlines: readonly Inline[], kinds: readonly Inline["kind"][], share: number): boolean {
  const inside = (inline: Inline): number => {
    if (kinds.includes(inline.kind)) return plainText([inline]).length;
    return "children" in inline ? inline.children.reduce((sum, child) => sum + inside(child), 0) : 0;
  };
  const length = inlines.reduce((sum, inline) => sum + inside(inline), 0);
  return length > 0 && length >= share * plainText(inlines).length;
}
