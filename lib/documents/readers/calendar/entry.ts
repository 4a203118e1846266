/** A day, or a time of day as a clock in `zone` shows it. A time with no zone is the same on every clock. */
export type Moment = { readonly day: string; readonly time?: string; readonly zone?: string };

/** How an entry repeats, in the terms of RFC 5545. */
export type Repeat = {
  readonly frequency: string;
  readonly interval: number;
  readonly count?: number;
  readonly until?: string;
  /** Such as `{ BYDAY: ["-1FR"] }`. */
  readonly parts: Readonly<Record<string, readonly (string | number)[] | undefined>>;
};

/** An event, a to-do or a journal's note, from a calendar file or from Outlook. */
export type Entry = {
  readonly kind: "event" | "task" | "note";
  /** The same in each of its versions. */
  readonly id?: string;
  readonly title: string;
  /** `answered` is a guest's reply to an invitation. */
  readonly state?: "cancelled" | "done" | "tentative" | "proposed" | "answered";
  readonly start?: Moment;
  /** An event of whole days ends on its last day. For a to-do, this is when it is due. */
  readonly end?: Moment;
  readonly place?: string;
  readonly organiser?: string;
  /** Being invited is not being there, so each is listed by their answer. */
  readonly invited: readonly { readonly name: string; readonly answer?: "Accepted" | "Declined" | "Tentative" }[];
  readonly repeat?: Repeat;
  /** Days on which it does not take place after all, and times at which it does besides. */
  readonly skipped?: readonly string[];
  readonly added?: readonly Moment[];
  /** The day of the occurrence that it replaces. */
  readonly replaces?: string;
  readonly link?: string;
};

export const DAY_MS = 24 * 3600 * 1000;

/** Takes a clock's reading as if it were in UTC. */
export function toMoment(clock: number, zone?: string): Moment {
  const written = new Date(clock).toISOString();
  return { day: written.slice(0, 10), time: written.slice(11, 16), zone };
}

/** Files end an event of whole days at the start of the day after it. */
export function lastDayOf(start: Moment, end: Moment): Moment {
  return end.day > start.day ? { day: toMoment(Date.parse(end.day) - DAY_MS).day } : start;
}

/** The day on which a series no longer takes place, because this occurrence of it was moved or cancelled. */
export function findVacated(entry: Entry | null): string | undefined {
  return entry && (entry.state === "cancelled" || entry.start?.day !== entry.replaces) ? entry.replaces : undefined;
}
