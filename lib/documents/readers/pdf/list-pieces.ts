import { readDate } from "../../metadata/read-date";
import { layOutPage } from "./lay-out-page";
import { MARKER, type Run } from "./list-runs";
import { joinLines, type Mend } from "./mend-lines";
import { endsSentence, splitStack } from "./split-stack";

export type Piece = { readonly page: number } & (
  | { readonly kind: "table"; readonly rows: string[][] }
  | { readonly kind: "heading"; readonly text: string; readonly size: number }
  | { readonly kind: "text"; readonly text: string; readonly left: number; readonly size: number }
);

export type Typeface = { readonly size: number; readonly font: string };

/** The size and font that most of a document's characters have. */
export function findBodyType(runs: readonly Run[]): Typeface {
  const commonest = <T>(keyOf: (run: Run) => T): T | undefined => {
    const counts = new Map<T, number>();
    for (const run of runs) counts.set(keyOf(run), (counts.get(keyOf(run)) ?? 0) + (run.font ? run.text.length : 0.1));
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  };
  return { size: commonest(({ size }) => Math.round(size * 2) / 2) ?? 10, font: commonest(({ font }) => font) ?? "" };
}

export function listPieces(page: number, runs: readonly Run[], body: Typeface, mend: Mend): Piece[] {
  const textOf = (lines: readonly Run[] = []): string =>
    joinLines(
      lines.map(({ text }) => text),
      mend,
    );
  return layOutPage(runs).flatMap((region): Piece[] => {
    if ("rows" in region)
      return [{ kind: "table", page, rows: region.rows.map((row) => row.map((cell) => textOf(cell?.lines))) }];
    const paragraphs = splitStack(region.stack);
    return paragraphs.map((lines, index) => {
      const [text, { size, font, left }] = [textOf(lines), lines[0] ?? region.stack.lines[0]];
      const isLarge = size >= body.size * 1.15 && text.length < 200 && lines.length <= 3;
      // Fonts have no usable names here, so a short line in another one, above the body's, stands for bold.
      const isSetOff = font !== "" && font !== body.font && paragraphs[index + 1]?.[0]?.font === body.font;
      const isCaption =
        isSetOff && lines.length === 1 && text.length < 70 && size >= body.size * 0.95 && !/: |,$/.test(text);
      const isHeading =
        (isLarge || isCaption) && /\p{L}/u.test(text) && !/[.。]$/.test(text) && (isLarge || !endsSentence(text));
      const isBullet = MARKER.test(text) && !/^\d/.test(text);
      return isHeading && !isBullet && !readDate(text, 0.8)
        ? { kind: "heading", page, text, size: Math.round(size) }
        : { kind: "text", page, text, left, size };
    });
  });
}
