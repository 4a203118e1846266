import type { FieldsData, TransitionSystemTime } from "@kenjiuno/msgreader/lib/MsgReader.js";
import { DAY_MS, type Moment, toMoment } from "../calendar/entry";

/** The flag of the rule that was in force when the appointment was made. */
const EFFECTIVE = 0x2;

/** An appointment's time, which is kept in UTC, on the clock of the zone that it was made in. */
export function toLocalTime(time: string, fields: FieldsData, isAllDay: boolean): Moment {
  const instant = Date.parse(time);
  const definition = fields.apptTZDefStartDisplay ?? fields.apptTZDefRecur;
  const rule =
    definition?.rules.find(({ flags }) => flags & EFFECTIVE) ?? definition?.rules.at(-1) ?? fields.timeZoneStruct;
  // Whole days begin at some zone's midnight, so the nearest is taken.
  if (!rule) return isAllDay ? toMoment(instant + DAY_MS / 2) : toMoment(instant, "UTC");
  const [standard, daylight] = [rule.standardBias, rule.daylightBias].map(
    (bias) => instant - (rule.bias + bias) * 60_000,
  ) as [number, number];
  const year = new Date(standard).getUTCFullYear();
  const [begins, ends] = [clockAt(rule.daylightDate, year), clockAt(rule.standardDate, year)];
  const [hasBegun, hasEnded] = [standard >= begins, daylight >= ends];
  const isSummer = rule.daylightDate.month > 0 && (begins < ends ? hasBegun && !hasEnded : hasBegun || !hasEnded);
  const clock = isSummer ? daylight : standard;
  return isAllDay ? toMoment(clock + DAY_MS / 2) : toMoment(clock, definition?.keyName || fields.timeZoneDesc);
}

/** `day` says which of the month's such weekdays it is, and 5 is the last. */
function clockAt({ month, dayOfWeek, day, hour, minute }: TransitionSystemTime, year: number): number {
  const first = 1 + ((dayOfWeek - new Date(Date.UTC(year, month - 1)).getUTCDay() + 7) % 7);
  const date = first + (day - 1) * 7;
  const length = new Date(Date.UTC(year, month, 0)).getUTCDate();
  return Date.UTC(year, month - 1, date > length ? date - 7 : date, hour, minute);
}
