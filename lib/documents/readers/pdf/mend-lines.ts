import { isDictionaryWord } from "@/lib/base/english";
import { glueBetween } from "../join-lines";

/** Takes the end of one line and the start of the next. `cut` is how much of the first is a typesetter's hyphen. */
export type Mend = (before: string, after: string) => { readonly cut: number; readonly glue: string };

/** A hyphen at a line's end stays where the document, or else the dictionary, shows that the word has one. */
export function learnHyphens(lines: readonly string[]): Mend {
  const words = new Set(lines.flatMap((line) => line.toLowerCase().match(/\p{L}+(?:-\p{L}+)?/gu) ?? []));
  return (before, after) => {
    if (before.endsWith("\u00ad")) return { cut: 1, glue: "" };
    const head = /([\p{L}\d]+)[-‐]$/u.exec(before.slice(-40))?.[1]?.toLowerCase();
    if (!head) return { cut: 0, glue: glueBetween(before, after) };
    const tail = /^\p{Ll}+/u.exec(after)?.[0];
    if (tail === "and" || tail === "or") return { cut: 0, glue: " " };
    if (!tail || /\d/.test(head) || words.has(`${head}-${tail}`)) return { cut: 0, glue: "" };
    const isOneWord = words.has(head + tail) || isDictionaryWord(head + tail);
    const isCompound = !isOneWord && [head, tail].every((half) => half.length > 2 && isDictionaryWord(half));
    return { cut: isCompound ? 0 : 1, glue: "" };
  };
}

export function joinLines(lines: readonly string[], mend: Mend): string {
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      const { cut, glue } = next === undefined ? { cut: 0, glue: "" } : mend(line, next);
      return line.slice(0, line.length - cut) + glue;
    })
    .join("");
}
