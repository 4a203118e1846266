import { wordsOf } from "@/lib/base/words";
import { type Flat, flatten, plainText, tidy } from "../markdown/flatten";
import type { Inline } from "../markdown/inlines";
import { placeInsets } from "../place-insets";
import type { Line, Place, TextLine } from "./line";

/** A task, as minutes word one. */
const TASK = /^(?:(?:action(?: item)?|to-?do) ?:|@?\p{L}+(?: \p{Lu}\p{L}+)? to \p{Ll}+ )/iu;
/** A mark such as "done" may follow a task that is crossed off. */
const MAX_WORDS_AFTER_STRUCK = 2;

export function isStruck(inlines: readonly Inline[]): boolean {
  return flatten(inlines).insets.some(({ struck }) => struck);
}

/** A paragraph that has only struck words and pictures. */
export function listUnsaid({ insets }: Flat, { depth, number }: Place): Line[] {
  const struck = insets.filter((inset) => inset.struck).map(({ text }) => ({ at: 0, text, struck: true }));
  const pictures = insets.filter(({ picture }) => picture);
  return [
    ...(struck.length > 0
      ? [{ kind: "unsaid", text: "", depth: depth || undefined, number, insets: struck } as const]
      : []),
    ...pictures.map(({ at: _at, ...picture }) => ({ kind: "figure", ...picture, depth }) as const),
  ];
}

/**
 * A form's box at either end of a line is an answer, which says nothing unless it is ticked. Among tasks, one that opens
 * the line is a task's. Nor does a line say anything once its value is struck, as in "The fee is ~~£5~~."
 */
export function readUnasserted(line: Line, isTodo: boolean): Line {
  if (line.kind !== "text") return line;
  const { flat, from, to, place, insets = [] } = line;
  const text = flat.text.slice(from, to);
  const [box = ""] = /^\s*[☐☑☒]\s*/.exec(text) ?? [];
  if (/[☑☒]/.test(text.slice(box.length))) return line;
  const closed = !box.includes("☐");
  if (box && isTodo) return { ...line, from: from + box.length, place: { ...place, depth: place.depth || 1, closed } };
  const isUnticked = box ? !closed : isOneClause(text) && text.trimEnd().endsWith("☐");
  if (!isUnticked && !lacksValue(line, text)) return line;
  const [shown] = placeInsets([{ text: tidy(text) }], flat, from, insets);
  return { kind: "unsaid", text, ...shown, depth: place.depth || undefined, number: place.number };
}

const isOneClause = (text: string): boolean => !/[.!?]\s+\S/.test(text);

function lacksValue({ flat, to, insets, place }: TextLine, text: string): boolean {
  const last = insets?.at(-1);
  if (!last?.struck || place.closed !== undefined || !/^[\s.]*$/.test(flat.text.slice(last.at, to))) return false;
  return isOneClause(text) && /(?::|\b(?:is|are|was|were|be|on|at|in|by|to|of|for))[\s.]*$/.test(text.slice(-20));
}

/** A task that is struck is one that is over, which is worth knowing. Null for any other item. */
export function readCrossedOff(inlines: readonly Inline[], place: Place, isTodo: boolean): Line[] | null {
  if (!inlines.some((inline) => "children" in inline) || !isStruck(inlines)) return null;
  const [flat, left] = [flatten(inlines, true), plainText(inlines)];
  const isWhole =
    wordsOf(left).length <= MAX_WORDS_AFTER_STRUCK && left.length < flat.text.length * 0.4 && !/\d/.test(left);
  if (!isWhole || !(isTodo || place.closed !== undefined || TASK.test(tidy(flat.text)))) return null;
  return [
    {
      kind: "text",
      flat,
      from: 0,
      to: flat.text.length,
      place: { ...place, closed: place.closed ?? true, struck: true },
    },
  ];
}
