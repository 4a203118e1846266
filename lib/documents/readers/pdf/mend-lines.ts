import { isDictionaryWord } from "@/lib/base/english";
import type { TextRun } from "../../markdown/rich";
import { glueBetween } from "../join-lines";
import { spaceBetween } from "./list-runs";

/** Takes the end of one line and the start of the next. `cut` is how much of the first is a typesetter's hyphen. */
export type Mend = (before: string, after: string) => { readonly cut: number; readonly glue: string };

/** With a hyphen after one of these, a word may mean something else: "re-sign", "co-op", "un-ionised". */
const PREFIX = /^(?:re|co|un|de|ex|pre|non)$/;
/** "Short- and long-term". */
const CONJUNCTION = /^(?:and|or|und|oder|och|og)$/;

/**
 * A hyphen at a line's end is taken out only for a reason: the document or the dictionary has the word without one, or
 * the document is seen to break words elsewhere. A hyphen too many is harmless, where one too few makes another word.
 */
export function learnHyphens(lines: readonly string[]): Mend {
  const words = new Set(lines.flatMap((line) => line.toLowerCase().match(/\p{L}+(?:-\p{L}+)?/gu) ?? []));
  const isKnown = (word: string): boolean => words.has(word) || isDictionaryWord(word);
  const areWords = (head: string, tail: string): boolean =>
    (PREFIX.test(head) || (head.length > 2 && isDictionaryWord(head))) && tail.length > 1 && isDictionaryWord(tail);
  const breaksWords = lines.some((line, at) => {
    const { head, tail } = findHalves(line, lines[at + 1] ?? "");
    return head.length > 1 && tail.length > 1 && isKnown(head + tail) && !areWords(head, tail);
  });
  const isTypeset = (head: string, tail: string): boolean => {
    if (head.length < 2 || tail.length < 2 || words.has(`${head}-${tail}`)) return false;
    if (!areWords(head, tail)) return isKnown(head + tail) || (breaksWords && !CONJUNCTION.test(tail));
    return breaksWords && (words.has(head + tail) || (isDictionaryWord(head + tail) && !PREFIX.test(head)));
  };
  return (before, after) => {
    if (before.endsWith("\u00ad")) return { cut: 1, glue: "" };
    if (!/[\p{L}\d][-‐‑־]$|\d–$/u.test(before.slice(-3))) return { cut: 0, glue: glueBetween(before, after) };
    const { head, tail } = findHalves(before, after);
    if (isTypeset(head, tail)) return { cut: 1, glue: "" };
    return { cut: 0, glue: CONJUNCTION.test(tail) && after[tail.length] !== "-" ? " " : "" };
  };
}

/** The letters on either side of a hyphen that ends a line. A capital after small letters starts a new word. */
function findHalves(before: string, after: string): { head: string; tail: string } {
  const head = /(?<![\p{L}\d])(\p{L}+)[-‐]$/u.exec(/[-‐]$/.test(before.slice(-1)) ? before.slice(-40) : "")?.[1] ?? "";
  const tail = (/\p{Lu}{2}$/u.test(head) ? /^\p{Lu}+(?!\p{L})/u : /^\p{Ll}+/u).exec(after)?.[0] ?? "";
  return { head: head.toLowerCase(), tail: tail.toLowerCase() };
}

export function joinLines(
  lines: readonly { readonly rich: readonly TextRun[]; readonly text: string }[],
  mend: Mend,
): TextRun[] {
  return lines.flatMap(({ rich, text }, index) => {
    const next = lines[index + 1];
    if (!next) return rich;
    const { cut, glue } = mend(text, next.text);
    const [last, first] = [rich.at(-1), next.rich[0]];
    return [...cutEnd(rich, cut), ...(glue && last && first ? [spaceBetween(last, first)] : [])];
  });
}

export function cutEnd(rich: readonly TextRun[], count: number): TextRun[] {
  return rich.map((run, at) =>
    count > 0 && at === rich.length - 1 ? { ...run, text: run.text.slice(0, -count) } : run,
  );
}

/** Text without its first characters, and without the spaces after those. */
export function dropStart(rich: readonly TextRun[], count: number): TextRun[] {
  let [left, isBegun] = [count, false];
  return rich.flatMap((run) => {
    if (isBegun) return [run];
    const text = run.text.slice(left).trimStart();
    left = Math.max(0, left - run.text.length);
    isBegun = text !== "";
    return isBegun ? [{ ...run, text }] : [];
  });
}
