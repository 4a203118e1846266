import { compareText, groupBy, inRuns } from "@/lib/base/collections";
import { formatDay } from "@/lib/base/format";
import type { Section } from "../../content";
import type { Fates } from "./load-fates";
import type { Piece } from "./load-pieces";
import { setPassages } from "./set-passages";

/** A message that replies quote is shown once: in its own words if the page has them, else in the first quote. */
export function withoutRepeats(pieces: readonly Piece[]): Piece[] {
  const shown = new Set(pieces.flatMap(({ claimId, wording }) => (wording.repeated ? [] : claimId)));
  return pieces.filter(({ claimId, wording }) => !wording.repeated || (!shown.has(claimId) && shown.add(claimId)));
}

/** The day of a message in a source of many days. */
export function ownDayOf({ date, wording }: Piece): string | null {
  return wording.order === undefined || wording.repeated ? null : date;
}

/** A quotation has its own date, but stays in its place. Of one day's messages, a reply quotes more than what it answers. */
function inWrittenOrder(pieces: readonly Piece[]): Piece[] {
  const sources = [...groupBy(pieces, ({ sourceId }) => sourceId).values()].map((own) => ({
    pieces: own.toSorted((a, b) => a.start - b.start),
    day: (own.find(({ wording }) => !wording.repeated) ?? own.at(-1))?.date ?? "",
    quoted: own.filter(({ wording }) => wording.repeated).length,
  }));
  return sources.sort((a, b) => compareText(a.day, b.day) || a.quoted - b.quoted).flatMap((source) => source.pieces);
}

/** Sources as they were written, under their own headings. Several, as in a thread, follow each other by date, and a chat
 * is set out by day. */
export function planWhole(pieces: readonly Piece[], fates: Fates): Section[] {
  const sources = [...groupBy(withoutRepeats(inWrittenOrder(pieces)), ({ sourceId }) => sourceId).values()];
  return sources.flatMap((own, position) => {
    const { date, wording } = own.find((piece) => !piece.wording.repeated) ?? own[0];
    const writer = wording.speaker;
    const isMail = own.every((piece) => piece.wording.speaker === writer || piece.wording.repeated);
    const sender = isMail ? writer : undefined;
    const above =
      sources.length > 1 && (sender || date) ? [[sender, date && formatDay(date)].filter(Boolean).join(", ")] : [];
    const hasDays = new Set(own.map(ownDayOf).filter(Boolean)).size > 1;
    const headingsOf = (piece: Piece): string[] => {
      const day = hasDays && ownDayOf(piece);
      return [...(day ? [formatDay(day)] : above), ...piece.wording.passage.headings];
    };
    return inRuns(own, (piece) => headingsOf(piece).join("\n")).map((run, at): Section => {
      const [heading, subheading, ...lower] = headingsOf(run[0]);
      const blocks = setPassages(run, fates, !hasDays && (above.length > 0 || at > 0) ? sender : undefined);
      return { key: `source:${position}:${at}`, heading, subheading, minor: lower.join(" › ") || undefined, blocks };
    });
  });
}
