import type { Line } from "./page";

/** A list item: its lines, each run of which reads on as one paragraph, and the lists inside it, in order. */
export type OutlineItem = { readonly first: Line; readonly parts: ({ lines: Line[] } | Outline)[] };
export type Outline = { readonly depth: number; readonly ordered: boolean; readonly items: OutlineItem[] };

/** The lines of an outline block as the lists that they were written in. */
export function nestLines(lines: readonly Line[]): Outline[] {
  const lists: Outline[] = [];
  const open: Outline[] = [];
  for (const line of lines) {
    const { depth = 1, opens, number, code, isPicture } = line.layout ?? {};
    const [ordered, isItem] = [number !== undefined, opens === "block" && !code && !isPicture];
    const isOver = (list: Outline): boolean =>
      list.depth > depth || (list.depth === depth && isItem && list.ordered !== ordered);
    for (let last = open.at(-1); last && isOver(last); last = open.at(-1)) open.pop();
    if (open.at(-1)?.depth !== depth) {
      const list = { depth, ordered, items: [] };
      (open.at(-1)?.items.at(-1)?.parts ?? lists).push(list);
      open.push(list);
    }
    const items = open.at(-1)?.items ?? [];
    if (isItem || items.length === 0) items.push({ first: line, parts: [] });
    const parts = items.at(-1)?.parts ?? [];
    const part = parts.at(-1);
    if (!opens && part && "lines" in part && !part.lines[0]?.layout?.code) part.lines.push(line);
    else parts.push({ lines: [line] });
  }
  return lists;
}
