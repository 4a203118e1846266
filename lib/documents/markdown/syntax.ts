import type { MarkdownConfig, MarkdownParser } from "@lezer/markdown";

const WIKI_LINK = /^!?\[\[[^[\]\n]+\]\](?!\()/;
const [SPACE, BANG, BRACKET, TILDE] = [32, 33, 91, 126];

/** Obsidian's [[page]], [[page|words]] and ![[file]]. */
export const WikiLinks: MarkdownConfig = {
  defineNodes: ["WikiLink"],
  parseInline: [
    {
      name: "WikiLink",
      before: "Link",
      parse: (context, next, at) => {
        if ((next !== BRACKET && next !== BANG) || context.char(at + 1) !== BRACKET) return -1;
        const [link] = WIKI_LINK.exec(context.slice(at, Math.min(at + 300, context.end))) ?? [];
        return link ? context.addElement(context.elt("WikiLink", at, at + link.length)) : -1;
      },
    },
  ],
};

/** Steps over spaces that are no line break. Lezer would scan to their end from each, which is quadratic. */
export const LongSpaces: MarkdownConfig = {
  parseInline: [
    {
      name: "LongSpaces",
      after: "HardBreak",
      parse: (context, next, at) => {
        let end = at;
        while (next === SPACE && context.char(end) === SPACE) end++;
        return end > at + 1 ? end : -1;
      },
    },
  ],
};

/** `~~words~~` wherever the marks touch the words. GitHub's stricter rule would let the price in `is~~£450~~` stand. */
const STRIKE = { resolve: "Strikethrough", mark: "StrikethroughMark" };
export const Strikes: MarkdownConfig = {
  parseInline: [
    {
      name: "Strikethrough",
      parse: (context, next, at) => {
        if (next !== TILDE || context.char(at + 1) !== TILDE || context.char(at + 2) === TILDE) return -1;
        const [before, after] = [context.slice(at - 1, at), context.slice(at + 2, at + 3)];
        return context.addDelimiter(STRIKE, at, at + 2, /\S/.test(after), /\S/.test(before));
      },
    },
  ],
};

/** Lezer looks back over a whole paragraph at each link and each unmatched mark, so it is given this many marks at a time. */
const MARKS_AT_ONCE = 400;
/** It goes on this far for a place that is inside no link, code or emphasis, and twice as far for one outside struck text. */
const MOST_MARKS_AT_ONCE = 3000;

/** The same parser, in time that grows with a paragraph's length and not with its square. */
export function inLinearTime(parser: MarkdownParser): MarkdownParser {
  const parseInline = parser.parseInline.bind(parser);
  parser.parseInline = (text, offset) => {
    if (text.length <= MARKS_AT_ONCE) return parseInline(text, offset);
    const cuts = [0, ...findCuts(text)];
    return cuts.flatMap((from, at) => parseInline(text.slice(from, cuts[at + 1]), offset + from));
  };
  return parser;
}

function findCuts(text: string): number[] {
  const cuts: number[] = [];
  const open = new Set<string>();
  let [marks, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/\\[\s\S]|~~|\*{1,3}|`+|[[\]()_<]|:\/\/|www\.|@|(?<=\S)\s(?=\S)/g)) {
    const isSpace = !mark.trim();
    const isClear = marks >= MOST_MARKS_AT_ONCE ? !open.has("~~") : depth === 0 && open.size === 0;
    if ((isSpace && marks >= MARKS_AT_ONCE && isClear) || marks >= 2 * MOST_MARKS_AT_ONCE) {
      cuts.push(index);
      [marks, depth] = [0, 0];
      open.clear();
    }
    if (!isSpace) marks++;
    if ("[(".includes(mark)) depth++;
    else if ("])".includes(mark)) depth = Math.max(0, depth - 1);
    else if (/^[~*`]/.test(mark) && !open.delete(mark)) open.add(mark);
  }
  return cuts;
}
