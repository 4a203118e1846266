import { groupBy, unique } from "@/lib/base/collections";
import { formatDay } from "@/lib/base/format";
import { type Rich, toRuns } from "../../markdown/rich";
import { type Flow, writeFlow } from "../write-flow";
import { describeRepeat } from "./describe-repeat";
import type { Entry, Moment } from "./entry";

type Field = readonly [label: string, value: Rich | undefined];

/** What a calendar shows of an entry beneath its title. A to-do is one task, with these beneath it. */
export function writeEntry(entry: Entry): string {
  const struck = entry.state === "cancelled";
  const toItem = (text: Rich, level: number): Flow & { kind: "item" } => ({
    kind: "item",
    level,
    text: toRuns(text).map((run) => ({ ...run, struck })),
  });
  const fields = listFields(entry).flatMap(([label, value]) =>
    value?.length ? toItem([{ text: `${label}: ` }, ...toRuns(value)], 1) : [],
  );
  if (entry.kind !== "task") return writeFlow([...(struck ? listCancelled(entry) : []), ...fields]);
  const due = entry.end ? `, due ${describeMoment(entry.end)}${entry.end.zone ? ` (${entry.end.zone})` : ""}` : "";
  const ticked = struck ? undefined : entry.state === "done";
  return writeFlow([{ ...toItem(entry.title + due, 0), ticked }, ...fields]);
}

/** These are not struck: they replace the times that an earlier invitation gave. */
function listCancelled({ end }: Entry): Flow[] {
  return ["Start", ...(end ? ["End"] : [])].map((label) => ({ kind: "item", level: 1, text: `${label}: cancelled` }));
}

function listFields(entry: Entry): Field[] {
  const { repeat, start, skipped = [], added = [], replaces, link } = entry;
  const answers = groupBy(entry.invited, ({ answer }) => answer ?? "Invited");
  const exceptions = skipped.length > 0 ? `, except on ${unique(skipped.toSorted()).map(formatDay).join(", ")}` : "";
  return [
    ...listTimes(entry),
    ["Instead of", replaces && replaces !== start?.day ? formatDay(replaces) : undefined],
    ["Repeats", repeat && describeRepeat(repeat, start) + exceptions],
    ["Also on", added.map(describeMoment).join(", ")],
    ["Status", entry.state === "tentative" ? "Tentative" : undefined],
    ["Location", entry.place],
    ["Organiser", entry.organiser],
    ...[...answers].map(([answer, people]): Field => [answer, unique(people.map(({ name }) => name)).join(", ")]),
    ["Link", link && /^https?:/i.test(link) ? [{ text: link, href: link }] : undefined],
  ];
}

/** The zone has a line of its own, so that each time is a plain value which a later version can replace. */
function listTimes({ kind, state, start, end: given, repeat }: Entry): Field[] {
  const end = kind === "event" && (given?.day !== start?.day || given?.time !== start?.time) ? given : undefined;
  const isOneDay = kind === "note" || (kind === "event" && !start?.time && !end);
  const [starts, ends] = state === "proposed" ? ["Proposed start", "Proposed end"] : ["Start", "End"];
  const zones = end?.zone && end.zone !== start?.zone ? `${start?.zone} at the start, ${end.zone} at the end` : null;
  return [
    [kind === "note" ? "Date" : starts, start && describeMoment(start)],
    // The end of the first occurrence is not that of the series.
    [repeat ? "The first ends" : ends, end && describeMoment(end)],
    ["Time", isOneDay && kind === "event" && start ? "All day" : undefined],
    ["Time zone", zones ?? start?.zone],
  ];
}

export function describeMoment({ day, time }: Moment): string {
  return time ? `${formatDay(day)} at ${time}` : formatDay(day);
}
