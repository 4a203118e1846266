import { toDay } from "@/lib/sources/dates";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
const WEEKDAY = "(?:[Mm]on|[Tt]ues|[Ww]ednes|[Tt]hurs|[Ff]ri|[Ss]atur|[Ss]un)day";
const ORDINAL = "\\d\\d?(?:st|nd|rd|th)?";
const DAYS = `${ORDINAL}(?:(?: ?[-–] ?| and )${ORDINAL})?`;
const YEAR = "(?:19|20)\\d\\d";
const CLOCK = "(?:\\d\\d?(?:[:.]\\d\\d)? ?(?:[ap]m|[AP]M|[ap]\\.m\\.?)|\\d\\d?:\\d\\d|noon|midday|midnight)";
const WEEKDAYS = `${WEEKDAY}s?(?: (?:morning|afternoon|evening|night)s?)?`;

export const DATE_PATTERN = [
  `${YEAR}-\\d\\d-\\d\\d|\\d\\d?[./]\\d\\d?[./]${YEAR}`,
  `(?:${WEEKDAY},? (?:the )?)?(?:${DAYS} (?:of )?${MONTH}|${MONTH} ${DAYS}(?![\\d:]))(?:,? ${YEAR})?`,
  `(?:(?:early|mid|late|end of|start of|beginning of)[- ])?(?:${MONTH}|Q[1-4])(?: ${YEAR})?`,
  `(?:next|this) ${WEEKDAY}|tomorrow`,
].join("|");
export const DAY_PATTERN = [
  `(?:first|second|third|fourth|last) (?:${WEEKDAY}|(?:working |business )?day) of (?:the|each|every) month`,
  `\\d\\d?(?:st|nd|rd|th)(?: of (?:the|each|every) month|(?=[.,;]|$))`,
  `(?:every (?:other )?|each )?${WEEKDAYS}(?:(?:, | and | to |[-–])${WEEKDAYS})*`,
].join("|");
export const TIME_PATTERN = `(?:\\d\\d? ?[-–] ?)?${CLOCK}(?: ?[-–] ?${CLOCK})?(?: (?:UTC|GMT|BST|CES?T|[ECP][SD]?T))?`;

/** Notes speak mostly of what is ahead, so a day without a year lies at most this many months back. */
const MONTHS_BACK = 3;

/** "2024-05-01", "2024-05" or "2024-q2". A closing "~" says that the year is a guess. */
export function dateKey(words: string, said: string | null): string | null {
  const iso = /\d{4}-\d\d-\d\d/.exec(words)?.[0];
  if (iso) return iso;
  const [, first = "", mark, second = "", last = ""] = /(\d\d?)([./])(\d\d?)[./](\d{4})/.exec(words) ?? [];
  if (mark) {
    const [dayFirst, monthFirst] = [toDay(last, second, first), mark === "." ? null : toDay(last, first, second)];
    return dayFirst && monthFirst && dayFirst !== monthFirst ? words : (dayFirst ?? monthFirst);
  }
  const quarter = Number(/\bQ([1-4])/.exec(words)?.[1] ?? 0);
  const month = quarter * 3 || MONTHS.indexOf(new RegExp(MONTH).exec(words)?.[0].slice(0, 3).toLowerCase() ?? "") + 1;
  if (!month) return null;
  const day = quarter ? undefined : /\b\d\d?(?!\d)/.exec(words)?.[0];
  const written = /\b\d{4}\b/.exec(words)?.[0];
  const year = written ?? (said ? guessYear(month, said) : "0000");
  const rest = quarter
    ? `q${quarter}`
    : [month, day].flatMap((part) => (part ? `${part}`.padStart(2, "0") : [])).join("-");
  return `${year}-${rest}${written ? "" : "~"}`;
}

function guessYear(month: number, said: string): number {
  const earliest = Number(said.slice(0, 4)) * 12 + Number(said.slice(5, 7)) - MONTHS_BACK;
  return Math.ceil((earliest - month) / 12);
}

export function dayKey(words: string): string {
  const parts = words
    .toLowerCase()
    .match(/\b(?:mon|tue|wed|thu|fri|sat|sun)(?=\w*day)|first|second|third|fourth|last|other|\d+/g);
  return (parts ?? []).join("+");
}

/** "09:00", or "09:00-17:00" for a range. */
export function timeKey(words: string): string {
  const plain = words
    .toLowerCase()
    .replace(/noon|midday/, "12:00")
    .replace("midnight", "0:00");
  const times = [...plain.matchAll(/(\d\d?)(?:[:.](\d\d))? ?([ap](?=\.?m))?/g)].map(([, hour, minute = "00", half]) => {
    const hours = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
    return `${`${hours}`.padStart(2, "0")}:${minute}`;
  });
  return times.join("-");
}
