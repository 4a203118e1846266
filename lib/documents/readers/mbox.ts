import { inGroupsOf } from "@/lib/base/collections";
import { abridge, countOf } from "@/lib/base/format";
import type { Enclosure, RenderInput } from "../rendered";
import type { Replacements } from "../replacements";
import { nameEnclosures } from "./archive/name-enclosures";
import { bufferOf } from "./decode-text";
import { type Draft, Refused } from "./draft";
import { LIMITS } from "./limits";
import { explainDiscardedFolder, findDiscarded, REASONS } from "./mail/find-discarded";
import { parseMail } from "./mail/parse-mail";

const HEADER = String.raw`[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*`;
const MAIL_HEADER = String.raw`(?:[Ff]rom|Date|Subject|To|Received|Return-[Pp]ath|Message-I[Dd]|MIME-Version|Content-Type|X-[\w-]+):`;
const SEPARATORS = [
  String.raw`From [^\n]{0,300}\b\w{3} \w{3} [ \d]?\d \d\d:\d\d[^\n]{5,30}\n`,
  // Not every program escapes a sentence that begins with "From", so any other form needs a mail's headers after it.
  String.raw`From(?: [^\s]*|[^\n:]{1,300}\d:\d\d[^\n]{0,30}|)[ \t]*\r?\n(?=(?:${HEADER}){0,20}?${MAIL_HEADER})`,
  // MMDF puts a line of four ^A on either side of a message, and may keep the "From" line too.
  String.raw`(?:\x01{4}\r?\n){1,2}(?:From [^\n]*\n)?`,
];
const SEPARATOR = new RegExp(String.raw`(?<=^(?:\xef\xbb\xbf)?|\n)(?:${SEPARATORS.join("|")})`);

export async function read(input: RenderInput): Promise<Draft> {
  const reason = explainDiscardedFolder(input.name);
  if (reason) throw new Refused(reason, "skipped");
  return { parts: [], enclosures: await list(input) };
}

export async function list({ bytes, maxFileBytes }: RenderInput): Promise<Enclosure[]> {
  const [before = "", ...pieces] = decode(bytes).split(SEPARATOR);
  const messages = pieces.filter((piece) => piece.trim());
  if (before.replace("\xef\xbb\xbf", "").trim()) {
    throw new Refused(
      "The file is not a mailbox: it does not begin with a “From” line. Check its extension and encoding.",
    );
  }
  if (messages.length > LIMITS.messages) {
    const limit = countOf(LIMITS.messages, "message");
    throw new Refused(`The mailbox holds more than ${limit}, which is the limit. Split it and add the parts.`);
  }
  const enclosures: Enclosure[] = [];
  for (const message of messages) {
    const { day, subject, headers } = await parseMail(Buffer.from(message.split(/\r?\n\r?\n/, 1).join(""), "latin1"));
    const discarded = findDiscarded(headers);
    // A source's name is shown to everyone in its space.
    const title = discarded ? `${discarded} message` : abridge(subject.replace(/[\\/:*?"<>|]/g, " "), 80);
    const name = `${day ?? "undated"} ${title || "no subject"}.eml`;
    const reason = discarded ? REASONS[discarded] : headers.has("x-imap") && "It is the mail server's own record.";
    // The empty line before a separator is the mailbox's: without it, a message is the same wherever it stands.
    const own = message.replace(/(?<=\n)>(>*From )/g, "$1").trimEnd();
    const content = new Uint8Array(Buffer.from(`${own}\n`, "latin1"));
    const refusal = reason ? { refusal: { refusal: "skipped" as const, reason } } : {};
    enclosures.push({ name, bytes: content.length > maxFileBytes ? null : content, ...refusal });
  }
  return nameEnclosures(enclosures);
}

/** Latin-1 keeps every byte, and each message declares its own encoding. Old Macs ended lines with a return alone. */
function decode(bytes: Uint8Array): string {
  const text = bufferOf(bytes).toString("latin1");
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

export async function replace({ bytes }: RenderInput, replacements: Replacements): Promise<Uint8Array> {
  const [before = "", ...pieces] = decode(bytes).split(new RegExp(`(${SEPARATOR.source})`));
  let position = 0;
  const messages = inGroupsOf(2, pieces).map(([separator, message]) => {
    const content = message?.trim() ? replacements.get(position++) : undefined;
    if (content === undefined) return `${separator}${message}`;
    const escaped =
      content &&
      bufferOf(content)
        .toString("latin1")
        .replace(/(?<=\n)(?=>*From )/g, ">");
    return escaped ? `${separator}${escaped.trimEnd()}\n\n` : "";
  });
  return Buffer.from(before + messages.join(""), "latin1");
}
