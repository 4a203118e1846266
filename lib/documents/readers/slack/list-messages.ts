import { groupBy } from "@/lib/base/collections";
import { formatDay } from "@/lib/base/format";
import type { Message } from "../chat/write-messages";
import type { Names, SlackMessage } from "./message";
import { readMessage } from "./read-message";
import { mrkdwnReader } from "./read-mrkdwn";

/** `deleted` and `housekeeping` count what was left out. */
export type Conversation = { readonly messages: Message[]; readonly deleted: number; readonly housekeeping: number };

const HOUSEKEEPING =
  /^(?:channel|group|bot|app_conversation|sh_room|tabbed_canvas)_(?!message)|^(?:un)?pinned_item$|^(?:reminder_add|message_replied|huddle_thread|joiner_notification\w*)$/;

export const momentOf = (ts: string): string => new Date(Number(ts) * 1000).toISOString();

const targetOf = (entry: SlackMessage): string =>
  entry.deleted_ts ?? entry.original_ts ?? (entry.message ?? entry.original ?? entry.previous_message ?? entry).ts;

/**
 * A channel's messages as they stand after edits and deletions, each thread's replies after its first. `day` is the
 * day that Slack filed them under, by the workspace's clock. Without one, each goes by its own day in UTC.
 */
export function listMessages(entries: readonly SlackMessage[], listed: Names, day?: string): Conversation {
  const inOrder = entries.toSorted((a, b) => Number(a.ts) - Number(b.ts));
  const standing = new Map<string, SlackMessage>();
  const deleted = new Set<string>();
  for (const entry of inOrder) {
    const { subtype = "", ts } = entry;
    const target = targetOf(entry);
    if (subtype === "message_deleted" || subtype === "tombstone") deleted.add(target);
    else if (subtype === "message_changed") {
      const { text, blocks, attachments } = entry.message ?? entry;
      standing.set(target, { ...(standing.get(target) ?? entry), ts: target, text, blocks, attachments, edited: {} });
    } else if (!entry.hidden && !HOUSEKEEPING.test(subtype)) standing.set(ts, entry);
  }
  const names = new Map([...listProfiles(entries), ...listed]);
  const reading = { names, readMrkdwn: mrkdwnReader(names) };
  const messages = [...standing.values()]
    .filter(({ ts }) => !deleted.has(ts))
    .sort((a, b) => Number(a.ts) - Number(b.ts))
    .map((entry, nth) => {
      const moment = momentOf(entry.ts);
      const said = { day: day ? undefined : moment.slice(0, 10), nth };
      const caption = describe(entry, standing.has(entry.thread_ts ?? ""), day);
      return {
        ...readMessage(entry, reading),
        caption,
        time: moment.slice(11, 19),
        said,
        thread: entry.thread_ts ?? entry.ts,
      };
    })
    .filter(({ blocks, notices = [] }) => blocks.length + notices.length > 0);
  return {
    messages: [...groupBy(messages, ({ thread }) => thread).values()].flat(),
    deleted: deleted.size,
    housekeeping: entries.filter(({ subtype = "" }) => HOUSEKEEPING.test(subtype)).length,
  };
}

function listProfiles(entries: readonly SlackMessage[]): [id: string, name: string][] {
  return entries.flatMap(({ user, user_profile: profile }) => {
    const name = profile?.real_name || profile?.display_name || profile?.name;
    return user && name ? [[user, name]] : [];
  });
}

function describe({ ts, thread_ts = ts, edited }: SlackMessage, hasParent: boolean, day?: string): string {
  const moment = momentOf(ts);
  const date = moment.startsWith(day ?? "-") ? "" : `${formatDay(moment.slice(0, 10))}, `;
  const reply = hasParent ? "in reply" : `in reply to a message of ${formatDay(momentOf(thread_ts).slice(0, 10))}`;
  return [`${date}${moment.slice(11, 16)} UTC`, thread_ts !== ts && reply, edited && "edited"]
    .filter(Boolean)
    .join(" · ");
}
