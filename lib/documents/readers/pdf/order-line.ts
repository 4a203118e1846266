import bidiFactory from "bidi-js";

const bidi = bidiFactory();

const ARABIC = /(?=\p{L})[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;
const RIGHT_TO_LEFT = /(?=\p{L})[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const STOP = /^[.,:;!?،؛؟]$/;
const BRACKET = /^[()[\]{}«»]$/;
const OPENING = "([{«";
/** Stand-ins, of which only the class in Unicode's bidirectional algorithm matters. */
const [LETTER, ARABIC_DIGIT] = ["א", "٠"];

/** Whether a glyph, or the first letter of a word, is of a script that runs from the right. */
export const hasRightToLeft = (text: string): boolean => text.charCodeAt(0) >= 0x590 && RIGHT_TO_LEFT.test(text);

/** Whether most of the letters are of scripts that run from the right. */
export function isMostlyRightToLeft(units: readonly { readonly text: string }[]): boolean {
  const count = units.reduce((sum, { text }) => sum + Number(hasRightToLeft(text)), 0);
  return count > 0 && count * 2 >= units.reduce((sum, { text }) => sum + Number(/\p{L}/u.test(text)), 0);
}

/** Whether a line, given from its left end, is read from its right. */
export function readsFromRight(units: readonly { readonly text: string }[], isPageFromRight: boolean): boolean {
  const [first = "", last = ""] = [units[0]?.text, units.at(-1)?.text];
  if (!units.some(({ text }) => hasRightToLeft(text))) return isPageFromRight && STOP.test(first) && !STOP.test(last);
  // A full stop comes at the end, whichever that is.
  if (STOP.test(first) !== STOP.test(last)) return STOP.test(first);
  const letters = units.filter(({ text }) => /\p{L}/u.test(text));
  const [left, right] = [letters[0], letters.at(-1)].map((letter) => hasRightToLeft(letter?.text ?? ""));
  if (left && right) return true;
  return ((left || right) && isPageFromRight) || isMostlyRightToLeft(letters);
}

/**
 * A line's glyphs and spaces, given from its left end, in the order in which they were typed. The algorithm that laid
 * them out undoes itself, once what depends on the order of reading is settled beforehand.
 */
export function orderLine<T extends { readonly text: string }>(units: readonly T[], isFromRight: boolean): T[] {
  const texts = units.map((_, at) => shapeBracket(units, at));
  const classes = listClasses(texts, isFromRight).join("");
  const levels = bidi.getEmbeddingLevels(classes, isFromRight ? "rtl" : "ltr");
  return bidi.getReorderedIndices(classes, levels).map((at) => {
    const text = texts[at] ?? "";
    const isMirrored = (levels.levels[at] ?? 0) % 2 === 1 && BRACKET.test(text);
    return { ...(units[at] as T), text: (isMirrored && bidi.getMirroredCharacter(text)) || text };
  });
}

/** Some programs name a mirrored bracket by its looks, and others as it was typed. It opens towards what it touches. */
function shapeBracket(units: readonly { readonly text: string }[], at: number): string {
  const text = units[at]?.text ?? "";
  if (!BRACKET.test(text)) return text;
  const [left = 0, right = 0] = [units[at - 1], units[at + 1]].map((unit) => {
    if (!unit || unit.text === " ") return 0;
    return STOP.test(unit.text) || unit.text === "-" ? 1 : 2;
  });
  return left === right || right > left === OPENING.includes(text) ? text : (bidi.getMirroredCharacter(text) ?? text);
}

/** One character for each unit. */
function listClasses(texts: readonly string[], isFromRight: boolean): string[] {
  const classes = texts.map((text, at) => {
    if (hasRightToLeft(text)) return LETTER;
    // A comma with the space on its left follows what is on its right.
    const follows = isFromRight && STOP.test(text) && (texts[at - 1] ?? " ") === " " && (texts[at + 1] ?? " ") !== " ";
    if (follows) return LETTER;
    return /^[\ud800-\udfff\p{Cc}]/u.test(text[0] ?? "") ? "•" : (text[0] ?? " ");
  });
  // Digits after an Arabic word, which is on their right, are laid out as Arabic ones, unless a Latin word has them.
  let digits: number[] = [];
  let isArabic = false;
  for (let at = texts.length - 1; at >= -1; at--) {
    const text = texts[at] ?? "";
    if (/^[\d۰-۹]$/.test(text)) digits.push(at);
    else if (at < 0 || /\p{L}/u.test(text) || classes[at] === LETTER) {
      if (isArabic && (at < 0 || classes[at] === LETTER)) for (const digit of digits) classes[digit] = ARABIC_DIGIT;
      if (/\p{L}/u.test(text)) isArabic = ARABIC.test(text);
      digits = [];
    }
  }
  return classes;
}
