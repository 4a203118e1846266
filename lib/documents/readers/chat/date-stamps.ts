import { unique } from "@/lib/base/collections";
import { toDay } from "@/lib/sources/dates";
import type { Said } from "../../said";
import type { Stamp } from "./stamp";

/** `doubt` is the first date that could be read in two ways, where nothing in the chat says which is meant. */
export type Dating = { readonly said: Said[]; readonly doubt?: { readonly written: string; readonly days: string[] } };

type Reading = ReadonlyMap<string, string | null>;

/** Where the year, the month and the day stand. */
const ORDERS = { dayFirst: [2, 1, 0], monthFirst: [2, 0, 1], yearFirst: [0, 1, 2] } as const;
/** Thai phones count their years from 543 BC. */
const BUDDHIST = 543;

/**
 * When each message was said. One export has one order of day and month, so any date in it may settle them all.
 * `known` are days on which the chat is known to have had a message, as from its pictures' names.
 */
export function dateStamps(stamps: readonly Pick<Stamp, "date" | "time">[], known: readonly string[] = []): Dating {
  const dates = unique(stamps.map(({ date }) => date));
  const [reading, other] = listReadings(dates, known);
  const written = other && dates.find((date) => reading?.get(date) !== other.get(date));
  const [first, second] = [reading, other].map((one) => one?.get(written ?? "") ?? "") as [string, string];
  const counts = new Map<string, number>();
  const said = stamps.map(({ date, time }, at): Said => {
    const [day, otherDay] = [reading?.get(date), (other ?? reading)?.get(date)];
    // With no day to go by, times say nothing of the order.
    if (!day || !otherDay) return { nth: at };
    if (day !== otherDay) return { dayIf: { [first]: day, [second]: otherDay }, nth: at };
    if (written) return { day, nth: at };
    const nth = counts.get(`${day} ${time}`) ?? 0;
    counts.set(`${day} ${time}`, nth + 1);
    return { day, time, nth: nth || undefined };
  });
  return { said, doubt: written ? { written, days: [first, second] } : undefined };
}

function listReadings(dates: readonly string[], known: readonly string[]): Reading[] {
  const [sample = ""] = dates;
  const orders = /^\d{4}/.test(sample)
    ? [ORDERS.yearFirst]
    : // Wherever dates are written with dots, the day comes first.
      [ORDERS.dayFirst, ...(sample.includes(".") ? [] : [ORDERS.monthFirst])];
  const readings = orders.map((order): Reading => new Map(dates.map((date) => [date, readDay(date, order)])));
  const signs: ((days: string[]) => number)[] = [
    (days) => days.length,
    (days) => -days.filter((day, at) => day < (days[at - 1] ?? "")).length,
    (days) => days.filter((day) => known.includes(day)).length,
    // Nobody chats only on the fourth of each month.
    (days) => Number(days.length < 3 || new Set(days.map((day) => day.slice(8))).size > 1),
  ];
  return signs.reduce((left, weigh) => {
    const weights = left.map((reading) => weigh([...reading.values()].filter((day) => day !== null)));
    return left.filter((_, at) => weights[at] === Math.max(...weights));
  }, readings);
}

function readDay(date: string, order: readonly number[]): string | null {
  const parts = date.split(/\D+/).map(Number);
  const [written = Number.NaN, month = 0, day = 0] = order.map((at) => parts[at]);
  // No chat is from the 2060s, or from the 1960s.
  const full = written >= 100 ? written : written + (written < 55 ? 2000 : written < 90 ? 2500 : 1900);
  const year = full > 2500 ? full - BUDDHIST : full;
  return year >= 1990 && year < 2100 ? toDay(year, month, day) : null;
}
