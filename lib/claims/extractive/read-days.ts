import type { Paragraph } from "@/lib/documents/paragraph";
import type { Candidate } from "../candidate";
import type { Frame } from "../find-frame";
import { anchorOf, findRelativeDays } from "../relative-days";
import type { MeantDay, Wording } from "../wording";

/** `value` and `due` are the candidate's, with calendar days in place of the words for them. */
type Days = Pick<Wording, "dates" | "anchor" | "value" | "due">;

/** "Bin day is Tuesday" holds in any week. */
const RECURRING = /\b(?:days?|nights?|weekly)\b.* (?:is|are|to|on) /i;
const WEEKDAY_ALONE = /^\w{3,6}day$(?<!yesterday)/i;
/** The date beside a claim already says what these mean. */
const PRESENT = /^(?:today|this (?:week|month|year))$/i;

/** What a candidate's relative dates mean. `occasion` stands for the day on which it was said, known or not. */
export function readDays(
  candidate: Candidate,
  paragraph: Paragraph,
  frame: Frame,
  said: string | null,
  occasion: string,
): Days {
  const { kind, text, value, due } = candidate;
  // What is quoted was said on a day that is not known.
  const isOwn = !paragraph.quoted && paragraph.repeated?.date !== null;
  const all = listDays(candidate, isOwn ? said : null, frame);
  const isExact = ({ day, unit }: MeantDay): boolean => day !== null && !unit;
  const fill = (words?: string): string | undefined =>
    words && all.filter(isExact).reduce((filled, one) => filled.replace(one.words, one.day ?? ""), words);
  const dates = kind === "action" || value ? all : all.filter(({ words }) => !PRESENT.test(words));
  // A day in a value is in its key, and is the same value however it was put.
  const beside = all.filter((one) => !(isExact(one) && value?.includes(one.words)));
  return {
    dates: dates.length > 0 ? dates : undefined,
    anchor: anchorOf(text, beside, occasion),
    value: fill(value),
    due: fill(due),
  };
}

/** A reference's "tomorrow" may be any day's, and its "Friday" each week's. "Tokens expire in 30 days" gives no date. */
function listDays({ kind, text, changes }: Candidate, said: string | null, { minuted }: Frame): MeantDay[] {
  if (kind === "action") return findRelativeDays(text, said, true);
  if (kind === "attribute") return [];
  if (kind !== "event") return minuted ? findRelativeDays(text, said, false) : [];
  return findRelativeDays(text, said, true).flatMap((one) => {
    if (!WEEKDAY_ALONE.test(one.words)) return one;
    return RECURRING.test(text) ? [] : minuted || changes ? one : { ...one, day: null };
  });
}
