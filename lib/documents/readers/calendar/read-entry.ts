import ICAL from "ical.js";
import { tidy } from "../../markdown/flatten";
import { personOf } from "../mail/person-of";
import { type Entry, lastDayOf, type Moment, type Repeat } from "./entry";
import type { Clock } from "./read-time";

export const KINDS: Record<string, Entry["kind"]> = { vevent: "event", vtodo: "task", vjournal: "note" };
const ANSWERS: Record<string, Entry["invited"][number]["answer"]> = {
  ACCEPTED: "Accepted",
  DECLINED: "Declined",
  TENTATIVE: "Tentative",
};
/** Outlook puts these before the title in a reply or a cancellation. */
const STATE_IN_TITLE = /^(?:Cancell?ed|Accepted|Declined|Tentative(?:ly Accepted)?): /i;

/** A property's value as it is written, which the library would refuse if it were not of the usual type. */
export function textOf(component: ICAL.Component, name: string): string {
  return String(component.getFirstProperty(name)?.jCal[3] ?? "");
}

/** `method` is what the calendar asks of its reader, such as "CANCEL". Throws where a date cannot be read. */
export function readEntry(component: ICAL.Component, clock: Clock, method: string): Entry {
  const listMoments = (name: string): Moment[] =>
    component.getAllProperties(name).flatMap((property) =>
      // A period is a start and an end.
      property.jCal
        .slice(3)
        .filter((value) => /\d/.test(String(value)))
        .map((value) => clock.read(String([value].flat()[0]), parameterOf(property, "tzid"))),
    );
  const kind = KINDS[component.name] ?? "event";
  const [start] = listMoments("dtstart");
  const duration = textOf(component, "duration");
  const [given] = listMoments(kind === "task" ? "due" : "dtend");
  const end = given ?? (start && duration ? clock.add(start, ICAL.Duration.fromString(duration)) : undefined);
  const inOwnZone = (moment: Moment): Moment => clock.convert(moment, start?.zone);
  const organiser = component.getFirstProperty("organizer");
  return {
    kind,
    id: textOf(component, "uid"),
    title:
      tidy(textOf(component, "summary")).replace(/REPLY|CANCEL/.test(method) ? STATE_IN_TITLE : "", "") || "No title",
    state: readState(component, method),
    start,
    end: kind === "event" && start && end && !start.time ? lastDayOf(start, end) : end,
    place: textOf(component, "location")
      .trim()
      .replace(/\s*\n\s*/g, ", "),
    organiser: organiser ? nameOf(organiser) : undefined,
    invited: component
      .getAllProperties("attendee")
      .filter((guest) => !/^(?:room|resource)$/i.test(parameterOf(guest, "cutype") ?? ""))
      .map((guest) => ({ name: nameOf(guest), answer: ANSWERS[parameterOf(guest, "partstat")?.toUpperCase() ?? ""] })),
    repeat: readRepeat(component, (until) => clock.read(until, undefined, start?.zone).day),
    skipped: listMoments("exdate").map((moment) => inOwnZone(moment).day),
    added: listMoments("rdate").map(inOwnZone),
    replaces: listMoments("recurrence-id").map(inOwnZone)[0]?.day,
    link: textOf(component, "url"),
  };
}

function parameterOf(property: ICAL.Property, name: string): string | undefined {
  return property.getParameter(name)?.toString();
}

function nameOf(person: ICAL.Property): string {
  return personOf(`${parameterOf(person, "cn") ?? ""} <${String(person.jCal[3]).replace(/^mailto:/i, "")}>`);
}

function readState(component: ICAL.Component, method: string): Entry["state"] {
  const status = textOf(component, "status").toUpperCase();
  if (method === "REPLY" && component.name === "vevent") return "answered";
  if (status === "CANCELLED" || method === "CANCEL") return "cancelled";
  if (method === "COUNTER" || method === "DECLINECOUNTER") return "proposed";
  const isComplete = component.hasProperty("completed") || textOf(component, "percent-complete") === "100";
  if (status === "COMPLETED" || (!status && isComplete)) return "done";
  return status === "TENTATIVE" ? "tentative" : undefined;
}

function readRepeat(component: ICAL.Component, dayOf: (until: string) => string): Repeat | undefined {
  const { freq, interval = 1, count, until, ...parts } = component.getFirstProperty("rrule")?.jCal[3] ?? {};
  if (!freq) return undefined;
  return {
    frequency: freq,
    interval,
    count,
    until: until && dayOf(until),
    parts: Object.fromEntries(Object.entries(parts).map(([name, values]) => [name.toUpperCase(), [values].flat()])),
  } as Repeat;
}
