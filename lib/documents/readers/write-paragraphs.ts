import { writeItem, writeLines } from "../markdown/write";

/** A paragraph of a word processor or a slide. It is a list item when it has a `level`. */
export type Styled = { readonly text: string; readonly level?: number; readonly number?: number };

/** Paragraphs as Markdown, in which neighbouring items form one list. */
export function writeParagraphs(paragraphs: readonly Styled[]): string {
  let markdown = "";
  let levels: number[] = [];
  for (const { text, level, number } of paragraphs.filter(({ text }) => text.trim())) {
    const gap = level !== undefined && levels.length > 0 ? "\n" : "\n\n";
    // Markdown cannot skip a level: an item indented too far would be code.
    levels = level === undefined ? [] : [...levels.filter((outer) => outer < level), level];
    markdown += gap + (level === undefined ? writeLines(text) : writeItem(levels.length - 1, text, number));
  }
  return markdown.trimStart();
}
