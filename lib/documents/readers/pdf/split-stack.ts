import { isUnspaced } from "../join-lines";
import type { Stack } from "./lay-out-page";
import type { Run } from "./list-runs";
import { BOX, FIELD, findMarker, MARKER } from "./markers";

/** In characters. Prose is set wider than this, so a stack of shorter lines is a list of separate things. */
const NARROW = 32;

export const goesOn = (text: string): boolean => /^\p{Ll}/u.test(text);
export const endsSentence = (text: string): boolean => /[.!?:。！？؟]["”’)」]?[⁰¹²³⁴-⁹˒]*$/.test(text);

/** A stack's paragraphs and list items, each as its lines. */
export function splitStack({ lines, left, right }: Stack): Run[][] {
  const drops = lines.slice(1).map(({ y }, index) => y - (lines[index]?.y ?? 0));
  const leading = drops.toSorted((a, b) => a - b)[Math.floor(drops.length / 4)] ?? 0;
  const isNarrow = lines.every(({ text }) => text.length < (isUnspaced(text) ? NARROW / 3 : NARROW));
  const paragraphs: Run[][] = [[lines[0]]];
  for (const [index, line] of lines.slice(1).entries()) {
    const above = lines[index] ?? line;
    const firstWord = isUnspaced(line.text) ? 1 : (line.text.split(" ", 1)[0]?.length ?? 0);
    const room = above.isContrary ? above.left - left : right - above.right;
    const wouldHaveFitted = ((firstWord + 2) * (line.right - line.left)) / line.text.length + line.size < room;
    // Ragged text leaves room at the ends of lines, so a nearly full one must also close a sentence.
    const isEnded = wouldHaveFitted && (endsSentence(above.text) || room > (right - left) * 0.25);
    const isSpaced = (drops[index] ?? 0) > leading * 1.25;
    const isIndented = line.left > above.left + line.size * 0.7 && !findMarker(above.text) && !line.isContrary;
    const isBreak =
      isEnded || FIELD.test(line.text) || (isNarrow && line.size < 16) || (isIndented && endsSentence(above.text));
    const isBullet = BOX.test(line.text) || (MARKER.test(line.text) && !/^[\p{N}(–-]/u.test(line.text));
    const isItem =
      findMarker(line.text) &&
      line.text.includes(" ") &&
      (isBullet || isBreak || endsSentence(above.text) || findMarker(paragraphs.at(-1)?.[0]?.text ?? ""));
    const isAnswer = (line.isFilled || above.isFilled) && !goesOn(line.text);
    const isCut = goesOn(line.text) || /[\p{L}\d]-$/u.test(above.text.slice(-2));
    if (isItem || isAnswer || isSpaced || (isBreak && !isCut)) paragraphs.push([line]);
    else paragraphs.at(-1)?.push(line);
  }
  return paragraphs;
}
