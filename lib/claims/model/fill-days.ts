import type { Wording } from "../wording";

export const WEEKDAYS: readonly string[] = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
/** A gap that the model leaves for a relative date: the source's words, then the step from the source's day. */
const GAP = new RegExp(`\\{([^{}|]{0,80})\\|([+-]?)(?:(\\d{1,3})([dwmy])|(${WEEKDAYS.join("|")}))\\}`, "g");

const STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  m: { year: "numeric", month: "long" },
  y: { year: "numeric" },
};

/** The text with the source's own words in its gaps. */
export const withoutDays = (text: string): string => text.replace(GAP, "$1");

/** Whether its gaps stand for days, as opposed to weeks, months or years. */
export const namesOneDay = (text: string): boolean =>
  [...text.matchAll(GAP)].every(({ 4: unit = "d" }) => unit === "d");

/**
 * Fills the gaps of a model's sentence with the days that they stand for. The model never works a date out itself,
 * so a source's date can be corrected without reading it again.
 */
export function fillDays(text: string, said: string | null, language = "en"): Pick<Wording, "text" | "dates"> {
  const dates: { words: string; day: string | null }[] = [];
  const filled = text.replace(GAP, (_gap, words: string, sign: string, count = "", unit = "d", weekday = "") => {
    const day = said ? step(said, sign === "-" ? -1 : 1, Number(count), unit, WEEKDAYS.indexOf(weekday)) : null;
    dates.push({ words, day: day?.toISOString().slice(0, 10) ?? null });
    if (!day) return `“${words}” (date unknown)`;
    return day.toLocaleDateString(localeOf(language), { timeZone: "UTC", ...(STYLES[unit] ?? { dateStyle: "long" }) });
  });
  return { text: filled, dates: dates.length > 0 ? dates : undefined };
}

/** A step of weeks keeps the weekday, which is right both for "the week of" and for "two weeks from now". */
export function step(said: string, sign: number, count: number, unit: string, weekday: number): Date {
  const day = new Date(said);
  const [today, date] = [day.getUTCDay(), day.getUTCDate()];
  if (weekday >= 0) day.setUTCDate(date + sign * ((sign * (weekday - today) + 7) % 7 || 7));
  else if (unit === "d" || unit === "w") day.setUTCDate(date + sign * count * (unit === "w" ? 7 : 1));
  else day.setUTCMonth(day.getUTCMonth() + sign * count * (unit === "y" ? 12 : 1), 1);
  return day;
}

/** English dates are written day first, as everywhere else in Ibid. */
function localeOf(language: string): string[] {
  return /^(?!en)[a-z]{2,3}$/.test(language) ? [language, "en-GB"] : ["en-GB"];
}
