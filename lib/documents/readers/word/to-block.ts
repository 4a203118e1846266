import { isBlank, joinRich, type TextRun, wordsIn } from "../../markdown/rich";
import type { Flow } from "../write-flow";
import type { NoteMark } from "./notes";

/** A paragraph as Word's formats have it. */
export type WordParagraph = {
  readonly runs: readonly NoteMark[];
  /** The name of its style. Word stores those of its own styles in English. */
  readonly style?: string;
  /** Its level in the outline, from 0. Body text is 9. */
  readonly outline?: number;
  /** Its number or bullet as shown, and its level in the list. */
  readonly marker?: string;
  readonly level?: number;
};

/** `isContents` marks a line of a table of contents, whose number is only a page's. */
export type WordBlock = Flow & { readonly isContents?: boolean };

const BODY_TEXT = 9;
/** In characters. Contracts set whole clauses in heading styles, to have them numbered. */
const LONGEST_HEADING = 200;
/** In half points. A smaller shift only adjusts the line. */
const LEAST_SHIFT = 3;

/** Text that is moved off the line, as it is to fake a superscript. */
export function scriptOfShift(halfPoints: number): TextRun["script"] {
  if (Math.abs(halfPoints) >= LEAST_SHIFT) return halfPoints > 0 ? "super" : "sub";
  return undefined;
}

/** None for an empty paragraph. */
export function toBlocks(paragraph: WordParagraph): WordBlock[] {
  const { style = "", marker = "", level = 0 } = paragraph;
  const text = tidyRuns(paragraph.runs);
  if (isBlank(text)) return [];
  const number = /[\p{L}\p{N}☐□◻⬜☑☒]/u.test(marker) ? marker.trim() : undefined;
  const numbered = number ? joinRich([[{ text: number, struck: isAllStruck(text) }], text], " ") : text;
  if (/^(?:toc ?\d|contents \d|table of figures)$/i.test(style)) {
    return [{ kind: "paragraph", text: numbered, isContents: true }];
  }
  const depth = findDepth(paragraph, wordsIn(text).trim());
  if (depth) return [{ kind: "heading", depth, text: numbered }];
  const listStyle = /^list ?(?:bullet|number) ?(\d?)$/i.exec(style);
  if (marker.trim() || listStyle) {
    // A tick is also one of Word's ornamental bullets, so it stays in the words and makes no task of them.
    const words = /^[✓✔✅✗✘❌]/u.test(marker) ? joinRich([marker, text], " ") : text;
    return [{ kind: "item", level: level || Number(listStyle?.[1] || 1) - 1, marker: number, text: words }];
  }
  // A line in bold would be taken to head what follows it.
  if (/^caption$/i.test(style)) return [{ kind: "paragraph", text: text.map((run) => ({ ...run, bold: false })) }];
  const block: Flow = { kind: "paragraph", text };
  return [/^(?:(?:intense )?quote|quotations)$/i.test(style) ? { kind: "quote", blocks: [block] } : block];
}

function isAllStruck(runs: readonly TextRun[]): boolean {
  return runs.every(({ text, struck }) => struck || !text.trim());
}

/** Headings go one level down, so that the first of several is not taken for the title. */
function findDepth({ style = "", outline = BODY_TEXT }: WordParagraph, words: string): number | null {
  if (words.length > LONGEST_HEADING) return null;
  if (/^(?:title|heading)$/i.test(style)) return 1;
  const named = /^heading ?([1-9])$/i.exec(style)?.[1];
  if (named) return Number(named) + 1;
  return outline >= 0 && outline < BODY_TEXT && !words.endsWith(".") ? outline + 2 : null;
}

function tidyRuns(runs: readonly NoteMark[]): TextRun[] {
  const worded = runs.filter(({ text, picture }) => text.trim() && !picture);
  // Words that are all raised or all lowered are small print on a line of their own.
  const isLevel =
    worded.every(({ script }) => script === worded[0]?.script) && worded.some(({ text }) => /\p{L}/u.test(text));
  return runs.flatMap(({ isNote, ...run }, at): TextRun[] => {
    const text = run.text.replace(/[\u00ad\u200b]/g, "").replace(/[\t\u00a0]/g, " ");
    const tidied = { ...run, text, script: isLevel ? undefined : run.script };
    const before = runs[at - 1];
    const wouldFuse =
      (isNote || before?.isNote) && before?.script && run.script && /^\d\d$/.test(before.text.slice(-1) + text[0]);
    return wouldFuse ? [{ ...tidied, text: `,${text}` }] : [tidied];
  });
}
