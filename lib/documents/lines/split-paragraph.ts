import { isDataLine, MIN_DATA_ROWS } from "../count-data-rows";
import { LABEL } from "../find-people";
import { flatten, isMostly } from "../markdown/flatten";
import type { Inline } from "../markdown/inlines";
import type { Inset } from "../paragraph";
import type { Line, Place, TextLine } from "./line";
import { listUnsaid } from "./unasserted";

/** Editors wrap lines at more than this, so a shorter line was ended on purpose. */
export const SHORT_LINE = 50;
const BULLET = /^\s*[•·▪◦–-]\s+/;

/** Markdown joins lines into a paragraph, but people also write one turn, field or bullet to a line. */
export function splitParagraph(inlines: readonly Inline[], outer: Place): Line[] {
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
