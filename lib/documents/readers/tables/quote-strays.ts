import { classifyCell } from "./classify-cell";

/** `isUneven` when its line, read as it stands, does not have the table's number of cells. */
type Stray = { readonly line: number; readonly isUneven: boolean };

/**
 * Separated values in which each cell that only happens to begin with a quotation mark is quoted properly. A parser
 * would take it to run on to the next such mark, over any rows between. `width` is the usual number of cells.
 */
export function quoteStrays(text: string, delimiter: string, width: number): { mended: string; strays: Stray[] } {
  const pieces: string[] = [];
  const strays: Stray[] = [];
  const isEdge = (at: number): boolean => [undefined, "\n", delimiter].includes(text[at]);
  let [copied, line, lineStart] = [0, 1, 0];
  let lineEnd = findLineEnd(text, 0);
  let cellsBefore = 0;
  for (let at = 0; at < text.length; at++) {
    if (at > lineEnd) [line, lineStart, lineEnd, cellsBefore] = [line + 1, at, findLineEnd(text, at), 0];
    if (text[at] === delimiter) cellsBefore++;
    if (text[at] !== '"' || !isEdge(at - 1)) continue;
    const close = findClose(text, at);
    let end = close + 1;
    while (text[end] === " ") end++;
    const isClosed = close !== -1 && isEdge(end);
    if (isClosed && (close < lineEnd || !holdsRows(text, { lineStart, at, close }, delimiter, width))) {
      while (lineEnd < close) [line, lineEnd] = [line + 1, findLineEnd(text, lineEnd + 1)];
      at = close;
      continue;
    }
    for (end = at; !isEdge(end); ) end++;
    pieces.push(text.slice(copied, at), `"${text.slice(at, end).replaceAll('"', '""')}"`);
    if (strays.at(-1)?.line !== line) {
      strays.push({ line, isUneven: cellsBefore + text.slice(at, lineEnd).split(delimiter).length !== width });
    }
    [copied, at] = [end, end - 1];
  }
  return { mended: pieces.join("") + text.slice(copied), strays };
}

function findLineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

/** The next quotation mark that is not doubled. */
function findClose(text: string, open: number): number {
  let close = text.indexOf('"', open + 1);
  while (close !== -1 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  return close;
}

type Quoted = { readonly lineStart: number; readonly at: number; readonly close: number };

/** Whether each line of what seems a quoted cell is a whole row of the table. */
function holdsRows(text: string, { lineStart, at, close }: Quoted, delimiter: string, width: number): boolean {
  const inner = text.slice(at, close);
  if (!inner.includes(delimiter) || text.lastIndexOf("\n", at) >= lineStart) return false;
  const lines = text.slice(lineStart, findLineEnd(text, close)).split("\n");
  const rows = lines.filter(Boolean).map((line) => line.split(delimiter));
  if (rows.some(({ length }) => length !== width)) return false;
  if (delimiter === "\t" || rows.length > 3) return true;
  // A few lines of an address can have the right number of commas by chance, but hardly the figures of a table's rows.
  const shapes = rows.map((cells) => cells.map((cell) => classifyCell(cell) === "figure").join());
  return !inner.includes(`${delimiter} `) && shapes.every((shape) => shape === shapes[0]);
}
