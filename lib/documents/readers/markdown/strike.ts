import { isMaskedBlock } from "./verbatim";

/** The marks that make a line a quotation, an item, a task or a heading. */
const LINE_MARKS = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)]|#{1,6}) +(?:\[[ x]\] )?)*/;

/** Strikes Markdown of any length. The marks cannot reach across blocks, so each line and cell has its own. */
export function strike(markdown: string): string {
  const lines = markdown.replaceAll("~~", "").split("\n");
  return lines
    .map((line, at) => {
      const marks = at === 0 ? "" : (LINE_MARKS.exec(line)?.[0] ?? "");
      const words = line.slice(marks.length);
      if (isMaskedBlock(words) || (lines.length > 1 && /^[-=|:*_ ]*$/.test(words))) return line;
      return marks + (words.startsWith("|") ? words.split("|").map(strikeWords).join("|") : strikeWords(words));
    })
    .join("\n");
}

function strikeWords(text: string): string {
  const words = text.trim();
  return words ? text.replace(words, () => `~~${words.replace(/^~|~$/g, "\\~")}~~`) : text;
}
