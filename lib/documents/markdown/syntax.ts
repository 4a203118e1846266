import type { MarkdownConfig } from "@lezer/markdown";

const WIKI_LINK = /^!?\[\[[^[\]\n]+\]\](?!\()/;
const [SPACE, BANG, BRACKET] = [32, 33, 91];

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
