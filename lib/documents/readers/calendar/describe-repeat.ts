import { countOf, formatDay } from "@/lib/base/format";
import type { Moment, Repeat } from "./entry";

export const WEEKDAYS = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"];
const UNITS: Record<string, string> = {
  SECONDLY: "second",
  MINUTELY: "minute",
  HOURLY: "hour",
  DAILY: "day",
  WEEKLY: "week",
  MONTHLY: "month",
  YEARLY: "year",
};
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };

const ALL = new Intl.ListFormat("en-GB");
const ANY = new Intl.ListFormat("en-GB", { type: "disjunction" });
const ORDINAL = new Intl.PluralRules("en", { type: "ordinal" });
const WEEKDAY = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en", { month: "long", timeZone: "UTC" });

/** "Every 2 weeks on Monday and Thursday, until 30 June 2025". */
export function describeRepeat({ frequency, interval, count, until, parts }: Repeat, start?: Moment): string {
  const unit = UNITS[frequency] ?? "time";
  const listOf = (name: string, write: (value: number) => string): string =>
    ALL.format((parts[name] ?? []).map((value) => write(Number(value))));
  const weekdays = (parts.BYDAY ?? []).map((day) => describeWeekday(String(day)));
  const [positions, monthDays] = [listOf("BYSETPOS", ordinal), listOf("BYMONTHDAY", ordinal)];
  const yearDays = listOf("BYYEARDAY", ordinal);
  const days = [
    monthDays && `the ${monthDays} day`,
    yearDays && `the ${yearDays} day of the year`,
    (positions || monthDays ? ANY : ALL).format(weekdays),
  ].filter(Boolean);
  const chosen = days.join(" if that is a ");
  const implied = unit === "week" && start ? WEEKDAY.format(new Date(start.day)) : "";
  const narrowed = monthDays || yearDays ? `the ${positions} of ${chosen}` : `the ${positions} ${chosen || "occasion"}`;
  const phrases = [
    ["Every", interval > 1 ? countOf(interval, unit) : unit],
    ["on", positions ? narrowed : chosen || implied],
    ["in week", listOf("BYWEEKNO", (week) => (week > 0 ? String(week) : ordinal(week)))],
    ["in", listOf("BYMONTH", (month) => MONTH.format(Date.UTC(2001, month - 1)))],
    ["at hour", listOf("BYHOUR", String)],
    ["at minute", listOf("BYMINUTE", String)],
  ];
  const rule = phrases.flatMap(([lead, words]) => (words ? `${lead} ${words}` : [])).join(" ");
  if (until) return `${rule}, until ${formatDay(until)}`;
  return count ? `${rule}, ${countOf(count, "time")}` : rule;
}

/** "-1FR" is the last Friday. */
function describeWeekday(code: string): string {
  // 7 January 2001 was a Sunday.
  const name = WEEKDAY.format(Date.UTC(2001, 0, 7 + WEEKDAYS.indexOf(code.slice(-2))));
  const position = Number(code.slice(0, -2));
  return position ? `the ${ordinal(position)} ${name}` : name;
}

function ordinal(position: number): string {
  if (position < 0) return position === -1 ? "last" : `${ordinal(-position)} to last`;
  return `${position}${ENDINGS[ORDINAL.select(position)] ?? "th"}`;
}
