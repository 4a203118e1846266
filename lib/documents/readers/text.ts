import { MIN_DATA_ROWS } from "../count-data-rows";
import { looksLikeName } from "../find-people";
import { writeLine } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { readChat } from "./chat/read-chat";
import { decodeText } from "./decode-text";
import type { Draft } from "./draft";
import { findTurns } from "./transcript/find-turns";
import { writeTurns } from "./transcript/write-turns";
import { writePlainText } from "./write-plain-text";

export function read(input: RenderInput): Draft {
  const text = decodeText(input);
  const chat = readChat(input.name, text, writePlainText);
  if (chat) return chat;
  const transcript = findTurns(text);
  const lines = text.split("\n").filter((line) => line.trim());
  // A program's name before a colon is no speaker. A long chat that was saved as a log is still a chat.
  const isChat = transcript?.turns.some(({ speaker = "" }) => looksLikeName(speaker));
  if (/\.log$/i.test(input.name) && lines.length >= MIN_DATA_ROWS && !isChat)
    return { parts: [{ markdown: lines.map(writeLine).join("\n\n") }], isLog: true };
  const { preamble, turns } = transcript ?? { preamble: text, turns: [] };
  return { parts: [{ markdown: writePlainText(preamble) }, ...writeTurns(turns)] };
}
