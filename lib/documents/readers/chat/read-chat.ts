import path from "node:path";
import { isPresent, unique } from "@/lib/base/collections";
import { formatDay } from "@/lib/base/format";
import { findDateInName } from "@/lib/sources/dates";
import type { Finding } from "@/lib/sources/findings";
import { findFormat, folderOf, stemOf } from "@/lib/sources/formats";
import { titleOfFile } from "../../find-metadata";
import { isSpeakerName, looksLikeName } from "../../find-people";
import type { Draft } from "../draft";
import type { Flow } from "../write-flow";
import { type Dating, dateStamps } from "./date-stamps";
import { markupReader } from "./read-markup";
import { type Body, readNotices } from "./read-notices";
import { readStamp, type Stamp, withoutDirection } from "./stamp";
import { type Message, writeMessages } from "./write-messages";

type Entry = Stamp & Body & { readonly sender?: string };

const MAX_PREAMBLE_LINES = 10;
/** A colon inside quotation marks is the program's, as in a group's new name. A nickname may have both marks. */
const SENDER = /^([^:"“”„«\n]{1,60}(?:["“„«][^:"“”„«»\n]{1,30}["“”»][^:"“”„«\n]{0,30})?):(?:[ \u00a0]|$|(?=\n))/;
const PHONE = /^\+\d[\d ()\u00a0\u2011-]{5,}$/;

const readMarkup = markupReader({
  pattern: String.raw`https?:\/\/[^\s<>]*[^\s<>.,;:!?)*_~]`,
  read: (href) => ({ text: href, href }),
});

/**
 * A chat whose messages are stamped with their day and time, as WhatsApp exports and copies them. Null for any other
 * text. `writePreamble` makes Markdown of the few lines that may come before the first message.
 */
export function readChat(name: string, text: string, writePreamble: (text: string) => string): Draft | null {
  const lines = text.split("\n");
  const start = lines.slice(0, MAX_PREAMBLE_LINES).findIndex((line) => isMarked(readStamp(line)));
  const entries = start < 0 ? [] : listEntries(lines.slice(start));
  if (!isChat(name, entries)) return null;
  const dating = dateStamps(entries, unique(entries.map(({ file }) => findDateInName(file ?? "")).filter(isPresent)));
  const preamble = writePreamble(lines.slice(0, start).join("\n")).trim();
  const date = dating.doubt?.written ?? dating.said.find(({ day }) => day)?.day;
  const dated: Finding[] = date ? [{ field: "date", value: date, origin: "text" }] : [];
  const messages = entries.map((entry, at) => toMessage(entry, dating.said[at] ?? {}));
  return {
    parts: [{ markdown: preamble }, ...writeMessages(messages)],
    ...(preamble ? { stamped: dated } : { declared: [findTitle(name, entries), ...dated] }),
    warnings: explainDoubt(dating),
  };
}

function isMarked(stamp: Stamp | null): stamp is Stamp {
  return stamp !== null && stamp.mark !== "none";
}

function listEntries(lines: readonly string[]): Entry[] {
  const found: { stamp: Stamp; lines: string[] }[] = [];
  // A message may hold others that were copied into it, which are stamped in another way.
  const shapeOf = ({ mark, date }: Stamp): string => mark + date.replace(/\d/g, "");
  for (const line of lines) {
    const stamp = readStamp(line);
    if (stamp && shapeOf(stamp) === shapeOf(found[0]?.stamp ?? stamp)) found.push({ stamp, lines: [stamp.rest] });
    else found.at(-1)?.lines.push(line);
  }
  const labels = new Set(found.map(({ stamp }) => SENDER.exec(stamp.rest)?.[1]));
  return found.map(({ stamp, lines }) => {
    const whole = lines.join("\n");
    const [label, written] = SENDER.exec(whole) ?? [];
    if (!label || isDeed(written ?? "", labels)) return { ...stamp, text: "", notices: [withoutDirection(whole)] };
    // A tilde says that the name is not in the phone's contacts.
    const sender = withoutDirection(written ?? "")
      .replace(/^\s*[~@]\s*/, "")
      .replace(/\s+/g, " ")
      .trim();
    return { ...stamp, sender, ...readNotices(whole.slice(label.length), stamp.mark === "brackets") };
  });
}

/** "Ana changed the description to", where Ana is a sender, is the program's line and nobody's name. */
function isDeed(label: string, senders: ReadonlySet<string | undefined>): boolean {
  const at = label.search(/(?: \p{Ll}+){4}/u);
  return at > 0 && senders.has(label.slice(0, at));
}

/** A log's lines are stamped too, but go on with a level or a program's name. */
function isChat(name: string, entries: readonly Entry[]): boolean {
  const sent = entries.filter(({ sender }) => sender);
  const [first] = sent;
  if (!first) return false;
  if (/whatsapp|(?:^|\/)_chat\b/i.test(name) || entries.some(({ rest }) => rest.includes(": \u200e"))) return true;
  if (sent.length < entries.length / 2) return false;
  const senders = unique(sent.map(({ sender = "" }) => sender));
  if (senders.some((one) => /\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b|\[\d+\]/.test(one))) return false;
  const isLikeLog = /^\d{4}-/.test(first.date) || /\.log$/i.test(name);
  if (!isLikeLog && first.mark === "dash" && first.time.length === 5) return true;
  const isSomebody = (one: string): boolean =>
    PHONE.test(one) || (isSpeakerName(one) && (!isLikeLog || looksLikeName(one)));
  return senders.some(isSomebody) || sent.some(({ rest }) => rest.startsWith("@"));
}

function toMessage({ sender, date, time, text, notices, file }: Entry, said: Message["said"]): Message {
  const isPicture = file !== undefined && findFormat(file) === "picture";
  const picture: Flow[] = isPicture ? [{ kind: "paragraph", text: [{ text: "", picture: file }] }] : [];
  return {
    sender,
    caption: `${said.day ? formatDay(said.day) : date}, ${time.slice(0, 5)}`,
    time,
    said,
    blocks: [...picture, ...readMarkup(text)],
    notices: file && !isPicture ? [...notices, `Attached: ${file}`] : notices,
  };
}

/** iOS calls every chat "_chat". Its name is that of its folder, and of whoever gives the notice that opens it. */
function findTitle(name: string, [first]: readonly Entry[]): Finding {
  if (!/^_chat\b/.test(stemOf(name))) return { field: "title", value: titleOfFile(name), origin: "name" };
  const folder = path.posix.basename(folderOf(name));
  const group = first?.sender && !first.text && !first.file ? ` with ${first.sender}` : "";
  return { field: "title", value: /whatsapp/i.test(folder) ? folder : `WhatsApp chat${group}`, origin: "text" };
}

function explainDoubt({ said, doubt }: Dating): string[] {
  if (!doubt)
    return said.some(({ day }) => !day) ? ["Some messages have no whole date, so they take the source's."] : [];
  const days = doubt.days.map(formatDay).join(" or ");
  return [
    `No date in this chat shows whether the day or the month comes first. Set the source's date to ${days}, whichever ${doubt.written} means, and each message gets its own day.`,
  ];
}
