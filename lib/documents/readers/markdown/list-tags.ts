import { namesOf } from "../html/element";

export type Tag = {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly isEnd: boolean;
  /** It is in a table's row or a heading, which a line break would end. */
  readonly isInLine: boolean;
  /** The end tag that goes with it, and the character after that. */
  close?: Tag;
  after: string;
};

const TAG = /<(\/?)([a-z][a-z\d]*)((?:\s(?:[^<>"']|"[^"<]*"|'[^'<]*')*|\/)?)>|\n/gi;
const PAIRED =
  namesOf(`a abbr article aside audio b big blockquote center cite code del details div dl em figcaption figure
  font footer h1 h2 h3 h4 h5 h6 header i iframe ins kbd label mark ol p picture pre s samp section select small span
  strike strong style sub summary sup svg table textarea time tt u ul var video`);
/** These count with no end tag. Without an attribute, `<input>` and `<img>` are somebody's words. */
const ALONE = /^<(?:\/?br\b|hr\b|(?:img|input|p|div|a)\s[^=]*=)/i;
/** One that may hide what follows it is no less HTML for having no end. */
const MAY_HIDE = /\s(?:hidden\b|style\s*=)/i;
/** No viewer of Markdown runs a script, so whoever types one, as a `script` element or in an attribute, is quoting it. */
const SCRIPTED = /\son\w+\s*=|javascript:/i;

/** The tags in Markdown that are HTML, in order. Each end tag among them closes the last one that is open. */
export function listTags(source: string): Tag[] {
  const tags: Tag[] = [];
  const real = new Set<Tag>();
  const open: Tag[] = [];
  const openCounts = new Map<string, number>();
  const count = (name: string, by: number): unknown => openCounts.set(name, (openCounts.get(name) ?? 0) + by);
  const isOneLine = (start: number): boolean => /^ {0,3}(?:\||#{1,6} )/.test(source.slice(start, start + 10));
  let isInLine = isOneLine(0);
  for (const { 0: markup, 1: slash, 2: written, index: start } of source.matchAll(TAG)) {
    if (!written) {
      isInLine = isOneLine(start + 1);
      continue;
    }
    if (SCRIPTED.test(markup) && !MAY_HIDE.test(markup)) continue;
    const name = written.toLowerCase();
    const tag: Tag = { name, start, end: start + markup.length, isEnd: slash === "/", isInLine, after: "" };
    tags.push(tag);
    if (ALONE.test(markup) || (PAIRED.has(name) && MAY_HIDE.test(markup))) real.add(tag);
    if (!PAIRED.has(name) || markup.endsWith("/>")) continue;
    if (!tag.isEnd) {
      open.push(tag);
      count(name, 1);
    } else if (openCounts.get(name)) {
      const closed = open.splice(open.findLastIndex((one) => one.name === name));
      for (const one of closed) count(one.name, -1);
      const opener = Object.assign(closed[0] as Tag, { close: tag, after: source[tag.end] ?? "" });
      real.add(opener).add(tag);
    }
  }
  return tags.filter((tag) => real.has(tag));
}
