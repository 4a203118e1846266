import ICAL from "ical.js";
import { remember } from "@/lib/base/remember";
import { type Moment, toMoment } from "./entry";

/** Reads times for one calendar, which may define zones of its own and name the one that it is shown in. */
export type Clock = {
  /** A time as it is written, in the zone that it names. One in UTC is given in `shownIn`, where that is known. */
  readonly read: (written: string, zone?: string, shownIn?: string) => Moment;
  /** The same instant on another zone's clock, or as it is when either zone is unknown. */
  readonly convert: (moment: Moment, zone?: string) => Moment;
  readonly add: (moment: Moment, duration: ICAL.Duration) => Moment;
};

const findZoneFormat = remember((zone) => {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
  } catch {
    return null;
  }
});

export function makeClock(calendar: ICAL.Component): Clock {
  const defined = new Map(
    calendar
      .getAllSubcomponents("vtimezone")
      .filter(changesYearly)
      .map((zone) => [String(zone.getFirstPropertyValue("tzid")), new ICAL.Timezone(zone)]),
  );
  const home = calendar.getFirstPropertyValue("x-wr-timezone")?.toString();

  /** In milliseconds ahead of UTC. */
  const findOffset = (zone: string, instant: number): number | null => {
    const named = findZoneFormat(zone)?.format(instant);
    if (named) {
      const [, sign = "", hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(named) ?? [];
      return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
    }
    const rules = defined.get(zone);
    if (!rules) return null;
    const offsetAt = (clock: number): number => rules.utcOffset(ICAL.Time.fromJSDate(new Date(clock), true)) * 1000;
    return offsetAt(instant + offsetAt(instant));
  };

  const shift = (moment: Moment, by: number, zone?: string): Moment | null => {
    const clock = clockOf(moment);
    const guess = moment.time && moment.zone && zone ? findOffset(moment.zone, clock) : null;
    if (guess === null) return null;
    const instant = clock - (findOffset(moment.zone ?? "", clock - guess) ?? guess) + by;
    const offset = findOffset(zone ?? "", instant);
    return offset === null ? null : toMoment(instant + offset, zone);
  };
  const convert: Clock["convert"] = (moment, zone) => (zone !== moment.zone && shift(moment, 0, zone)) || moment;

  return {
    convert,
    read: (written, zone, shownIn = home) => {
      // Some programs write a whole day without saying so, and the parser then pads it to a time with no digits.
      const [, day = "", time] = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d))?/.exec(written) ?? [];
      if (Number.isNaN(clockOf({ day, time }))) throw new RangeError("a date that cannot be read");
      if (!time) return { day };
      return written.endsWith("Z") ? convert({ day, time, zone: "UTC" }, shownIn) : { day, time, zone };
    },
    add: (moment, { weeks, days, hours, minutes, seconds }) => {
      // Days follow the calendar and hours the stopwatch, which differ when the clocks change.
      const later = toMoment(clockOf(moment) + (weeks * 7 + days) * 86_400_000, moment.zone);
      const exact = ((hours * 60 + minutes) * 60 + seconds) * 1000;
      const end = shift(later, exact, moment.zone) ?? toMoment(clockOf(later) + exact, moment.zone);
      return moment.time ? end : { day: end.day };
    },
  };
}

const clockOf = ({ day, time = "00:00" }: Moment): number => Date.parse(`${day}T${time}:00Z`);

/** The library lists every change of a zone's clocks from its first year, which must not be millions. */
function changesYearly(zone: ICAL.Component): boolean {
  const rules = zone.getAllSubcomponents().flatMap((part) => part.getAllProperties("rrule"));
  return rules.every((rule) => /^RRULE:FREQ=YEARLY(?!.*BY(?:HOUR|MINUTE|SECOND))/.test(rule.toICALString()));
}
