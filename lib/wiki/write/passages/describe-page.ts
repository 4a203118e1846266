import { unique } from "@/lib/base/collections";
import { abridge, countOf, formatDay } from "@/lib/base/format";
import type { Piece } from "./load-pieces";

const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
const LIST = new Intl.ListFormat("en-GB");
const MAX_NAMED = 4;

/** ", January 2024 to March 2025", or nothing where there are no dates. */
export function describePeriod(days: readonly (string | null)[]): string {
  const known = days.filter((day) => day !== null).sort();
  const [first, last] = [known[0], known.at(-1)];
  if (!first || !last) return "";
  if (first === last) return `, ${formatDay(first)}`;
  return `, ${unique([first, last].map((day) => MONTH.format(new Date(day)))).join(" to ")}`;
}

function listSome(names: readonly string[]): string {
  const all = unique(names).map((name) => abridge(name, 50));
  return LIST.format(
    all.length > MAX_NAMED ? [...all.slice(0, MAX_NAMED - 1), `${all.length - MAX_NAMED + 1} more`] : all,
  );
}

/** What a subject's page gathers, in Ibid's own words. */
export function describeGathered(pieces: readonly Piece[]): string {
  const { pages = 0, first = null } = pieces[0]?.total ?? {};
  const shown = new Set(pieces.flatMap(({ pageId, isBeyond }) => (isBeyond ? [] : pageId))).size;
  const rest = shown < pages ? ` The latest ${shown} are shown here.` : "";
  return `Comes up in ${countOf(pages, "source")}${describePeriod([first, pieces.at(-1)?.date ?? null])}.${rest}`;
}

/** What a record's page is. A reference speaks for itself, unless it is a file of data. */
export function describeWhole(pieces: readonly Piece[]): string | undefined {
  const rows = pieces.find(({ wording }) => wording.passage.dataRows)?.wording.passage.dataRows;
  if (rows) return `A file of data, with ${countOf(rows, "row")}.`;
  if (!pieces.some(({ wording }) => wording.minuted)) return undefined;
  const own = pieces.filter(({ wording }) => !wording.repeated);
  const period = describePeriod(own.map(({ date }) => date));
  const sources = new Set(pieces.map(({ sourceId }) => sourceId)).size;
  if (/\.(?:eml|msg)$/i.test(pieces[0]?.sourceName ?? "")) {
    const writers = listSome(own.flatMap(({ wording }) => wording.speaker ?? []));
    return `${countOf(sources, "message")}${writers && ` from ${writers}`}${period}.`;
  }
  const matters = listSome(
    pieces.flatMap(({ wording: { section } }) => (section && !section.includes(",") ? section : [])),
  );
  return `${sources > 1 ? `${sources} records as they were` : "A record as it was"} written${period}.${matters && ` It covers ${matters}.`}`;
}
