import { isBlank } from "../../markdown/rich";
import type { Message } from "../chat/write-messages";
import type { Flow } from "../write-flow";
import type { Attachment, SlackMessage } from "./message";
import { type Reading, readBlocks } from "./read-blocks";

/** Who sent a message and what it shows, whether it came from an export or from Slack's API. */
export function readMessage(
  message: SlackMessage,
  reading: Reading,
): Pick<Message, "sender" | "isBot" | "blocks" | "notices"> {
  const {
    user,
    username,
    bot_id,
    bot_profile,
    subtype,
    text = "",
    blocks = [],
    attachments = [],
    file,
    files = [],
  } = message;
  const isBot = subtype === "bot_message" || user === "USLACKBOT" || (Boolean(bot_id) && !message.user_profile);
  const person = user && reading.names.get(user);
  // Where there are blocks, the text is only what a notification shows.
  const shown = readBlocks(blocks, reading).filter(hasWords);
  const own = attachments.filter((attachment) => !isPreview(attachment));
  return {
    sender: (isBot && (username || bot_profile?.name)) || person || username || user || (isBot ? "An app" : undefined),
    isBot,
    blocks: [
      ...(shown.length > 0 ? shown : reading.readMrkdwn(text)),
      ...own.flatMap((attachment) => readAttachment(attachment, reading)),
    ].filter(hasWords),
    notices: [
      ...[...files, ...(file ? [file] : [])].map(({ name, title, mode }) =>
        mode === "tombstone"
          ? "A shared file was deleted."
          : `Shared a file: ${name ?? title ?? "its name is not in the export"}`,
      ),
      ...attachments.filter(({ is_share }) => is_share).map(() => "Forwarded another message."),
    ],
  };
}

const hasWords = (block: Flow): boolean => !("text" in block && isBlank(block.text));

/** The words of a linked page or of another message, which may be from a private channel, are not its sender's. */
const isPreview = ({ from_url, original_url, is_share, is_msg_unfurl }: Attachment): boolean =>
  Boolean(from_url || original_url || is_share || is_msg_unfurl);

function readAttachment(attachment: Attachment, reading: Reading): Flow[] {
  const { pretext, title, title_link, text, fallback, fields = [], blocks = [] } = attachment;
  const lines = [
    pretext,
    title && title_link ? `<${title_link}|${title}>` : title,
    text,
    ...fields.map((field) => [field.title, field.value].filter(Boolean).join(": ")),
  ].filter(Boolean);
  const shown = [...reading.readMrkdwn(lines.join("\n")), ...readBlocks(blocks, reading)].filter(hasWords);
  return shown.length > 0 ? shown : reading.readMrkdwn(fallback ?? "");
}
