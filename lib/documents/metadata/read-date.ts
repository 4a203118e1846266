import * as chrono from "chrono-node";
import { formatDay } from "@/lib/base/format";
import { remember } from "@/lib/base/remember";
import { wordsOf } from "@/lib/base/words";
import { findDateInName, toDay } from "@/lib/sources/dates";
import { findMonth } from "./find-month";

/** A day, or why the date as `written` gives none. An ambiguous one could be `either` of two. */
export type DateReading = {
  readonly written: string;
  readonly day?: string;
  readonly fault?: string;
  readonly either?: string[];
};

export const AMBIGUOUS = "It could have its day or its month first.";
const IMPOSSIBLE = "The calendar has no such day.";
const YEAR_FIRST = /(?<!\d)(?:19|20)\d\d(?:([-./]|\. )\d\d?\1\d\d?(?!\d)| ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일])/;
const YEAR_LAST = /(?<![\d./])(\d\d?)([./_-]) ?(\d\d?)\2 ?((?:19|20)\d\d)(?!\d)/;
const SHORT_YEAR = /^(?:\p{L}+,? )?(\d\d?)([./-])(\d\d?)\2(\d\d)(?![\d./-])/u;
/** "3. marts 2025", "3 de març de 2025". */
const DAY_FIRST =
  /(?<![\d.:])(?<day>\d\d?)(?<dot>\.)? ?(?:de )?(?<month>[\p{L}\p{M}'’]{3,}\.?),? (?:del? )?(?<year>(?:19|20)\d\d)(?!\d)/gu;
/** Hungarian and Lithuanian, then Latvian. */
const YEAR_THEN_MONTH =
  /(?<!\d)(?<year>(?:19|20)\d\d)(?:(?<dot>\.)| m\.) (?<month>\p{L}{3,})\.? (?<day>\d\d?)(?![\d:])/gu;
const YEAR_THEN_DAY = /(?<!\d)(?<year>(?:19|20)\d\d)\. gada (?<day>\d\d?)(?<dot>\.) (?<month>\p{L}{3,})/gu;
const LANGUAGES = [chrono.en, chrono.de, chrono.fr, chrono.es, chrono.pt, chrono.nl, chrono.it];

const readInWordsOnce = remember(readInWords);

/** The first whole date in a short text, of which it must make up at least `share`. */
export function readDate(whole: string, share = 0): DateReading | null {
  const text = whole.slice(0, 300).normalize("NFKC").trim();
  const readings = [readYearFirst(text), readYearLast(text), readInWordsOnce(text)].filter((found) => found !== null);
  const [first] = readings.sort((a, b) => text.indexOf(a.written) - text.indexOf(b.written));
  const reading = first ?? readCompact(text);
  return reading && reading.written.length >= share * text.length ? reading : null;
}

function settle(written: string, day: string | null): DateReading {
  return day ? { written, day } : { written, fault: IMPOSSIBLE };
}

function readYearFirst(text: string): DateReading | null {
  const [written] = YEAR_FIRST.exec(text) ?? [];
  const [year = "", month = "", day = ""] = written?.match(/\d+/g) ?? [];
  return written ? settle(written, toDay(year, month, day)) : null;
}

function readCompact(text: string): DateReading | null {
  const day = findDateInName(text);
  return day ? { written: day, day } : null;
}

function readYearLast(text: string): DateReading | null {
  const [written, a = "", separator, b = "", digits = ""] = YEAR_LAST.exec(text) ?? SHORT_YEAR.exec(text) ?? [];
  // With a short year and no padding, dots make a version number.
  if (!written || (digits.length === 2 && separator === "." && b.length < 2)) return null;
  const year = digits.length === 2 ? `${Number(digits) < 70 ? 20 : 19}${digits}` : digits;
  // Wherever dates are written with dots, the day comes first.
  const [dayFirst, monthFirst] = [toDay(year, b, a), toDay(year, a, b)];
  if (!dayFirst || !monthFirst || dayFirst === monthFirst || separator === ".")
    return settle(written, dayFirst ?? monthFirst);
  const weekday = /\b(?:mon|tue|wed|thu|fri|sat|sun)(?=(?:[a-z]{0,3}day)?\b)/i.exec(text)?.[0].toLowerCase();
  const fitting = [dayFirst, monthFirst].filter(
    (day) => new Date(day).toUTCString().slice(0, 3).toLowerCase() === weekday,
  );
  return fitting.length === 1
    ? { written, day: fitting[0] }
    : { written, fault: AMBIGUOUS, either: [dayFirst, monthFirst] };
}

/** "06/05/2025" is in May if its file is called "chat-may". */
export function settleByName(written: string, name: string): string {
  const words = wordsOf(name.replaceAll("_", " ")).filter(({ length }) => length > 2);
  const [day, other] = (readDate(written)?.either ?? []).filter((one) =>
    words.some((word) => formatDay(one).split(" ")[1]?.toLowerCase().startsWith(word)),
  );
  return day && !other ? day : written;
}

function readInWords(text: string): DateReading | null {
  if (!/\d{4}|\d-\p{L}{3}-\d\d|\d \p{L}{3,9} \d\d$/u.test(text)) return null;
  const spaced = text.replace(/_|(?<=\p{L})-(?=\d)|(?<=\d)-(?=\p{L})|(?<=\p{L}-\d\d?)-(?=\d{4})/gu, " ");
  for (const { strict } of LANGUAGES) {
    for (const { start, index, text: words } of strict.parse(spaced)) {
      const isWhole = start.isCertain("year") && start.isCertain("day") && /\p{L}{3}/u.test(words);
      if (!isWhole || YEAR_LAST.test(words) || SHORT_YEAR.test(words) || YEAR_FIRST.test(words)) continue;
      const day = toDay(start.get("year") ?? 0, start.get("month") ?? 0, start.get("day") ?? 0);
      if (day) return { written: text.slice(index, index + words.length), day };
    }
  }
  return readByMonthName(text);
}

/** For the languages and the forms that chrono lacks. */
function readByMonthName(text: string): DateReading | null {
  for (const found of [DAY_FIRST, YEAR_THEN_MONTH, YEAR_THEN_DAY].flatMap((shape) => [...text.matchAll(shape)])) {
    const { year = "", month = "", day = "", dot } = found.groups ?? {};
    const number = findMonth(month, Boolean(dot));
    if (number) return settle(found[0], toDay(year, number, day));
  }
  return null;
}
