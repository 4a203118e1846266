import { splitWhere } from "@/lib/base/collections";
import { type Drawing, type Glyph, type Image, isSpace, type Shape } from "./drawing";
import { areaOf, type Box, encloses, grow, heightOf, holds, middleOf, widthOf } from "./geometry";
import { indexBoxes } from "./index-boxes";

/** "inked" is under a dark bar, which shows that something was there. */
type Sight = "seen" | "hidden" | "inked" | "inkless on picture" | "under picture" | "on picture";

export type Visible = {
  readonly glyphs: Glyph[];
  /** How many stretches of text were left out. */
  readonly hidden: number;
  /** The text was read from a picture of the page by some program, and lies unseen over or under that. */
  readonly isRecognised: boolean;
};

const REDACTED = "███";
const PAPER = "#ffffff";
/** In points. Anything smaller is a speck, at any usual zoom. */
const SMALLEST = 0.9;

/** Whether the eye cannot tell two colours apart. */
export function looksAlike(a: string | undefined, b = PAPER): boolean {
  if (a === undefined || (a === "#000000" && b === PAPER)) return false;
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return a === b || [1, 3, 5].every((at) => Math.abs(channel(a, at) - channel(b, at)) <= 10);
}

/** The glyphs that a person sees. Without `knowsPictures`, any of them may have a picture behind it. */
export function dropHidden({ page, glyphs, shapes, images }: Drawing, knowsPictures: boolean): Visible {
  const fills = shapes.filter(({ kind }) => kind === "block" || kind === "blob");
  const findPaint = indexBoxes<Shape | Image>(
    [...fills, ...images].sort((a, b) => a.order - b.order),
    page,
  );
  const sights = glyphs.map((glyph): Sight => {
    const { x, y } = middleOf(glyph.box);
    return isSpace(glyph) ? "seen" : judge(glyph, findPaint({ left: x, right: x, top: y, bottom: y }), knowsPictures);
  });
  keepCutWords(glyphs, sights);

  const count = (sight: Sight): number => sights.reduce((sum, other) => sum + Number(other === sight), 0);
  const letters = glyphs.reduce((sum, glyph) => sum + Number(!isSpace(glyph)), 0);
  const isOverScan = count("inkless on picture") > count("on picture");
  const pictured = images.reduce((sum, { box }) => sum + areaOf(box), 0);
  const isUnderScan = count("under picture") > letters * 0.8 && pictured > areaOf(page) / 2;
  const isShown = (sight?: Sight): boolean =>
    sight === "seen" ||
    sight === "on picture" ||
    (sight === "inkless on picture" && isOverScan) ||
    (sight === "under picture" && isUnderScan);

  const shown: Glyph[] = [];
  let [hidden, last] = [0, "seen" as Sight];
  const isRedrawn = findRedrawn(
    glyphs.filter((_, at) => isShown(sights[at])),
    page,
  );
  for (const [at, glyph] of glyphs.entries()) {
    const sight = sights[at] as Sight;
    if (!isShown(sight) && isRedrawn(glyph)) continue;
    if (isSpace(glyph)) {
      if (isShown(last)) shown.push(glyph);
      continue;
    }
    if (isShown(sight)) shown.push(glyph);
    else if (isShown(last)) hidden++;
    if (sight === "inked") addBar(shown, glyph);
    else if (!isShown(sight) && glyph.unseen !== "clipped" && glyph.y === shown.at(-1)?.y)
      shown.push({ ...glyph, text: " ", isBlank: true });
    last = sight;
  }
  const recognised = (isOverScan ? count("inkless on picture") : 0) + (isUnderScan ? count("under picture") : 0);
  return { glyphs: addEmptyBars(shown, fills, page), hidden, isRecognised: recognised > letters / 2 };
}

/** `paint` is all that lies at the glyph's middle, from the bottom up. */
function judge(glyph: Glyph, paint: readonly (Shape | Image)[], knowsPictures: boolean): Sight {
  if (glyph.unseen === "off" || glyph.unseen === "clipped" || glyph.size < SMALLEST) return "hidden";
  const core = grow(glyph.box, -widthOf(glyph.box) * 0.3, -heightOf(glyph.box) * 0.25);
  const cover = paint.findLast(({ order, isOpaque, box }) => order > glyph.order && isOpaque && encloses(box, core));
  if (cover) return "kind" in cover ? coveredBy(cover) : "under picture";
  const backdrop = paint.findLast(({ order }) => order < glyph.order);
  glyph.backdrop = backdrop?.order;
  if (glyph.unseen === "inkless") {
    // Some programs draw each letter as an outline, and lay inkless text over that to be searched.
    const isLettered = paint.some((under) => "kind" in under && heightOf(under.box) < glyph.size * 1.5);
    return !knowsPictures || isLettered || paint.some((under) => !("kind" in under)) ? "inkless on picture" : "hidden";
  }
  if (!backdrop) return knowsPictures && looksAlike(glyph.colour) ? "hidden" : "seen";
  if (!("kind" in backdrop)) return "on picture";
  const isLost = backdrop.isOpaque && encloses(backdrop.box, core) && looksAlike(glyph.colour, backdrop.colour);
  return isLost && knowsPictures ? coveredBy(backdrop) : "seen";
}

/** A box of about a line's height, in any colour but the paper's, is a redaction. A larger one is a panel. */
function coveredBy({ colour, box }: Shape): Sight {
  return colour === "#000000" || (!looksAlike(colour) && heightOf(box) < 40) ? "inked" : "hidden";
}

/** A frame that cuts a word or a number short would make another of it, so it is kept whole. */
function keepCutWords(glyphs: readonly Glyph[], sights: Sight[]): void {
  if (!glyphs.some(({ unseen }) => unseen === "clipped")) return;
  const words = splitWhere([...glyphs.entries()], ([, glyph], [, before]) => {
    return isSpace(glyph) || glyph.y !== before.y || Math.abs(glyph.left - before.right) > glyph.size * 0.12;
  });
  for (const word of words) {
    if (!word.some(([at, glyph]) => sights[at] === "seen" && !isSpace(glyph))) continue;
    for (const [at, { unseen }] of word) if (unseen === "clipped") sights[at] = "seen";
  }
}

/** Text that is drawn again over a panel, or that shades other text, hides nothing. */
function findRedrawn(shown: readonly Glyph[], page: Box): (glyph: Glyph) => boolean {
  const findShown = indexBoxes(shown, page);
  return ({ box, text, left, y, size }) =>
    findShown(box).some((other) => other.text === text && Math.hypot(other.left - left, other.y - y) < size * 0.1);
}

function addBar(shown: Glyph[], glyph: Glyph): void {
  const last = shown.at(-1);
  if (last?.text === REDACTED && last.y === glyph.y && Math.abs(glyph.left - last.right) < glyph.size) {
    shown[shown.length - 1] = { ...last, right: glyph.right };
  } else shown.push({ ...glyph, text: REDACTED });
}

/** A proper redaction takes the words out of the file, and leaves only a black bar in their line. */
function addEmptyBars(shown: Glyph[], fills: readonly Shape[], page: Box): Glyph[] {
  const findShown = indexBoxes(shown, page);
  const bars = new Map<Glyph, Box>();
  for (const { box, colour, isOpaque } of fills) {
    if (!isOpaque || colour !== "#000000" || widthOf(box) < heightOf(box) * 1.2 || heightOf(box) > 40) continue;
    const { y } = middleOf(box);
    const near = findShown(grow({ ...box, top: y, bottom: y }, heightOf(box) * 0.6, 0)).filter((one) => !isSpace(one));
    const [beside] = near.sort((a, b) => a.left - b.left);
    const isEmpty = !near.some((glyph) => glyph.text === REDACTED || holds(grow(box, -2, 0), middleOf(glyph.box)));
    const isLineHigh = beside?.angle === 0 && heightOf(box) > beside.size * 0.7 && heightOf(box) < beside.size * 2;
    const right = Math.min(box.right, near.find(({ left }) => left > box.left)?.left ?? Infinity);
    if (isEmpty && isLineHigh) bars.set(near.findLast(({ left }) => left < box.left) ?? beside, { ...box, right });
  }
  if (bars.size === 0) return shown;
  return shown.flatMap((glyph) => {
    const box = bars.get(glyph);
    if (!box) return [glyph];
    const [left, right] = [box.left + glyph.size / 4, box.right - glyph.size / 4];
    const bar = { ...glyph, text: REDACTED, left, right, box: { ...glyph.box, left, right } };
    return glyph.left < left ? [glyph, bar] : [bar, glyph];
  });
}
