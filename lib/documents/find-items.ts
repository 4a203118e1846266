import { wordsOf } from "@/lib/base/words";
import type { Item, Link, Paragraph } from "./paragraph";
import { GROUP_COLUMN, isTotalLabel } from "./readers/tables/classify-cell";

const MAX_TITLE_WORDS = 12;
const MAX_NAME_WORDS = 5;
const MAX_RUN_IN_WORDS = 3;
/** One paragraph that opens with a few words may just be terse. This many show the writer's way with titles. */
const MIN_RUN_INS = 3;
/** A row that has a cell this long reports on something. One with only figures does not. */
const MIN_REPORT_WORDS = 6;
const TRACKER = /\/([\w.-]+)\/(?:-\/)?(?:issues|pull|merge_requests)\/(\d+)|\/browse\/([A-Z]+)-(\d+)/;
const NOT_A_MATTER = /\b(?:actions?|motions?|decisions?|tasks?|who|owner|name|date)\b/i;

/** The key of the issue or the like that a title refers to. A bare "#4" could be anything, and is none. */
export function findTicket(title: string, links: readonly Link[] = []): string | undefined {
  for (const { text, href = "" } of links) {
    const [, project, number, board, card] = TRACKER.exec(href) ?? [];
    if (project || board) return `${project ?? board}#${number ?? card}`.toLowerCase();
    if (/^#\d+$/.test(text) && href) return href;
  }
  return /(?<![\w.-])[\w.-]+#\d+/.exec(title)?.[0].toLowerCase();
}

/** Gives each paragraph the bullets and rows above it that name a matter. */
export function findItems(paragraphs: readonly Paragraph[]): Paragraph[] {
  const hasRunIns = paragraphs.filter(readRunIn).length >= MIN_RUN_INS;
  let open: (Item | undefined)[] = [];
  return paragraphs.map((paragraph, at) => {
    const { depth, continued, cells, headings } = paragraph;
    const next = paragraphs[at + 1];
    if (headings.join("\n") !== paragraphs[at - 1]?.headings.join("\n")) open = [];
    if (!continued) open.length = Math.max(depth - 1, 0);
    const hasMore = next !== undefined && (next.depth > depth || (next.continued === true && next.depth === depth));
    const runIn = hasRunIns ? readRunIn(paragraph) : undefined;
    if (depth > 0 && !continued) open[depth - 1] = runIn ?? readBullet(paragraph, hasMore);
    const items = (cells ? [readRow(cells)] : depth > 0 ? open.slice(0, depth) : [runIn]).flatMap((item) => item ?? []);
    return items.length > 0 ? { ...paragraph, items } : paragraph;
  });
}

/** "Insurance. The policy ends in May." */
function readRunIn({
  sentences: [first, second],
  speaker,
  quoted,
  cells,
  continued,
  depth,
}: Paragraph): Item | undefined {
  if (!first || !second || speaker || quoted || cells || continued || depth > 1) return undefined;
  const [, title] = /^(\p{Lu}[\p{L} '’&-]+)\.$/u.exec(first.text) ?? [];
  return title && wordsOf(title).length <= MAX_RUN_IN_WORDS ? { title, isRunIn: true } : undefined;
}

/** A title links to a ticket, or is a phrase with more beneath it, or opens its line before a dash. */
function readBullet({ sentences, speaker, closed, quoted }: Paragraph, hasMore: boolean): Item | undefined {
  const [first] = sentences;
  if (!first || speaker || quoted || closed !== undefined || first.listing) return undefined;
  const { text, links } = first;
  const ticket = findTicket(text, links);
  const { length } = wordsOf(text);
  if (ticket && sentences.length === 1 && length <= 2 * MAX_TITLE_WORDS)
    return { title: text.replace(/ \d+$/, (number) => (ticket.endsWith(`#${number.trim()}`) ? "" : number)), ticket };
  const [, name] = /^(\p{Lu}[^:.]*?)(?: \([^()]*\))? [–—-](?: |$)/u.exec(text) ?? [];
  if (name && wordsOf(name).length <= MAX_NAME_WORDS && (hasMore || /\p{L}{3}/u.test(text.slice(name.length))))
    return { title: name };
  const isPhrase = sentences.length === 1 && length <= MAX_TITLE_WORDS && !/[.?]$/.test(text);
  return hasMore && isPhrase ? { title: text } : undefined;
}

function readRow(cells: readonly [string, string][]): Item | undefined {
  const own = cells[0]?.[0] === GROUP_COLUMN && cells.length > 2 ? cells.slice(1) : cells;
  const [title, ...rest] = own.filter(([, value]) => /\p{L}{3}/u.test(value));
  if (title && isTotalLabel(title[1])) return undefined;
  const isReport = rest.some(([, value]) => wordsOf(value).length >= MIN_REPORT_WORDS);
  if (!title || !isReport || NOT_A_MATTER.test(title[0]) || wordsOf(title[1]).length > MAX_TITLE_WORDS)
    return undefined;
  return { title: title[1], ticket: findTicket(title[1]) };
}
