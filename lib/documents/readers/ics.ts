import type ICAL from "ical.js";
import { groupBy, isPresent } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { type Entry, findVacated } from "./calendar/entry";
import { parseCalendars } from "./calendar/parse-calendars";
import { KINDS, readEntry, textOf } from "./calendar/read-entry";
import { makeClock } from "./calendar/read-time";
import { type Described, writeCalendar } from "./calendar/write-calendar";
import { writeDescription } from "./calendar/write-description";
import { type Draft, fromMetadata, type ReaderInput, Refused } from "./draft";

type Item = { readonly component: ICAL.Component; readonly uid: string; readonly entry: Entry | null };

export function read(input: ReaderInput): Draft {
  const { calendars, skipped } = parseCalendars(input);
  const items = keepLatest(calendars.flatMap(listItems));
  if (items.length === 0) throw new Refused("The calendar is empty: it holds no events or to-dos.", "skipped");
  const series = groupBy(items, ({ uid }) => uid);
  const masters = new Map(items.flatMap((item) => (item.entry?.replaces ? [] : [[item.uid, item] as const])));
  const open = items.filter((item) => !isPrivate(item) && !isPrivate(masters.get(item.uid)));
  const entries = open.flatMap(({ component, uid, entry }): Described[] => {
    if (!entry) return [];
    const moved = entry.repeat ? (series.get(uid) ?? []).flatMap((other) => findVacated(other.entry) ?? []) : [];
    const master = masters.get(uid)?.entry;
    const state = master?.state === "cancelled" ? master.state : entry.state;
    const title = component.hasProperty("summary") ? entry.title : (master?.title ?? entry.title);
    const body = { text: textOf(component, "description"), html: readHtml(component) };
    return [
      {
        entry: { ...entry, title, state, skipped: [...(entry.skipped ?? []), ...moved] },
        changed: /^\d{4}-\d\d-\d\d/.exec(stampOf(component))?.[0],
        description: writeDescription(body, state === "cancelled", input.keepPicture),
      },
    ];
  });
  const attached = open.flatMap(({ component }) => component.getAllProperties("attach"));
  const leftOut: [count: number, thing: string, fate: string, many?: string][] = [
    [items.length - open.length, "private entry", "left out", "private entries"],
    [open.length - entries.length, "entry with a damaged date", "left out", "entries with damaged dates"],
    [skipped, "damaged line", "left out"],
    [attached.length, "attachment", "not read"],
  ];
  const unread = leftOut.flatMap(([count, thing, fate, many]) =>
    count > 0 ? `${countOf(count, thing, many)} ${count === 1 ? "was" : "were"} ${fate}.` : [],
  );
  if (open.length === 0) throw new Refused(unread[0] ?? "", "skipped");
  if (entries.length === 0) return { parts: [], unread };
  const name =
    calendars.map((calendar) => textOf(calendar, "x-wr-calname") || textOf(calendar, "name")).find(Boolean) ?? "";
  const only = series.size === 1 ? entries[0]?.entry : undefined;
  return {
    parts: writeCalendar(name, entries),
    // Its labels are no speakers.
    isLog: true,
    declared: fromMetadata([
      ["title", only?.title ?? name],
      ["author", only?.organiser],
      [
        "date",
        entries
          .map(({ changed }) => changed)
          .filter(isPresent)
          .sort()
          .at(-1),
      ],
    ]),
    unread,
  };
}

function listItems(calendar: ICAL.Component, position: number): Item[] {
  const clock = makeClock(calendar);
  const method = textOf(calendar, "method").toUpperCase();
  const components = calendar.getAllSubcomponents().filter(({ name }) => Object.hasOwn(KINDS, name));
  return components.map((component, at) => {
    const uid = textOf(component, "uid") || `${position} ${at}`;
    try {
      return { component, uid, entry: readEntry(component, clock, method) };
    } catch {
      return { component, uid, entry: null };
    }
  });
}

/** A file may hold several versions of one entry. */
function keepLatest(items: readonly Item[]): Item[] {
  const versionOf = ({ component }: Item): string =>
    textOf(component, "sequence").padStart(10, "0") + stampOf(component);
  const versions = groupBy(items, ({ component, uid }) => `${uid} ${textOf(component, "recurrence-id")}`);
  return [...versions.values()].flatMap((all) => {
    const latest = all.reduce((best, item) => (versionOf(item) > versionOf(best) ? item : best));
    // Some programs give one id to different events.
    return all.filter((item) => versionOf(item) === versionOf(latest));
  });
}

/** In an export, the stamp is only the time of the export. */
const stampOf = (component: ICAL.Component): string =>
  textOf(component, "last-modified") || textOf(component, "dtstamp");

const isPrivate = (item?: Item): boolean =>
  /^(?:private|confidential)$/i.test(item ? textOf(item.component, "class").trim() : "");

/** The parser does not know Outlook's property, so it leaves its escapes. */
function readHtml(component: ICAL.Component): string {
  return textOf(component, "x-alt-desc").replace(/\\([\\;,nN])/g, (_, mark: string) => (/n/i.test(mark) ? "\n" : mark));
}
