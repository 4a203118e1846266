import { namesActions } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import type { Block, ListItem } from "../markdown/blocks";
import { flatten, isMostly, plainText } from "../markdown/flatten";
import type { Inline } from "../markdown/inlines";
import type { Line, Place } from "./line";
import { listTableRows } from "./list-table-rows";
import { SHORT_LINE, splitParagraph } from "./split-paragraph";
import { isStruck, listUnsaid, readCrossedOff, readUnasserted } from "./unasserted";

const BOLD_RANK = 7;
/** Some minutes set their particulars as headings, though nothing belongs under them. */
const HEADER_FIELD =
  /^(?:meeting )?(?:date(?:.{1,5}time)?|time|duration|moderator|chair|facilitator|scribe|note[- ]?taker|attendees|present) ?: \S/i;
const MAX_COMMAND = 400;
/** How people set a heading in plain text. */
const CAPITALS = /^(?:\d+\. )?\p{Lu}{2}[\p{Lu} &'’/,-]{2,50}(?=\n\P{Ll}*\p{Ll})/u;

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
        return (start > 0 ? splitHeaded : splitParagraph)(block.inlines, place).map((line) =>
          readUnasserted(line, areTasks),
        );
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
      readUnasserted(line, isTodo),
    ),
    ...listLines(rest, place, isTodo || (rest.length > 0 && namesActions(plainText(first.inlines)))),
  ];
  return lines.map((line, at) =>
    at > 0 && line.kind === "text" && line.place.depth === place.depth
      ? { ...line, place: { ...line.place, continued: true } }
      : line,
  );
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
