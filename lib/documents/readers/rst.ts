import { capitalise } from "@/lib/base/format";
import { toScript } from "@/lib/base/scripts";
import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import { describeHidden } from "./describe-hidden";
import type { Draft } from "./draft";
import { maskVerbatim } from "./markdown/verbatim";
import { linkTo, roleWriterOf, writeImage } from "./rst/write-roles";
import { writeTables } from "./rst/write-tables";
import { writePlainText } from "./write-plain-text";

const LITERAL_BLOCK =
  /^(\.\. (?:code|code-block|sourcecode|mermaid)::.*|(?!\.\. ).*::)\n(?:[ \t]+:.*\n)*\n((?:[ \t].*\n|\n)+)/gm;

/** A line that opens with two dots, other than a footnote, with all that is indented further. */
const MARKUP = /^([ \t]*)\.\.(?: (?!\[)(.*))?\n((?:\n*\1[ \t]+\S.*\n)*)/gm;
const REMARK =
  /^(?:note|warning|tip|hint|important|caution|danger|attention|error|seealso|todo|deprecated|version\w+)$/;
/** Their argument is a file or a setting of the build, which no reader sees. */
const UNSHOWN =
  /^(?:(?:literal)?include|highlight|contents|index|meta|role|only|raw|container|rst-class|(?:current)?module|default-\w+)$/;
const NOTE = /^([ \t]*)\.\. \[(\d{1,3}|#[\w-]*|\*)\](?=\s)/gm;
const NOTE_MARK = /\\? ?\[(\d{1,3}|#[\w-]*|\*)\]_(?!\w)/g;

/** reStructuredText is read as plain text, once the marks that would garble a sentence are gone. */
export function read(input: RenderInput): Draft {
  const { mask, unmask } = maskVerbatim("", [], String);
  // Code may show this very markup.
  const source = `${decodeText(input)}\n`.replace(LITERAL_BLOCK, (_, lead: string, code: string) => {
    const sentence = lead.startsWith("..") ? "" : `${lead.slice(0, -1)}\n\n`;
    const language = /^\.\. (?:(mermaid)::|\S+ *([\w+#-]*))/.exec(lead)?.slice(1).join("") ?? "";
    return `${sentence}${mask(`\`\`\`${language}\n${code.trimEnd()}\n\`\`\``)}\n\n`;
  });
  const writeRoles = roleWriterOf(source, mask);
  const tabled = writeTables(numberNotes(source), (cell) => unmask(writeRoles(cell)), mask);
  let comments = 0;

  /** What a built page shows of a directive. Of a comment or a link's target it shows nothing. */
  const showMarkup = (_: string, indent: string, line = "", rest = ""): string => {
    const [, name, argument = ""] = /^([\w:-]+):: *(.*)/.exec(line) ?? [];
    if (!name && !/^[_|]/.test(line) && (line + rest).trim()) comments++;
    if (!name || /^(?:index|meta|raw)$/.test(name)) return "";
    const body = rest.replace(/^(?:[ \t]+:[\w -]+:.*\n)+/, "");
    if (name === "toctree") return body.replace(/^[ \t]+(\S.*)/gm, (_line, entry: string) => `- ${linkTo(entry)}`);
    const label = REMARK.test(name) ? `${capitalise(name.replace(/^(version|see)/, "$1 "))}: ` : "";
    const words = name === "image" || name === "figure" ? mask(writeImage(argument, rest)) : label + argument;
    return (UNSHOWN.test(name) ? "" : `${indent}${words}\n`) + body.replace(MARKUP, showMarkup);
  };
  const shown = writeRoles(tabled)
    .replace(/^:(?:orphan|nosearch|tocdepth):.*/gm, "")
    .replace(/^:([\w -]{1,30}):(?= )/gm, "$1:")
    .replace(MARKUP, showMarkup);
  return {
    parts: [{ markdown: unmask(writePlainText(numberItems(shown))) }],
    warnings: describeHidden(comments, "comment"),
  };
}

/** Footnotes that are marked `#` take the free numbers in order, and so do the references to them. */
function numberNotes(text: string): string {
  const labels = [...text.matchAll(NOTE)].map(([, , label = ""]) => label);
  const taken = new Set(labels);
  const named = new Map<string, string>();
  const unnamed: string[] = [];
  let last = 0;
  for (const label of labels.filter((one) => one.startsWith("#"))) {
    do last++;
    while (taken.has(String(last)));
    if (label === "#") unnamed.push(String(last));
    else named.set(label, String(last));
  }
  const raise = (label: string, turn: () => number): string =>
    label === "*" ? "†" : toScript((label === "#" ? unnamed[turn()] : named.get(label)) ?? label, "super", "");
  let [marks, notes] = [0, 0];
  const rewrite = (line: string): string => {
    // A mark in a drawn table keeps its width.
    const isDrawn = /^\s*\||\S {2}/.test(line);
    return line
      .replace(NOTE, (_, indent: string, label: string) => `\n${indent}${raise(label, () => notes++)}`)
      .replace(NOTE_MARK, (mark, label: string) => raise(label, () => marks++).padEnd(isDrawn ? mark.length : 0));
  };
  return text.split("\n").map(rewrite).join("\n");
}

/** An item that is marked `#.` goes on from the one before it. */
function numberItems(text: string): string {
  let open: { indent: number; number: number }[] = [];
  return text.replace(
    /^([ \t]*)(?:(#|\d{1,3})(?=[.)] )|\S)/gm,
    (opening, { length: indent }: string, mark?: string) => {
      const before = open.find((list) => list.indent === indent)?.number ?? 0;
      open = open.filter((list) => list.indent < indent);
      if (!mark) return opening;
      open.push({ indent, number: mark === "#" ? before + 1 : Number(mark) });
      return opening.replace("#", String(before + 1));
    },
  );
}
