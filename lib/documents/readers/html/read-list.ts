import { mergeRuns, type Rich, type TextRun, toRuns, wordsIn } from "../../markdown/rich";
import type { Flow } from "../write-flow";
import { showCounter } from "./counters";
import { type HtmlElement, holds, isElement, matcherOf } from "./element";
import { pixelsOf } from "./is-hidden";
import { readTask } from "./read-control";

export type Item = Extract<Flow, { kind: "item" }>;

const TYPES: Record<string, string> = { a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" };
const isStrikeTag = matcherOf("s, del, strike");
/** Word sets a list's marker apart from its words with spaces in a small font, unless it marks it outright. */
const isWordMarker = matcherOf('[style*="mso-list:Ignore" i], [style*="mso-list: Ignore" i], span[style*="7.0pt"]');

/** The number that each item of a list shows. */
export function numberItems(list: HtmlElement): Map<HtmlElement, string> {
  const items = list.children.filter(isElement).filter(({ name }) => name === "li");
  const step = "reversed" in list.attributes ? -1 : 1;
  const integerOf = (text = ""): number | undefined => (/^\s*-?\d/.test(text) ? Number.parseInt(text, 10) : undefined);
  let next = integerOf(list.attributes.start) ?? (step === 1 ? 1 : items.length);
  const styleOf = ({ look, attributes }: HtmlElement): string | undefined =>
    look.style.get("list-style") ?? TYPES[attributes.type ?? ""];
  return new Map(
    items.map((item) => {
      const value = integerOf(item.attributes.value) ?? next;
      next = value + step;
      const style = styleOf(item) ?? styleOf(list) ?? "";
      const isNumbered =
        /decimal|roman|alpha|latin/.test(style) || (list.name === "ol" && !/disc|circle|square/.test(style));
      return [item, item.look.before ?? (isNumbered ? `${showCounter(value, style)}.` : "")];
    }),
  );
}

/** Google Docs and Quill write all levels as one, and name the level in a class. */
export function levelOf(item: HtmlElement): number {
  const classes = `${item.attributes.class} ${item.parent?.attributes.class}`;
  return Number(/\b(?:lst-kix_\w+|ql-indent)-(\d)/.exec(classes)?.[1] ?? 0);
}

/** An `li` with the blocks that it holds, followed by the items of the lists inside it. */
export function toItems(element: HtmlElement, blocks: readonly Flow[], marker: string, level: number): Flow[] {
  const [first] = blocks;
  const hasWords = first?.kind === "paragraph";
  const runs = hasWords ? mergeRuns(first.text) : [];
  const box = runs[0]?.picture ? null : /^\s*([☐☑])\s*/.exec(runs[0]?.text ?? "");
  const isTask =
    box &&
    runs
      .map(({ text }) => text)
      .join("")
      .match(/[☐☑]/g)?.length === 1;
  const ticked = readTask(element) ?? (isTask ? box[1] === "☑" : undefined);
  let text: TextRun[] = box && ticked !== undefined ? dropStart(runs, box[0].length) : runs;
  // Programs draw a line through a finished task, which is not to withdraw it.
  if (ticked && text.every((run) => run.struck || !run.text.trim()) && !holds(element, isStrikeTag)) {
    text = text.map((run) => ({ ...run, struck: false }));
  }
  const rest = blocks.slice(hasWords ? 1 : 0);
  const end = rest.findLastIndex(({ kind }) => kind !== "item") + 1;
  const inner = rest.slice(end).map((item) => ({ ...(item as Item), level: level + 1 + (item as Item).level }));
  return [{ kind: "item", level, text, marker: marker || undefined, ticked, blocks: rest.slice(0, end) }, ...inner];
}

/** Word writes a list as paragraphs that open with their markers. */
export function findWordItem(paragraph: HtmlElement, text: Rich): Item | undefined {
  const { style } = paragraph.look;
  const level = /level(\d)/.exec(style.get("mso-list") ?? "")?.[1];
  if (!(level || pixelsOf(style.get("text-indent")) < 0) || !holds(paragraph, isWordMarker)) return undefined;
  const [opening, marker = ""] = /^\s*(\S{1,12})\s+/.exec(wordsIn(text)) ?? [];
  if (!opening) return undefined;
  return {
    kind: "item",
    level: level ? Number(level) - 1 : Math.max(0, Math.round(pixelsOf(style.get("margin-left")) / 48) - 1 || 0),
    marker: /\d|\p{L}[.)]|[☐☑☒]/u.test(marker) ? marker : undefined,
    text: dropStart(mergeRuns(text), opening.length),
  };
}

function dropStart(rich: Rich, length: number): TextRun[] {
  let left = length;
  return toRuns(rich).map((run) => {
    if (run.picture || left <= 0) return run;
    const text = run.text.slice(left);
    left -= run.text.length;
    return { ...run, text };
  });
}
