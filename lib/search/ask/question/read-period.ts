import { en } from "chrono-node";
import { toDay } from "@/lib/sources/dates";

export type Period = { readonly from: string; readonly to: string };
/** Today, and the dates of the space's first and last sources. */
export type Calendar = { readonly today: string; readonly first: string | null; readonly last: string | null };

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const YEAR = "(?:19|20)\\d\\d";
const DATE = `${YEAR}-\\d\\d(?:-\\d\\d)?|(?:(?:the )?${DAY} (?:of )?${MONTH}|${MONTH}(?: ${DAY}\\b)?|Q[1-4])(?:,? ${YEAR})?|${YEAR}`;
const RELATIVE = `last (?:${MONTH}|week|month|year)|yesterday|(?:\\d+|an?|two|three|six) (?:day|week|month|year)s? ago`;
const PHRASE = new RegExp(
  `(?:\\b(as of|as at|back in|at the end of|before|in|on|during) (${DATE}|${RELATIVE})|\\b(${RELATIVE}))(?![\\w-]),?`,
  "gi",
);
const PAST =
  /\b(?:was|were|did|had)\b|^\W*(?:who|what) (?:\w+ed|led|ran|held|took|wrote|built)\b|^\W*(?:and|what about|how about)?\W*$/i;

/**
 * The time that a question looks back to, and the question without those words. A date is such a time only
 * where the question says "as of" or is in the past tense: "Do we launch on 1 May?" asks about today's plan.
 */
export function readPeriod(question: string, calendar: Calendar): { rest: string; period?: Period } {
  for (const { 0: whole, 1: marker = "", 2: date, 3: relative = "", index } of question.matchAll(PHRASE)) {
    const rest = `${question.slice(0, index)} ${question.slice(index + whole.length)}`
      .replace(/\s+(?=\s|\?)/g, "")
      .trim();
    // In "Did it start on 15 April?" the date is what is asked.
    const isAsked = /^(?:did|was|were)\b/i.test(question) && /^on$/i.test(marker);
    if (!/^(?:as|back)/i.test(marker) && (!PAST.test(rest) || isAsked)) continue;
    const period = resolve((date ?? relative).toLowerCase(), calendar);
    if (!period) continue;
    return { rest, period: /^before$/i.test(marker) ? { from: "", to: dayBefore(period.from) } : period };
  }
  return { rest: question };
}

export function dayBefore(day: string): string {
  return new Date(Date.parse(day) - 86_400_000).toISOString().slice(0, 10);
}

function months(year: number, first: number, last = first): Period {
  const day = (month: number, date: number): string => new Date(Date.UTC(year, month, date)).toISOString().slice(0, 10);
  return { from: day(first - 1, 1), to: day(last, 0) };
}

function resolve(words: string, { today, first, last }: Calendar): Period | undefined {
  const [thisYear = 0, thisMonth = 0] = today.split("-").map(Number);
  if (words === "last year") return months(thisYear - 1, 1, 12);
  if (words === "last month") return months(thisYear, thisMonth - 1);
  if (/^\d{4}$/.test(words)) return months(Number(words), 1, 12);
  if (/^\d{4}-\d\d$/.test(words)) return months(Number(words.slice(0, 4)), Number(words.slice(5)));
  const quarter = Number(/^q(\d)/.exec(words)?.[1] ?? 0);
  const isRelative = /week|yesterday|ago/.test(words);
  const written = /\d{4}/.exec(words)?.[0];
  // Any leap year lets the parser read a bare month, "may" included.
  const spelt = written || isRelative ? words : `${words.replace(/^last /, "")} 2000`;
  const start = en.GB.parse(spelt, new Date(`${today}T12:00:00`))[0]?.start;
  if (!start && !quarter) return undefined;
  const inYear = (year: number): Period => {
    if (quarter) return months(year, quarter * 3 - 2, quarter * 3);
    const month = start?.get("month") ?? 1;
    const day = (isRelative || start?.isCertain("day")) && toDay(year, month, start?.get("day") ?? 1);
    return day ? { from: day, to: day } : months(year, month);
  };
  if (words === "last week") return { from: inYear(start?.get("year") ?? thisYear).from, to: today };
  if (written || isRelative) return inYear(Number(written ?? start?.get("year")));
  if (words.startsWith("last ")) return inYear(inYear(thisYear).to < today ? thisYear : thisYear - 1);
  // Without a year: the latest such time that the sources reach.
  const end = last && last < today ? last : today;
  const year = Number(end.slice(0, 4));
  return inYear(inYear(year).from > end && inYear(year - 1).to >= (first ?? "") ? year - 1 : year);
}
