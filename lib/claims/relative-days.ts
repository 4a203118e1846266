import * as chrono from "chrono-node";
import { unique, uniqueBy } from "@/lib/base/collections";
import { step, WEEKDAYS } from "./model/fill-days";
import type { MeantDay } from "./wording";

const COUNT = String.raw`(?:\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)`;
const UNIT = "(?:day|week|fortnight|month|year)s?";
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const PERIOD = "(?:week(?:end)?|month|quarter|year)";
/** "Every Friday", "the last week of June" and "Friday 8 March" count from no day. */
const RELATIVE = new RegExp(
  String.raw`\b(?:${[
    "(?:the day (?:after|before) )?(?:tomorrow|yesterday)|today|tonight",
    `(?:in|within) ${COUNT} ${UNIT}(?:['’] time)?|${COUNT} ${UNIT} (?:ago|from (?:now|today))`,
    String.raw`(?:end|start|beginning|middle) of (?:the |this |next |last )?(?:${PERIOD}|day)\b(?! of)|EO[DWMQY]`,
    `(?<!(?:the|every|each|other|first|second|third|fourth|last) )(?:${[
      String.raw`(?:(?:next|last|this) )?${WEEKDAY}\b(?!,? (?:the )?\d+\b(?![:.]\d| ?[ap]m)|,? \p{L}+\.? \d+\b(?![:.]\d| ?[ap]m)| of)(?: (?:next|this|last) week)?`,
      String.raw`(?:next|last|this) (?:${PERIOD}|morning|afternoon|evening|night)\b(?! of)`,
    ].join("|")})`,
  ].join("|")})\b`,
  "giu",
);

const LANGUAGES = "de fr es it pt nl sv da nb fi pl cs ro tr ru uk el he ar hi id vi ja zh ko".split(" ");
/** Yesterday, today, tomorrow, next week and their like in other languages. They are told apart by their day, but not resolved. */
const ELSEWHERE = new RegExp(
  unique(
    LANGUAGES.flatMap((language) => {
      const words = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
      return (["day", "week", "month"] as const).flatMap((unit) => [-1, 0, 1].map((by) => words.format(by, unit)));
    }),
  )
    .map((words) => (/^[\p{sc=Han}\p{sc=Hangul}]/u.test(words) ? words : String.raw`(?<!\p{L})${words}(?!\p{L})`))
    .join("|"),
  "iu",
);

/** What leads up to a day that is to come, as "We met on" and "We built it in" do not. */
const COMING =
  /(?:\b(?:will|shall|going to)\b|['’]ll\b)[^.;!?]*$|\b(?:is|are)(?: \w+)? (?:(?:on|at|by|until) )?(?:the )?$/i;
const PAST =
  /\b(?:was|were|had|did|been|since|from|what|every|each|always|usually)\b|(?<!\b(?:is|are|be) )\b\w{3,}ed\b/i;
/** In characters. */
const LEAD = 120;

/** `isAhead` says that the text is a task or a value, and so looks forward. With no `said`, none is resolved. */
export function findRelativeDays(text: string, said: string | null, isAhead: boolean): MeantDay[] {
  return uniqueBy(text.matchAll(RELATIVE), ([words]) => words).map(({ 0: words, index }) => {
    const lead = text.slice(Math.max(0, index - LEAD), index);
    // "Friday's figures" are most likely last Friday's.
    const isOwner = /['’]/.test(text.charAt(index + words.length));
    const looksAhead = !isOwner && (isAhead || (COMING.test(lead) && !PAST.test(lead)));
    return { words, day: null, isKept: true, ...(said && resolve(words.toLowerCase(), said, looksAhead)) };
  });
}

/**
 * Equal for two texts only if their relative dates mean the same days. Words that could not be resolved go by the day
 * on which they were said, or failing that by `occasion`.
 */
export function anchorOf(text: string, dates: readonly MeantDay[], occasion: string): string | undefined {
  const days = dates.map(({ day }) => day ?? `from ${occasion}`);
  return unique(ELSEWHERE.test(text) ? [...days, `from ${occasion}`] : days).join() || undefined;
}

/** Null where people disagree on what the words mean, or the sentence does not show which way they look. */
function resolve(words: string, said: string, looksAhead: boolean): Omit<MeantDay, "words"> | null {
  const from = (count: number, unit: string, weekday = -1): string =>
    step(said, Math.sign(count), Math.abs(count), unit, weekday).toISOString().slice(0, 10);
  const by = words.includes("next") ? 1 : words.includes("last") ? -1 : 0;
  const today = new Date(said).getUTCDay();
  const weekday = WEEKDAYS.findIndex((name) => new RegExp(String.raw`\b${name}\w*day`).test(words));
  const monday = 7 * by - ((today + 6) % 7);

  if (weekday >= 0 && words.endsWith(" week")) return { day: from(monday + ((weekday + 6) % 7), "d") };
  if (weekday >= 0 && by === 0) return looksAhead ? { day: weekday === today ? said : from(1, "d", weekday) } : null;
  if (weekday >= 0) return null;
  if (/^(?:end of (?:\w+ )?month|eom)$/.test(words)) {
    const last = new Date(Date.parse(from(by + 1, "m")) - 1).toISOString().slice(0, 10);
    return looksAhead || by !== 0 ? { day: last } : null;
  }
  if (/^(?:next|last|this) week$/.test(words)) return { day: from(monday, "d"), unit: "week" };
  if (/^(?:next|last|this) month$/.test(words)) return { day: from(by, "m"), unit: "month" };
  if (/^(?:next|last|this) year$/.test(words)) return { day: `${from(by, "y").slice(0, 4)}-01-01`, unit: "year" };
  if (/^(?:tonight|eod|this (?:morning|afternoon|evening))$/.test(words)) return { day: said };
  const isCounted = /^(?:in|within) /.test(words)
    ? looksAhead
    : /(?:to|yester)(?:day|morrow)$| (?:ago|now)$/.test(words);
  const found = isCounted && chrono.parseDate(words.replace("a fortnight", "two weeks"), new Date(`${said}T12:00:00`));
  if (!found) return null;
  const day = new Date(Date.UTC(found.getFullYear(), found.getMonth(), found.getDate())).toISOString().slice(0, 10);
  // Nobody means the very day by "in three months".
  if (words.includes("year")) return { day: `${day.slice(0, 4)}-01-01`, unit: "year" };
  return words.includes("month") ? { day: `${day.slice(0, 7)}-01`, unit: "month" } : { day };
}
