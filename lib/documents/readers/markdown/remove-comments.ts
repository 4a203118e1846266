import { listVerbatim, type Verbatim } from "./verbatim";

/** Obsidian's, HTML's, CriticMarkup's, and a link definition that leads nowhere. The sign in "50%% off" opens none. */
const OPENING = /(?<!\d)%%|%%(?=[^\s.,;)])|<!--|\{>>|^\[(?:\/\/|comment)\]: *(?:#|<>) /gm;
const CLOSINGS: Record<string, string> = { "%%": "%%", "<!--": "-->", "{>>": "<<}" };
/** A fence inside a comment misleads the parser about what follows, which is then parsed again. */
const MAX_PARSES = 20;

type Cleared = { readonly text: string; readonly count: number; readonly isUnclosed: boolean };

/** Markdown without its comments. One that is never closed hides the rest, as it does in an editor. */
export function removeComments(source: string): Cleared {
  const opening = new RegExp(OPENING);
  const lineEnd = /$/gm;
  const pieces: string[] = [];
  const neverClosed = new Set<string>();
  let verbatim: Verbatim[] | undefined;
  let [next, kept, parses] = [0, 0, 0];
  for (let found = opening.exec(source); found; found = opening.exec(source)) {
    const { 0: mark, index: start } = found;
    verbatim ??= listVerbatim(source);
    while ((verbatim[next]?.to ?? Number.POSITIVE_INFINITY) <= start) next++;
    const around = verbatim[next];
    if (around && around.from <= start && !(around.name === "LinkReference" && around.from === start)) continue;
    const closing = CLOSINGS[mark] ?? "";
    lineEnd.lastIndex = start;
    const close = neverClosed.has(mark)
      ? -1
      : closing
        ? source.indexOf(closing, start + 2)
        : (lineEnd.exec(source)?.index ?? -1);
    const before = source.slice(Math.max(0, start - 20), start);
    const opensLine = /(?:^|\n)[ \t>]*$/.test(before);
    if (close === -1) {
      neverClosed.add(mark);
      if (!(mark === "%%" ? /(?:^|\s)$/.test(before) : mark === "<!--" && opensLine)) continue;
      return { text: pieces.join("") + source.slice(kept, start), count: pieces.length + 1, isUnclosed: true };
    }
    let end = close + closing.length;
    while ((verbatim[next]?.to ?? Number.POSITIVE_INFINITY) <= end) next++;
    if ((verbatim[next]?.from ?? end) < end && parses++ < MAX_PARSES) {
      verbatim = listVerbatim("\n".repeat(end) + source.slice(end));
      next = 0;
    }
    while (/(?:^|\s)$/.test(before) && source[end] === " ") end++;
    while (/(?:^|\n\n)$/.test(before) && source[end] === "\n") end++;
    // An empty line would end a table.
    if (opensLine && source.startsWith("\n|", end) && /\| *\n$/.test(before)) end++;
    const isBeforeStop = /\S $/.test(before) && /[.,;:!?]/.test(source[end] ?? "");
    pieces.push(source.slice(kept, isBeforeStop ? start - 1 : start));
    kept = opening.lastIndex = end;
  }
  return { text: pieces.join("") + source.slice(kept), count: pieces.length, isUnclosed: false };
}
