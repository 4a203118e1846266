import type { TextRun } from "@/lib/documents/markdown/rich";
import {
  joinTable,
  writeCode,
  writeHeading,
  writeInline,
  writeLines,
  writeQuote,
} from "@/lib/documents/markdown/write";
import { nestLines, type Outline } from "../read/nest-lines";
import type { Line, PageBlock } from "../read/page";
import { type Addresses, italics, toRich, words } from "./markdown";

const listAsides = ({ asides = [] }: Pick<Line, "asides">): Line[] => asides.filter(({ aside }) => !aside?.isFaint);
const noteMarks = (numbers: readonly number[]): string => numbers.map((number) => `[^${number}]`).join("");

export function blockMarkdown(block: PageBlock, to: Addresses): string {
  if (block.kind === "heading") {
    const source = block.source ? [{ text: " · " }, ...words(block.source.title, to.page(block.source))] : [];
    return writeHeading(block.level, [...words(block.text), ...source]);
  }
  if (!("lines" in block)) return italics(block.text);
  const { kind, lines } = block;
  if (kind === "table") return tableMarkdown(lines, to);
  if (kind === "outline")
    return nestLines(lines)
      .map((outline) => outlineMarkdown(outline, to))
      .join("\n\n");
  if (kind === "note" || kind === "quote") return writeQuote(listProse(lines, to).join("\n\n"));
  if (["paragraph", "rewrite", "code", "picture"].includes(kind)) return listProse(lines, to).join("\n\n");
  const items = lines.map((line, at) => toItem(kind === "steps" ? `${at + 1}. ` : "- ", lineMarkdown(line, to)));
  return kind === "dispute" ? writeQuote(`**Sources disagree**\n\n${items.join("\n")}`) : items.join("\n");
}

function toItem(bullet: string, markdown: string): string {
  return bullet + markdown.replace(/\n(?=.)/g, `\n${" ".repeat(bullet.length)}`);
}

/** A quoted paragraph is cited at its end, and breaks after a sentence of which something has been said since. */
function listProse(lines: readonly Line[], to: Addresses): string[] {
  const blocks: string[] = [];
  let open: string[] = [];
  for (const [at, line] of lines.entries()) {
    const isCode = line.layout?.code === true;
    if (isCode) blocks.push(writeCode(line.runs.map((run) => run.text).join(""), line.layout?.language));
    const ends = at === lines.length - 1 || (line.layout !== undefined && !line.runsOn);
    const cites = line.runsOn && !ends ? [] : line.cites;
    open.push(lineMarkdown({ ...line, cites, runs: isCode ? [] : line.runs }, to));
    if (!ends) continue;
    const asides = listAsides(line).map((aside) => lineMarkdown(aside, to));
    blocks.push(open.join(" ").trim(), writeQuote(asides.join("\n\n")));
    open = [];
  }
  return blocks.filter(Boolean);
}

function outlineMarkdown({ ordered, items }: Outline, to: Addresses): string {
  const written = items.map(({ first: { layout = {} }, parts }) => {
    const blocks = parts.flatMap((part) => ("lines" in part ? listProse(part.lines, to) : outlineMarkdown(part, to)));
    // A list that starts at 1 can follow a line at once. Anything else would run on with it.
    const body = blocks.map((block, at) => (at === 0 ? "" : /^(?:-|1\.) /.test(block) ? "\n" : "\n\n") + block);
    const box = layout.ticked === undefined ? "" : `[${layout.ticked ? "x" : " "}] `;
    return toItem(ordered ? `${layout.number}. ` : "- ", box + body.join(""));
  });
  return written.join("\n");
}

/** A row's citations follow its last cell. */
function tableMarkdown(lines: readonly Line[], to: Addresses): string {
  const header = (lines[0]?.cells ?? []).map(({ column }) => writeInline(words(column)));
  const body = lines.map(({ cells = [], ...line }) =>
    cells.map(({ runs }, at) =>
      at < cells.length - 1
        ? writeInline(toRich(runs, to))
        : [{ ...line, runs }, ...listAsides(line)].map((one) => lineMarkdown(one, to, writeInline)).join(" "),
    ),
  );
  return joinTable([header, ...body]);
}

function lineMarkdown(line: Line, to: Addresses, write = writeLines): string {
  const { label, runs, reason, note, superseded, layout, home, successor, cites, asides = [] } = line;
  const named: TextRun[] = label.length > 0 ? [...toRich(label, to), { text: ":" }] : [];
  const said = [...toRich(runs, to), ...(reason.length > 0 ? [{ text: " Why: " }, ...toRich(reason, to)] : [])];
  const after = [
    home && writeInline(words(home.title, to.page(home))),
    note && writeInline(note),
    successor && `see ${writeInline(words(successor.title, to.page(successor)))}`,
  ].filter(Boolean);
  // Markdown cannot fold them, so faint later words are left to their footnotes.
  const faint = asides.flatMap((one) => (one.aside?.isFaint ? one.cites.slice(-1) : []));
  return [
    named.length > 0 ? `**${writeInline(named)}** ` : "",
    write(superseded || layout?.struck ? said.map((run) => ({ ...run, struck: true })) : said),
    noteMarks(cites),
    faint.length > 0 ? ` (later?${noteMarks(faint)})` : "",
    after.length > 0 ? ` — ${after.join(" · ")}` : "",
  ].join("");
}
