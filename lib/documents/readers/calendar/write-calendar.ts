import { groupBy } from "@/lib/base/collections";
import { formatDay } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { writeHeading } from "../../markdown/write";
import type { Part, Voice } from "../draft";
import type { Entry } from "./entry";
import { writeEntry } from "./write-entry";

/** `changed` is the day on which its calendar last changed it. */
export type Described = { readonly entry: Entry; readonly changed?: string; readonly description: readonly Part[] };

/** Each entry under its title, in order of time. */
export function writeCalendar(name: string, entries: readonly Described[]): Part[] {
  const namesakes = groupBy(entries, ({ entry }) => entry.title);
  const timeOf = ({ entry: { kind, start } }: Described): string =>
    kind === "task" ? "~" : `${start?.day ?? ""} ${start?.time ?? ""}`;
  const sorted = entries.toSorted((a, b) => Number(timeOf(a) > timeOf(b)) - Number(timeOf(a) < timeOf(b)));
  const firstTask = sorted.find(({ entry }) => entry.kind === "task");
  const parts = sorted.flatMap((described): Part[] => {
    const { entry, changed, description } = described;
    const twins = namesakes.get(entry.title) ?? [];
    const day = twins.length > 1 && !entry.repeat ? (entry.replaces ?? entry.start?.day) : undefined;
    const own = day ? `${entry.title}, ${formatDay(day)}` : entry.title;
    const title = [{ text: own, struck: entry.state === "cancelled" }];
    const eventId = `${entry.id || `${entry.title} ${timeOf(described)}`} ${entry.replaces ?? ""}`;
    const items = entry.kind === "task" ? {} : { items: [{ title: own, eventId: hashId(eventId) }] };
    const voice = { written: true, said: changed ? { day: changed } : undefined, ...items };
    const heading = entry.kind !== "task" ? writeHeading(2, title) : described === firstTask ? "## To do" : "";
    return [
      { markdown: heading },
      ...(entry.state === "answered" ? writeAnswer(entry, voice) : [{ markdown: writeEntry(entry), voice }]),
      ...description.map((part): Part => ({ ...part, voice: part.voice === "silent" ? "silent" : voice })),
    ];
  });
  return [{ markdown: writeHeading(1, name || "Calendar"), voice: "silent" }, ...parts];
}

/** A reply repeats the invitation's time and place, which may since have changed. */
function writeAnswer({ invited, ...repeated }: Entry, voice: Voice): Part[] {
  return [
    { markdown: writeEntry({ kind: "event", title: repeated.title, invited }), voice },
    { markdown: writeEntry({ ...repeated, invited: [] }), voice: "silent" },
  ];
}
