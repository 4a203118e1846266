import { groupBy } from "@/lib/base/collections";
import { hashId } from "@/lib/base/ids";
import type { Newcomer } from "./classifier";

/** How many meetings of one name in a year make a series, and how many fit on one page. */
const SERIES = { min: 5, max: 30 };
const DATED = /^(.+?)(?:\s(?:agenda|minutes|notes))*, (\d+ \p{L}+ (\d{4}))$/iu;

/**
 * A meeting's own page has only what no subject took. For a meeting that recurs those would be many thin pages, so
 * they share one for the year, or for the quarter. Gives that page for each such meeting.
 */
export function groupSeries<T extends Newcomer>(subjects: readonly T[]): Map<string, T> {
  const meetings = subjects.flatMap((subject) => {
    const [, label, day, year] = (subject.type === "record" && DATED.exec(subject.name)) || [];
    return day ? [{ subject, label, year, quarter: Math.floor(new Date(day).getMonth() / 3) + 1 }] : [];
  });
  return new Map(
    [...groupBy(meetings, ({ label, year }) => `${label} ${year}`).values()]
      .filter(({ length }) => length >= SERIES.min)
      .flatMap((series) =>
        series.map(({ subject, label, year, quarter }): [string, T] => {
          const name = `${label}, ${series.length > SERIES.max ? `Q${quarter} ` : ""}${year}`;
          return [subject.id, { ...subject, id: hashId("series", name), name }];
        }),
      ),
  );
}
