import type { AppointmentRecur, FieldsData, RecurrencePattern } from "@kenjiuno/msgreader/lib/MsgReader.js";
import { WEEKDAYS } from "../calendar/describe-repeat";
import { type Entry, findVacated, lastDayOf, type Moment, type Repeat, toMoment } from "../calendar/entry";
import type { Mail } from "../mail/mail";
import { toHeaderLine } from "../mail/person-of";
import { dayOf } from "./parse-msg";
import { findProperty } from "./read-fields";
import { toLocalTime } from "./to-local-time";

/** By their tags or long ids in MS-OXPROPS. */
const IDS = {
  isAllDay: "00008215",
  stateFlags: "00008217",
  isPrivate: "00008506",
  sensitivity: "00360003",
  taskStart: "00008104",
  taskDue: "00008105",
  isTaskComplete: "0000811c",
};
const CANCELLED = 0x4;
const PRIVATE = 2;
const FREQUENCIES: Record<number, string> = { 8202: "DAILY", 8203: "WEEKLY", 8204: "MONTHLY", 8205: "YEARLY" };
const ENDS = { onDay: 0x2021, afterCount: 0x2022 };
const [MONTH_END, LAST_WEEK] = [4, 5];

export function isPrivate(fields: FieldsData): boolean {
  return findProperty(fields, IDS.isPrivate) === true || Number(findProperty(fields, IDS.sensitivity)) >= PRIVATE;
}

/** What an appointment, a meeting request or a task is about, then the occurrences of it that were changed. */
export function listEntries(fields: FieldsData, { subject, sender, to, cc }: Mail): Entry[] {
  const { messageClass = "", apptRecur: series } = fields;
  const title = subject || "No title";
  if (/^IPM\.Task(?:\.|$)/i.test(messageClass)) {
    const [start, end] = [IDS.taskStart, IDS.taskDue].map((id) => dayOf(findProperty(fields, id)?.toString()));
    const state = findProperty(fields, IDS.isTaskComplete) ? "done" : undefined;
    return [
      {
        kind: "task",
        title,
        state,
        invited: [],
        ...(start && { start: { day: start } }),
        ...(end && { end: { day: end } }),
      },
    ];
  }
  // An answer to an invitation repeats its time, which may since have changed.
  if (!dayOf(fields.apptStartWhole) || /\.Resp\./i.test(messageClass)) return [];
  const isAllDay = findProperty(fields, IDS.isAllDay) === true;
  const span = (start: Moment, end?: Moment): Pick<Entry, "start" | "end"> =>
    isAllDay ? { start: { day: start.day }, end: end && lastDayOf({ day: start.day }, end) } : { start, end };
  const start = toLocalTime(fields.apptStartWhole ?? "", fields, isAllDay);
  const isCancelled =
    /\.Canceled/i.test(messageClass) || (Number(findProperty(fields, IDS.stateFlags)) & CANCELLED) !== 0;
  const entry: Entry = {
    kind: "event",
    id: fields.globalAppointmentID,
    title,
    state: isCancelled ? "cancelled" : undefined,
    ...span(start, dayOf(fields.apptEndWhole) ? toLocalTime(fields.apptEndWhole ?? "", fields, isAllDay) : undefined),
    place: toHeaderLine(fields.apptLocation ?? ""),
    // An appointment with nobody else has its owner, or "Unknown", as its sender.
    organiser: to.length > 0 ? sender : undefined,
    invited: [...to, ...cc].filter((name) => name !== sender).map((name) => ({ name })),
  };
  if (!series) return [entry];
  const changed = series.exceptionInfo.map((one) => ({
    ...entry,
    title: toHeaderLine(one.subject ?? title),
    place: toHeaderLine(one.location ?? entry.place ?? ""),
    ...span(momentAt(one.startDateTime, start.zone), momentAt(one.endDateTime, start.zone)),
    replaces: momentAt(one.originalStartTime).day,
  }));
  // Outlook lists every changed occurrence as deleted, also one that keeps its day.
  const kept = new Set(changed.filter((one) => !findVacated(one)).map(({ replaces }) => replaces));
  const deleted = series.recurrencePattern.deletedInstanceDates.map((minutes) => momentAt(minutes).day);
  const skipped = deleted.filter((day) => !kept.has(day));
  return [{ ...entry, repeat: readRepeat(series), skipped }, ...changed];
}

/** A series counts its local times in minutes from 1601. */
const momentAt = (minutes: number, zone?: string): Moment => toMoment(Date.UTC(1601, 0) + minutes * 60_000, zone);

function readRepeat({ recurrencePattern: pattern }: AppointmentRecur): Repeat {
  const { recurFrequency, period, endType, patternTypeWeek } = pattern;
  // "Every weekday" is kept as a daily series with the pattern of a week.
  const frequency = patternTypeWeek ? "WEEKLY" : (FREQUENCIES[recurFrequency] ?? "DAILY");
  return {
    frequency,
    interval: period / ({ DAILY: 24 * 60, YEARLY: 12 }[frequency] ?? 1),
    count: endType === ENDS.afterCount ? pattern.occurrenceCount : undefined,
    until: endType === ENDS.onDay ? momentAt(pattern.endDate).day : undefined,
    parts: {
      ...readDays(pattern),
      BYMONTH: frequency === "YEARLY" ? [momentAt(pattern.startDate).day.slice(5, 7)] : undefined,
    },
  };
}

function readDays({
  patternType,
  patternTypeWeek,
  patternTypeMonth,
  patternTypeMonthNth: nth,
}: RecurrencePattern): Repeat["parts"] {
  const bits = (patternTypeWeek ?? nth)?.dayOfWeekBits ?? 0;
  return {
    BYDAY: WEEKDAYS.filter((_, at) => bits & (1 << at)),
    BYSETPOS: nth && [nth.n === LAST_WEEK ? -1 : nth.n],
    BYMONTHDAY: patternTypeMonth && [patternType === MONTH_END ? -1 : patternTypeMonth.day],
  };
}
