import { splitWhere } from "@/lib/base/collections";
import { type TextRun, wordsIn } from "../../markdown/rich";
import { type Glyph, isSpace } from "./drawing";
import type { GridCell } from "./find-grids";
import type { Box, Point } from "./geometry";
import type { Line } from "./group-glyphs";
import { hasRightToLeft, orderLine, readsFromRight } from "./order-line";

/**
 * Words on one baseline with no wide gap. x runs along the page's writing, from the right if that is how the page is
 * read, and y down the lines, however the text is turned.
 */
export type Run = {
  readonly rich: TextRun[];
  /** Its words, for deciding what it is. */
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly size: number;
  /** The font of all of it; empty when it has several. */
  readonly font: string;
  /** How far down the sheet it lies, from 0 to 1. */
  readonly height: number;
  readonly box: Box;
  /** It is read the other way than its page. */
  readonly isContrary: boolean;
  /** It holds a form's field. */
  readonly isFilled: boolean;
  readonly cell?: GridCell;
};

export type Setting = {
  readonly isFromRight: boolean;
  /** A scan's text wanders off its baseline, in any font. */
  readonly isRecognised: boolean;
  readonly heightAt: (point: Point) => number;
};

type Unit = { readonly text: string; readonly glyph?: Glyph; readonly script?: TextRun["script"] };

/** The dots that lead from an entry of a table of contents to its page. */
const LEADER = /(?: ?\.){6,} ?/g;
/** In font sizes: the least gap that is a space, and the least when a space was typed there. */
const [SPACE, TYPED_SPACE] = [0.12, 0.03];
/** In glyphs. More than this on another baseline is a line of its own. */
const LONGEST_SCRIPT = 24;

export function listRuns(lines: readonly Line[], setting: Setting): Run[] {
  // Some fonts call every hyphen a soft one, which shows where one is drawn inside a line.
  const hasSoftHyphens = !lines.some(({ glyphs }) =>
    glyphs.some(
      ({ text, left, right }, at) => text === "\u00ad" && right > left && /\S/.test(glyphs[at + 1]?.text ?? ""),
    ),
  );
  const runs = lines.map((line) => toRun(line, setting, hasSoftHyphens)).filter(({ text }) => text);
  // The dots of a leader may be so far apart that each is a run.
  return runs.filter(({ text }, at) => text !== "." || (runs[at - 1]?.text !== "." && runs[at + 1]?.text !== "."));
}

function toRun({ glyphs, cell }: Line, setting: Setting, hasSoftHyphens: boolean): Run {
  const inked = glyphs.filter((glyph) => !isSpace(glyph));
  const [first, last] = [inked[0], inked.at(-1)] as [Glyph, Glyph];
  const { base, scripts } = findScripts(inked);
  const seen = addSpaces(glyphs).map((glyph): Unit => {
    if (!glyph) return { text: " " };
    const isHyphen = glyph.text === "\u00ad" && !hasSoftHyphens;
    return { text: isHyphen ? "-" : glyph.text, glyph, script: setting.isRecognised ? undefined : scripts.get(glyph) };
  });
  const isMixed = inked.some(({ text }) => hasRightToLeft(text));
  const isFromRight = (isMixed || setting.isFromRight) && readsFromRight(seen, setting.isFromRight);
  const rich = toRich(spaceMarker(isMixed || isFromRight ? orderLine(seen, isFromRight) : seen), setting.isRecognised);
  const isOneFont = inked.every(({ font, text }) => font === base.font || !/^[\p{L}\d]/u.test(text));
  const text = wordsIn(rich).trim();
  return {
    rich,
    text,
    left: setting.isFromRight ? -last.right : first.left,
    right: setting.isFromRight ? -first.left : last.right,
    y: base.y,
    size: base.size,
    font: isOneFont ? base.font.id : "",
    height: setting.heightAt({ x: base.box.left, y: base.box.bottom }),
    box: {
      left: Math.min(first.box.left, last.box.left),
      right: Math.max(first.box.right, last.box.right),
      top: Math.min(first.box.top, last.box.top),
      bottom: Math.max(first.box.bottom, last.box.bottom),
    },
    isContrary: isFromRight !== setting.isFromRight && /\p{L}/u.test(text),
    isFilled: inked.some(({ field }) => field),
    cell,
  };
}

/** A bullet or a number may be set close against its item. */
function spaceMarker(units: Unit[]): Unit[] {
  const opening = units
    .slice(0, 6)
    .map(({ text }) => text[0])
    .join("");
  const marker = /^(?:[•◦▪●](?=[\p{L}\d])|(?:\d{1,2}|[ivx]{2,4})[.)](?=[\p{Lu}\p{Lo}]))/u.exec(opening)?.[0];
  return marker ? units.toSpliced(marker.length, 0, { text: " " }) : units;
}

/** The glyphs that have ink, with null for each gap between words. */
function addSpaces(glyphs: readonly Glyph[]): (Glyph | null)[] {
  const tracking = measureTracking(glyphs);
  const spaced: (Glyph | null)[] = [];
  let [before, reach, isTyped] = [undefined as Glyph | undefined, -Infinity, false];
  for (const glyph of glyphs) {
    if (isSpace(glyph)) {
      isTyped = true;
      continue;
    }
    const gap = before ? (glyph.left - reach) / Math.max(before.size, glyph.size) : 0;
    const isSetOff = before && (before.field || (glyph.field && !/^\p{Sc}$/u.test(before.text)));
    const isApart = isSetOff ? !/^[.,;:]$/.test(glyph.text) : gap > (isTyped ? TYPED_SPACE : SPACE + tracking);
    if (isApart && !/^\p{Mn}/u.test(glyph.text)) spaced.push(null);
    // Persian's half space is drawn as a space that takes no room.
    else if (isTyped && /^\p{sc=Arabic}{2,}$/u.test(`${before?.text}${glyph.text}`))
      spaced.push({ ...glyph, text: "\u200c" });
    spaced.push(glyph);
    before = glyph;
    // An accent may end before its letter does.
    reach = Math.max(glyph.right, Math.min(reach, glyph.right + glyph.size));
    isTyped = false;
  }
  return spaced;
}

/** How far apart the letters are set, where all of them are, as in some headings. They still make words. */
function measureTracking(glyphs: readonly Glyph[]): number {
  const gaps: number[] = [];
  let touching = 0;
  for (const [at, before] of glyphs.entries()) {
    const glyph = glyphs[at + 1];
    if (!glyph || isSpace(glyph) || !/^[A-Za-z]$/.test(before.text)) continue;
    const gap = (glyph.left - before.right) / glyph.size;
    if (gap > TYPED_SPACE) gaps.push(gap);
    else if (++touching > glyphs.length / 12) return 0;
  }
  return gaps.length > 3 ? Math.min(0.5, gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 0) : 0;
}

/** The glyph that gives a line its baseline and size, and those that are raised above it or lowered. */
function findScripts(glyphs: readonly Glyph[]): { base: Glyph; scripts: Map<Glyph, TextRun["script"]> } {
  const stretches = splitWhere(glyphs, (glyph, before) => {
    return Math.abs(glyph.y - before.y) > glyph.size * 0.04 || Math.abs(glyph.size - before.size) > glyph.size * 0.04;
  }) as [Glyph, ...Glyph[]][];
  // An exponent may be longer than its number, but is not larger and does not come first.
  const weigh = (stretch: [Glyph, ...Glyph[]]): number =>
    stretch.length > LONGEST_SCRIPT
      ? stretch.length * 1e6
      : stretch[0].size ** 3 * Math.sqrt(stretch.length) * (stretch === stretches[0] ? 1.8 : 1);
  const main = stretches.reduce((best, stretch) => (weigh(stretch) > weigh(best) ? stretch : best));
  const base = main.find(({ text }) => /^[\p{L}\d]/u.test(text)) ?? main[0];
  const scripts = new Map<Glyph, TextRun["script"]>();
  for (const stretch of stretches) {
    const [{ y, size, text, field }] = stretch;
    const [rise, scale] = [(base.y - y) / base.size, size / base.size];
    if (stretch.length > LONGEST_SCRIPT || scale > 1.1 || scale < 0.3 || field || /^\p{M}/u.test(text)) continue;
    const [up, down] = scale < 0.9 ? [0.12, -0.05] : [0.18, -0.15];
    for (const glyph of rise > up || rise < down ? stretch : []) scripts.set(glyph, rise > 0 ? "super" : "sub");
  }
  return { base, scripts };
}

function toRich(units: readonly Unit[], isPlain: boolean): TextRun[] {
  const runs: (TextRun & { text: string })[] = [];
  let isSpaced = false;
  for (const { text, glyph, script } of units) {
    if (!glyph) {
      isSpaced = true;
      continue;
    }
    const open = runs.at(-1);
    // The line through a word passes under its footnote's mark.
    const struck = Boolean(glyph.isStruck || (script && !isSpaced && open?.struck));
    const { href, font } = glyph;
    const bold = font.isBold && !isPlain;
    const italic = font.isItalic && !isPlain;
    const isField = glyph.field === "tick";
    const isAlike =
      open && open.struck === struck && open.bold === bold && open.italic === italic && open.href === href;
    if (isAlike && open.script === script && !open.isField && !isField) open.text += isSpaced ? ` ${text}` : text;
    else {
      if (isSpaced && open && !open.isField) runs.push(spaceBetween(open, { text, struck, bold, italic, href }));
      runs.push({ text, struck, bold, italic, href, script, isField });
    }
    isSpaced = false;
  }
  return runs.map((run) => ({ ...run, text: run.text.replace(LEADER, " ").normalize("NFC") }));
}

/** A space with the styles that both of its neighbours have. */
export function spaceBetween(before: TextRun, after: TextRun): TextRun {
  return {
    text: " ",
    struck: before.struck && after.struck,
    bold: before.bold && after.bold,
    italic: before.italic && after.italic,
    href: before.href === after.href ? before.href : undefined,
  };
}
