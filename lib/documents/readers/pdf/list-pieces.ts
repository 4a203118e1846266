import { groupBy, splitWhere } from "@/lib/base/collections";
import { type TextRun, wordsIn } from "../../markdown/rich";
import { readDate } from "../../metadata/read-date";
import type { Cell } from "../tables/cell";
import type { Grid } from "./find-grids";
import { type Box, heightOf, holds, middleOf, unite, widthOf } from "./geometry";
import { layOutPage, type Stack } from "./lay-out-page";
import type { Run } from "./list-runs";
import { BOX, findMarker } from "./markers";
import { joinLines, type Mend } from "./mend-lines";
import { endsSentence, splitStack } from "./split-stack";
import { isTable, listAnswers, listItems, readColumns, readGrid } from "./to-cells";

export type TextPiece = {
  readonly kind: "text" | "heading";
  readonly rich: readonly TextRun[];
  readonly text: string;
  readonly left: number;
  readonly size: number;
};
/** A picture, or the labels of a chart. */
export type Figure = { readonly kind: "figure"; readonly rich: readonly TextRun[]; readonly box: Box };
type Content = TextPiece | Figure | { readonly kind: "table"; readonly rows: Cell[][] };
export type Piece = Content & { readonly page: number };

export type BodyType = { readonly size: number; readonly font: string };
type Placed = Content & { readonly box: Box };

/** The size and font that most of a document's characters have. */
export function findBodyType(runs: readonly Run[]): BodyType {
  const commonest = <T>(keyOf: (run: Run) => T): T | undefined => {
    const counts = new Map<T, number>();
    for (const run of runs) counts.set(keyOf(run), (counts.get(keyOf(run)) ?? 0) + (run.font ? run.text.length : 0.1));
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  };
  return { size: commonest(({ size }) => Math.round(size * 2) / 2) ?? 10, font: commonest(({ font }) => font) ?? "" };
}

/** A page's blocks in reading order. */
export function listPieces(runs: readonly Run[], figures: readonly Figure[], body: BodyType, mend: Mend): Content[] {
  const tables = new Map(
    [...groupBy(runs, ({ cell }) => cell?.grid)].filter(([grid, inGrid]) => grid && isTable(inGrid)),
  );
  const tableOf = (run: Run): Grid | undefined => (tables.has(run.cell?.grid) ? run.cell?.grid : undefined);
  const outside = new Set(figures);
  // A table is read where its first words are drawn.
  const openers = runs.filter((run) => !tableOf(run) || tables.get(tableOf(run))?.[0] === run);
  const pieces = splitWhere(openers, (run, before) => tableOf(run) !== tableOf(before)).flatMap((some): Placed[] => {
    const grid = some[0] && tableOf(some[0]);
    if (!grid) {
      return layOutPage(some).flatMap((region) => {
        if ("stack" in region) return readStack(region.stack, body, mend);
        return toTable(
          readColumns(region.rows, mend),
          region.rows.flat().flatMap((stack) => stack?.lines ?? []),
        );
      });
    }
    const takeFigures = (box: Box): TextRun[] =>
      [...outside]
        .filter((figure) => holds(box, middleOf(figure.box)) && outside.delete(figure))
        .flatMap(({ rich }) => rich);
    const inGrid = tables.get(grid) ?? [];
    return toTable(readGrid(grid, inGrid, takeFigures, mend), inGrid);
  });
  for (const figure of outside) pieces.splice(findPlace(figure, pieces), 0, figure);
  return pieces;
}

/** A form or a list may be laid out like a table, but its first row is like the rest, and names nothing. */
function toTable(rows: Cell[][], runs: readonly Run[]): Placed[] {
  const box = unite(runs.map((run) => run.box));
  const { left = 0, size = 0 } = runs[0] ?? {};
  const answers = listAnswers(rows) ?? listItems(rows);
  if (!answers) return [{ kind: "table", rows, box }];
  return answers.map((rich) => ({ kind: "text", rich, text: wordsIn(rich), left, size, box }));
}

function readStack(stack: Stack, body: BodyType, mend: Mend): Placed[] {
  const paragraphs = splitStack(stack);
  return paragraphs.map((lines, index) => {
    const rich = joinLines(lines, mend);
    const [text, first] = [wordsIn(rich), lines[0] ?? stack.lines[0]];
    const { size, font, isFilled } = first;
    const left = first.isContrary ? -first.right : first.left;
    const isWatermark = Math.min(widthOf(first.box), heightOf(first.box)) > size * 2;
    const isLarge = !isWatermark && size >= body.size * 1.15 && text.length < 200 && lines.length <= 3;
    // Not every bold font says so, so a short line in any other one, above the body's, stands for bold.
    const isSetOff = font !== "" && font !== body.font && paragraphs[index + 1]?.[0]?.font === body.font;
    const isCaption =
      isSetOff && lines.length === 1 && text.length < 70 && size >= body.size * 0.95 && !/: |,$/.test(text);
    const isHeading =
      (isLarge || isCaption) && /\p{L}/u.test(text) && !/[.。]$/.test(text) && (isLarge || !endsSentence(text));
    const isItem = BOX.test(text) || /^[^\p{L}\p{N}(]/u.test(findMarker(text) ?? "");
    const kind = isHeading && !isItem && !isFilled && !readDate(text, 0.8) ? "heading" : "text";
    return { kind, rich, text, left, size, box: unite(lines.map(({ box }) => box)) };
  });
}

/** After the nearest block above it in its own column, or else in any. */
function findPlace({ box }: Figure, pieces: readonly Placed[]): number {
  const above = pieces.filter((piece) => piece.box.top < middleOf(box).y).sort((a, b) => a.box.top - b.box.top);
  const nearest = above.at(-1);
  const inColumn = above.findLast((piece) => piece.box.left < box.right && box.left < piece.box.right);
  const isFollowed = (piece: Placed): boolean => (pieces[pieces.indexOf(piece) + 1]?.box.top ?? Infinity) > box.top;
  const before = inColumn && isFollowed(inColumn) ? inColumn : nearest;
  return before ? pieces.indexOf(before) + 1 : 0;
}
