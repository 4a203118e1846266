import { countOf, formatDay } from "@/lib/base/format";
import { Day } from "@/lib/sources/dates";
import { NOT_SUPPORTED } from "@/lib/sources/formats";
import { parseListing } from "@/lib/sources/slack/listings";
import { readDayPath, readListingPath } from "@/lib/sources/slack/paths";
import type { RenderInput } from "../rendered";
import { writeMessages } from "./chat/write-messages";
import { decodeText } from "./decode-text";
import { type Draft, fromMetadata, Refused } from "./draft";
import { listMessages, momentOf } from "./slack/list-messages";
import { SlackMessage } from "./slack/message";

const BOOKKEEPING =
  /(?:^|\/)(?:integration_logs|canvas(?:es)?|file_conversations|huddle_transcripts|lists|content_flags)\.json$/;

/** One day of one channel in Slack's export. */
export function read(input: RenderInput): Draft {
  const place = readDayPath(input.name);
  const all = parseEntries(input);
  const entries = all.flatMap((entry) => SlackMessage.safeParse(entry).data ?? []);
  const [first] = entries;
  if (!first || !entries.some(({ type, user, bot_id }) => type || user || bot_id)) throw explainOther(input, all);

  const day = Day.safeParse(place?.day).data;
  const { messages, deleted, housekeeping } = listMessages(entries, new Map(Object.entries(input.names ?? {})), day);
  const warnings = [
    ...leftOut(deleted, "deleted message"),
    ...leftOut(housekeeping, "notice", ", such as that somebody joined,"),
  ];
  if (messages.length === 0) throw new Refused(["It has no messages.", ...warnings].join(" "), "skipped");
  const date = day ?? momentOf(first.ts).slice(0, 10);
  const strange = all.length - entries.length;
  const ids = new Set(entries.map(({ user }) => user));
  const unnamed = messages.some(({ sender }) => sender && ids.has(sender));
  return {
    parts: writeMessages(messages),
    declared: fromMetadata([
      ["title", `${place?.channel ? `#${place.channel}` : "Slack"}, ${formatDay(date)}`],
      ["date", date],
    ]),
    unread: strange > 0 ? [`${countOf(strange, "entry", "entries")} could not be read as a message.`] : [],
    warnings: [
      ...warnings,
      ...(unnamed
        ? ["Some people are shown by their ids. Add the whole export, with users.json, for their names."]
        : []),
    ],
  };
}

function leftOut(count: number, thing: string, example = ""): string[] {
  return count > 0 ? [`${countOf(count, thing)}${example} ${count === 1 ? "was" : "were"} left out.`] : [];
}

/** Slack's API wraps the same list in an object. */
function parseEntries(input: RenderInput): unknown[] {
  const text = decodeText(input);
  try {
    const json = JSON.parse(text);
    return [json, json?.messages].find(Array.isArray) ?? [json];
  } catch (error) {
    if (readDayPath(input.name)) throw error;
    return [text];
  }
}

function explainOther({ name, bytes }: RenderInput, entries: readonly unknown[]): Refused {
  if (BOOKKEEPING.test(name) || (readListingPath(name) && parseListing(bytes)))
    return new Refused(
      "It is one of the files in which a Slack export keeps its books, and has no messages.",
      "skipped",
    );
  if (entries.length === 0) return new Refused("The file is an empty list.", "skipped");
  const advice = "Save it as .csv if it is a table, or else as .txt, and add it again.";
  return new Refused(`.json files other than Slack's exports are ${NOT_SUPPORTED}. ${advice}`, "skipped");
}
