import { namesActions } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import { isDataLine, MIN_DATA_ROWS } from "./count-data-rows";
import { LABEL } from "./find-people";
import { listTableRows, type RowLine } from "./list-table-rows";
import type { Block, ListItem } from "./markdown/blocks";
import { type Flat, flatten, isMostly, plainText, tidy } from "./markdown/flatten";
import type { Inline, Span } from "./markdown/inlines";
import type { Figure, Inset, Paragraph, Unsaid } from "./paragraph";
import { placeInsets } from "./place-insets";

type Place = Pick<Paragraph, "depth" | "ordered" | "number" | "closed" | "struck" | "link" | "quoted" | "continued">;

export type TextLine = {
  readonly kind: "text";
  readonly flat: Flat;
  readonly from: number;
  readonly to: number;
  readonly place: Place;
  readonly insets?: Inset[];
};

/** A text in reading order. A `maybe` heading is a bold line, which may instead name who speaks next. */
export type Line =
  | (Span & { readonly kind: "heading"; readonly rank: number; readonly text: string; readonly maybe?: boolean })
  | { readonly kind: "end"; readonly rank: number }
  | (Omit<Figure, "quote" | "headings"> & { readonly kind: "figure" })
  | (Unsaid & { readonly kind: "unsaid" })
  | RowLine
  | TextLine;

const BOLD_RANK = 7;
/** Editors wrap lines at more than this, so a shorter line was ended on purpose. */
const SHORT_LINE = 50;
/** Some minutes set their particulars as headings, though nothing belongs under them. */
const HEADER_FIELD =
  /^(?:meeting )?(?:date(?:.{1,5}time)?|time|duration|moderator|chair|facilitator|scribe|note[- ]?taker|attendees|present) ?: \S/i;
const MAX_COMMAND = 400;
/** How people set a heading in plain text. */
const CAPITALS = /^(?:\d+\. )?\p{Lu}{2}[\p{Lu} &'’/,-]{2,50}(?=\n\P{Ll}*\p{Ll})/u;
const BULLET = /^\s*[•·▪◦–-]\s+/;

/** A task, as minutes word one. */
const TASK = /^(?:(?:action(?: item)?|to-?do) ?:|@?\p{L}+(?: \p{Lu}\p{L}+)? to \p{Ll}+ )/iu;
/** A mark such as "done" may follow a task that is crossed off. */
const MAX_WORDS_AFTER_STRUCK = 2;

/** `isTodo` says that the nearest heading or lead-in announces tasks. */
export function listLines(blocks: readonly Block[], place: Place = { depth: 0 }, isTodo = false): Line[] {
  let areTasks = isTodo;
  return blocks.flatMap((block, position): Line[] => {
    const { start, end } = block;
    const isLeadIn = block.kind === "heading" || (block.kind === "paragraph" && end - start < SHORT_LINE);
    if (isLeadIn && (block.kind === "heading" || !areTasks)) areTasks = namesActions(plainText(block.inlines));
    switch (block.kind) {
      case "heading": {
        if (!plainText(block.inlines))
          return [
            ...(isStruck(block.inlines) ? [{ kind: "end", rank: block.depth } as const] : []),
            ...listUnsaid(flatten(block.inlines), place),
          ];
        const words = plainText(block.inlines.filter((inline) => !isTimeLink(inline)));
        const text = block.inlines.some(isTimeLink) ? words.replace(/\s*(?:\(\s*\)|\[\s*\])/g, "") : words;
        const before = blocks[position - 1];
        const isParticular =
          HEADER_FIELD.test(text) ||
          (before?.kind === "heading" && HEADER_FIELD.test(plainText(before.inlines)) && /^\w+ ?: \S/.test(text));
        if (!isParticular)
          return [{ kind: "heading", start, end, rank: block.depth, text: text || plainText(block.inlines) }];
        return [
          { kind: "end", rank: block.depth },
          ...(/^(?:attendees|present)/i.test(text) ? splitParagraph(block.inlines, place) : []),
        ];
      }
      case "paragraph":
        if (
          place.depth === 0 &&
          isCaption(
            block.inlines.filter((inline) => !isTimeLink(inline)),
            ["strong"],
          )
        ) {
          const text = plainText(block.inlines.filter((inline) => !isTimeLink(inline)));
          return [{ kind: "heading", start, end, rank: BOLD_RANK, text, maybe: true }];
        }
        return (start > 0 ? splitHeaded : splitParagraph)(block.inlines, place).map((line) => readBox(line, areTasks));
      case "code": {
        // A command is part of its step.
        if (!place.ordered || block.text.length > MAX_COMMAND || block.text.trim().includes("\n"))
          return block.text.trim() ? [{ ...block, kind: "figure", depth: place.depth }] : [];
        const flat = flatten([{ kind: "code", start, end, text: block.text.trim() }]);
        return [{ kind: "text", flat, from: 0, to: flat.text.length, place }];
      }
      case "quote":
        return listLines(block.blocks, { ...place, quoted: true });
      case "list":
        return block.items.flatMap((item) => {
          const own = { quoted: place.quoted, depth: place.depth + 1, ordered: item.number !== undefined };
          return listItem(item, { ...own, number: item.number }, areTasks);
        });
      case "table":
        return listTableRows(block.rows);
      default:
        return [];
    }
  });
}

function isStruck(inlines: readonly Inline[]): boolean {
  return flatten(inlines).insets.some(({ struck }) => struck);
}

/** A paragraph that has only struck words and pictures. */
function listUnsaid({ insets }: Flat, { depth, number }: Place): Line[] {
  const struck = insets.filter((inset) => inset.struck).map(({ text }) => ({ at: 0, text, struck: true }));
  const pictures = insets.filter(({ picture }) => picture);
  return [
    ...(struck.length > 0
      ? [{ kind: "unsaid", text: "", depth: depth || undefined, number, insets: struck } as const]
      : []),
    ...pictures.map(({ at: _at, ...picture }) => ({ kind: "figure", ...picture, depth }) as const),
  ];
}

/** A form's box that opens a line is an answer, which says nothing unless it is ticked. Among tasks it is a task's. */
function readBox(line: Line, isTodo: boolean): Line {
  if (line.kind !== "text") return line;
  const { flat, from, to, place, insets = [] } = line;
  const text = flat.text.slice(from, to);
  const [box] = /^\s*[☐☑☒]\s*/.exec(text) ?? [];
  if (!box || /[☑☒]/.test(text.slice(box.length))) return line;
  const closed = !box.includes("☐");
  if (isTodo) return { ...line, from: from + box.length, place: { ...place, depth: place.depth || 1, closed } };
  if (closed) return line;
  const [shown] = placeInsets([{ text: tidy(text) }], flat, from, insets);
  return { kind: "unsaid", text, ...shown, depth: place.depth || undefined, number: place.number };
}

/** A first line in capitals heads the rest of its paragraph. */
function splitHeaded(inlines: readonly Inline[], place: Place): Line[] {
  const [first, ...rest] = inlines;
  const text = place.depth === 0 && !place.quoted && first?.kind === "text" ? CAPITALS.exec(first.text)?.[0] : "";
  if (!text || first?.kind !== "text") return splitParagraph(inlines, place);
  const end = first.start + text.length;
  return [
    { kind: "heading", start: first.start, end, rank: BOLD_RANK, text: text.trim(), maybe: true },
    ...splitParagraph([{ ...first, start: end, text: first.text.slice(text.length) }, ...rest], place),
  ];
}

/** An item that is only a link or a bold phrase, with more beneath it, heads what is beneath it. */
function listItem({ checked, blocks }: ListItem, place: Place, isTodo: boolean): Line[] {
  const [first, ...rest] = blocks;
  if (first?.kind !== "paragraph") return listLines(blocks, place, isTodo);
  if (checked === null && rest.length > 0 && place.depth === 1 && isCaption(first.inlines, ["strong", "link"])) {
    const rank = BOLD_RANK + 1;
    const heading: Line = { kind: "heading", start: first.start, end: first.end, rank, text: plainText(first.inlines) };
    return [heading, ...listLines(rest, { depth: 0 }, namesActions(heading.text)), { kind: "end", rank }];
  }
  const own = { ...place, closed: checked ?? undefined };
  const lines = [
    ...(readCrossedOff(first.inlines, own, isTodo) ?? splitParagraph(first.inlines, own)).map((line) =>
      readBox(line, isTodo),
    ),
    ...listLines(rest, place, isTodo || (rest.length > 0 && namesActions(plainText(first.inlines)))),
  ];
  return lines.map((line, at) =>
    at > 0 && line.kind === "text" && line.place.depth === place.depth
      ? { ...line, place: { ...line.place, continued: true } }
      : line,
  );
}

/** A task that is struck is one that is over, which is worth knowing. Null for any other item. */
function readCrossedOff(inlines: readonly Inline[], place: Place, isTodo: boolean): Line[] | null {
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

/** A link to a place in a recording. */
function isTimeLink(inline: Inline): boolean {
  return inline.kind === "link" && /^[([]?\d\d?(?:[:.]\d\d){1,2}[)\]]?$/.test(plainText([inline]));
}

function isCaption(inlines: readonly Inline[], kinds: readonly Inline["kind"][]): boolean {
  if (!isMostly(inlines, kinds, 0.75)) return false;
  const text = plainText(inlines);
  // A label whose value is struck heads nothing.
  if (text.endsWith(":") && isStruck(inlines)) return false;
  return wordsOf(text).length <= 16 && !/[.!。]$|:\/\/|: \S/.test(text.replace(/^\S+: (?=.*#\d)/, ""));
}

/** Markdown joins lines into a paragraph, but people also write one turn, field or bullet to a line. */
function splitParagraph(inlines: readonly Inline[], outer: Place): Line[] {
  const flat = flatten(inlines);
  if (!flat.text.trim()) return listUnsaid(flat, outer);
  const place = { ...outer, link: isMostly(inlines, ["link"], 0.7) || undefined };
  const lines: (TextLine & { to: number })[] = [];
  const written = [...flat.text.matchAll(/[^\n]+/g)].filter(([text]) => text.trim());
  const isData =
    written.length >= MIN_DATA_ROWS && written.filter(([text]) => isDataLine(text)).length > written.length / 2;
  const linkEnds = new Set(flat.links.map(({ at, text }) => at + text.length));
  let previous = "";
  for (const { 0: text, index } of written) {
    const bullet = BULLET.exec(text)?.[0] ?? "";
    const open = lines.at(-1);
    const hasEnded = previous.length < SHORT_LINE || linkEnds.has(index - 1);
    const startsAfresh =
      isData ||
      /^\s*[☐☑☒]/.test(text) ||
      (hasEnded && !/[,:]$/.test(previous.trimEnd()) && /^\s*[^\p{Ll}\s]/u.test(text));
    const isLabelled = LABEL.test(text) && (/^\s*\P{Ll}/u.test(text.trimStart()) || LABEL.test(previous));
    if (open && !bullet && !startsAfresh && !isLabelled) open.to = index + text.length;
    else {
      const own = bullet ? { ...place, depth: place.depth + 1 } : place;
      lines.push({ kind: "text", flat, from: index + bullet.length, to: index + text.length, place: own });
    }
    previous = text;
  }
  let next = 0;
  return lines.map((line, at) => {
    const first = next;
    while (next < flat.insets.length && (at === lines.length - 1 || (flat.insets[next] as Inset).at <= line.to)) next++;
    const insets = flat.insets.slice(first, next).map(({ start: _start, end: _end, ...inset }) => inset);
    return insets.length > 0 ? { ...line, insets } : line;
  });
}
