import { splitWhere } from "@/lib/base/collections";
import { type Drawing, type Glyph, isSpace } from "./drawing";
import { type Box, middleOf, widthOf } from "./geometry";
import type { Line } from "./group-glyphs";
import { indexBoxes } from "./index-boxes";
import { BOX, findMarker, MARKER } from "./markers";
import { isMostlyRightToLeft } from "./order-line";

/** In font sizes: how far an item may be from its marker, an amount from its sign, and an answer from its label. */
const [ITEM_GAP, AMOUNT_GAP, ANSWER_GAP] = [4, 6, 10];
/** In glyphs. */
const [LONGEST_MARKER, LONGEST_LABEL] = [8, 40];

const inkOf = ({ glyphs }: Line): Glyph[] => glyphs.filter((glyph) => !isSpace(glyph));

export function boxOf(line: Line): Box {
  const [first, last] = [line.glyphs[0], line.glyphs.findLast((glyph) => !isSpace(glyph))] as [Glyph, Glyph];
  return { ...first.box, right: last.box.right, top: Math.min(first.box.top, last.box.top) };
}

/** A list's marker may stand well apart from its item. Takes the lines of one baseline, in the page's direction. */
export function joinMarkers(lines: readonly Line[], isPageFromRight: boolean): Line[] {
  if (lines.length < 2) return [...lines];
  const isContrary = lines.length === 2 && isMostlyRightToLeft(lines.flatMap(inkOf)) !== isPageFromRight;
  const turned = isContrary ? joinInOrder(lines.toReversed(), !isPageFromRight) : lines;
  return turned.length < lines.length ? [...turned] : joinInOrder(lines, isPageFromRight);
}

function joinInOrder(lines: readonly Line[], isFromRight: boolean): Line[] {
  return splitWhere(lines, (line, before) => !isMarkerOf(line, before, isFromRight, before === lines[0])).map(
    (some) => ({
      cell: some[0]?.cell,
      glyphs: (isFromRight ? some.reverse() : some).flatMap(({ glyphs }) => glyphs),
    }),
  );
}

function isMarkerOf(line: Line, before: Line, isFromRight: boolean, isFirst: boolean): boolean {
  const [marker, item] = [inkOf(before), inkOf(line)];
  if (marker.length > LONGEST_MARKER || before.cell !== line.cell) return false;
  const seen = marker.map(({ text }) => text).join("");
  // From the right, a number's stop or bracket is on its left.
  const text = isFromRight ? seen.replace(/^\.(.+)/, "$1.").replace(/^[()](.+?)[()]?$/, "$1)") : seen;
  const [left, right] = isFromRight ? [item.at(-1), marker[0]] : [marker.at(-1), item[0]];
  const gap = left && right ? (right.left - left.right) / Math.max(left.size, right.size) : Infinity;
  // Accounts set the currency's sign at the far side of its cell.
  if (/^\p{Sc}$/u.test(text) && /[\d(]/.test(item[0]?.text ?? "")) return !isFromRight && gap > 0 && gap <= AMOUNT_GAP;
  // In a row of figures, a dash is nil, "2.5" an amount and "(40)" a loss.
  const hasWords = item.some((glyph) => /\p{L}/u.test(glyph.text));
  const isSure = MARKER.test(text) && !/^[–-]$/.test(text) && (isFirst || hasWords || !/\d/.test(text));
  const isBeforeWords = hasWords && (isFirst || BOX.test(text));
  return findMarker(text) === text && (isSure || isBeforeWords) && gap > -1 && gap <= ITEM_GAP;
}

/**
 * A form that was printed or flattened draws its answers last, in a font of their own. Puts each after the label
 * that it follows, which ends in a colon or a blank, and takes the blank away.
 */
export function moveAnswers(lines: readonly Line[], { page, rules }: Drawing): Line[] {
  const placed = lines.map((line, at) => ({ line, at, box: boxOf(line) }));
  const findLines = indexBoxes(placed, page);
  const findRules = indexBoxes(rules, page);
  const isBeforeRule = ({ right, y, size }: Glyph): boolean =>
    findRules({ left: right, right: right + size * ITEM_GAP, top: y - 1, bottom: y + size / 2 }).some(
      ({ box, isSide }) => !isSide && box.left > right && widthOf(box) > size * 3,
    );
  const answers = new Map<Line, Line>();
  const moved = new Set<Line>();
  for (const { line, at, box } of placed) {
    const end = line.glyphs.findLast((glyph) => !isSpace(glyph) && glyph.text !== "_");
    if (!end || line.glyphs.indexOf(end) > LONGEST_LABEL || end.angle !== 0 || moved.has(line)) continue;
    const hasBlank = line.glyphs.some(({ text, left }) => text === "_" && left > end.left);
    if (end.text !== ":" && !hasBlank && !isBeforeRule(end)) continue;
    const { y } = middleOf(end.box);
    const reach = { left: end.right, right: box.right + end.size * ANSWER_GAP, top: y - end.size * 0.3, bottom: y };
    const [next] = findLines(reach)
      .filter((other) => other.box.left >= end.right)
      .sort((a, b) => a.box.left - b.box.left);
    if (!next || next.at < at + 1 || moved.has(next.line) || next.line.cell !== line.cell) continue;
    const isApart = next.at > at + 1 || next.box.left < box.right;
    // The next column of the page goes on under that line, in its font.
    const font = next.line.glyphs[0]?.font;
    const isColumn = [-1, 1].some((step) => {
      const other = placed[next.at + step];
      return (
        other && other.line.glyphs.length > LONGEST_LABEL && Math.abs(other.box.left - next.box.left) < end.size * 2
      );
    });
    if (!isApart || font === end.font || isColumn) continue;
    const { y: baseline, size } = end;
    const value = next.line.glyphs.map((glyph) => ({ ...glyph, y: baseline, size }));
    answers.set(line, {
      cell: line.cell,
      glyphs: [...line.glyphs.slice(0, line.glyphs.indexOf(end) + 1), { ...end, text: " " }, ...value],
    });
    moved.add(next.line);
  }
  return lines.filter((line) => !moved.has(line)).map((line) => answers.get(line) ?? line);
}
