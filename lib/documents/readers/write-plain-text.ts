import { findFrontMatter } from "../markdown/blocks";
import { findTypedTable } from "./find-typed-table";
import { writeTypedBoxes } from "./write-typed-boxes";

const RULE = /^([=\-~^*+#_"'])\1{2,}$/;
const FENCED = /(^[ \t]*```[^`\n]*\n[\s\S]*?^[ \t]*```[^`\n]*$)/m;
const ITEM = /^\s*(?:[-*+•·▪◦]|\d{1,3}[.)])\s/;
/** What Markdown would swallow: a backslash, a sum's asterisk, a dunder, a comment, a link definition. */
const SWALLOWED =
  /`[^`]*`|\\(?=[^\p{L}\d\s]|$)|(?<=[\p{L}\d])\*(?=[\p{L}\d])|_(?=_)|(?<=_)_|<(?=!--)|^\[(?=[^\]]*\]:)/gu;

/** Plain text as Markdown. The lists, tasks, tables, headings and quotes that people type are kept; indentation hides nothing. */
export function writePlainText(text: string): string {
  const bodyStart = findFrontMatter(text)?.end ?? 0;
  const lines = text
    .slice(bodyStart)
    .split(/[\n\f]/)
    .map((line) => line.trimEnd());
  const underlines: string[] = [];
  const written: string[] = [];
  let indents: number[] = [];
  let inCode = false;
  // Lines that began like a table and were none are not tried again.
  let tried = 0;
  // A fence that is never closed would turn the rest into code.
  const fencesPair = lines.filter(isFence).length % 2 === 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const words = line.trimStart();
    const indent = line.length - words.length;
    const underline = RULE.exec(lines[index + 1] ?? "")?.[1];
    const standsApart = !lines[index - 1] || RULE.test(lines[index - 1] ?? "");
    if (isFence(line) && fencesPair) inCode = !inCode;
    const table = inCode || index < tried ? undefined : findTypedTable(lines, index, protect);
    tried = table?.end ?? tried;
    if (table?.markdown) {
      written.push(`\n${table.markdown}\n`);
      index = table.end - 1;
    } else if (isFence(line) && !fencesPair) written.push(`\\${words}`);
    else if (inCode || !words) written.push(line);
    else if (RULE.test(words)) written.push("");
    else if (underline && standsApart && words.length <= 100 && !ITEM.test(line)) {
      if (!underlines.includes(underline)) underlines.push(underline);
      written.push(`${"#".repeat(Math.min(6, underlines.indexOf(underline) + 1))} ${protect(words)}`);
      indents = [];
    } else if (ITEM.test(line)) {
      indents = [...indents.filter((outer) => outer < indent), indent];
      written.push("    ".repeat(indents.length - 1) + protect(words.replace(/^[•·▪◦]/, "-").replace(/\s+/, " ")));
    } else {
      if (indent === 0 || !lines[index - 1]) indents = [];
      written.push(protect(words));
    }
  }
  const pieces = written.join("\n").split(FENCED);
  return text.slice(0, bodyStart) + pieces.map((piece, at) => (at % 2 === 0 ? writeTypedBoxes(piece) : piece)).join("");
}

function isFence(line: string): boolean {
  return /^\s*```[^`]*$/.test(line);
}

function protect(line: string): string {
  return line.replace(SWALLOWED, (mark) => (mark.startsWith("`") ? mark : `\\${mark}`));
}
