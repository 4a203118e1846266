import { capitalise } from "@/lib/base/format";
import { isSpeakerName } from "../../find-people";
import { parseMarkdown } from "../../markdown/blocks";
import { plainText, tidy } from "../../markdown/flatten";
import type { Voice } from "../draft";
import { type Attribution, findHeaderBlock, findWroteLine } from "./find-attribution";

/** Neighbouring lines of one writer. `depth` is how many replies back they lie. */
export type Passage = { readonly voice: Voice | "silent"; readonly depth: number; readonly lines: string[] };

const QUOTE_MARKS = /^(?: {0,3}> ?)*/;
const SIGNATURE = /^--$|^Sent from my \w+(?: \w+)?$|^Get Outlook for \w+/;
const SIGN_OFF =
  /^(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks|thank you|cheers|best|sincerely|yours(?: \w+)?)[,!.]?$/i;
const LOOK_AHEAD = 16;

/** A mail's body, as plain text or Markdown, divided among those who wrote it. */
export function splitThread(body: string, sender: string, isMarkdown: boolean): Passage[] {
  const lines = body.split("\n").map((line) => {
    const marks = QUOTE_MARKS.exec(line)?.[0] ?? "";
    const text = line.slice(marks.length);
    return { depth: marks.split(">").length - 1, text, words: wordsIn(text, isMarkdown) };
  });
  const voiceOf = ({ speaker, date }: Omit<Attribution, "length">): Voice => ({
    speaker: speaker || undefined,
    written: true,
    repeated: { date },
  });
  // Who holds each depth of ">", so that an answer between two quotes returns to its writer.
  const voices: (Voice | "silent")[] = [{ speaker: sender || undefined, written: true }];
  const passages: Passage[] = [];
  let silentUpTo = 0;
  let signedAt: number | null = null;
  for (const [index, { depth, text, words }] of lines.entries()) {
    if (index >= silentUpTo && words) {
      const ahead = lines.slice(index, index + LOOK_AHEAD);
      const end = ahead.findIndex((line) => line.depth !== depth);
      const level = ahead.slice(0, end === -1 ? undefined : end).map((line) => line.words);
      const headers = findHeaderBlock(level);
      const found = headers ?? findWroteLine(level);
      const quotes = (ahead.slice(found?.length).find((line) => line.words)?.depth ?? 0) > depth;
      if (found && (headers || quotes || found.date)) {
        const target = quotes && !headers ? depth + 1 : depth;
        voices.length = target;
        voices[target] = voiceOf(found);
        [silentUpTo, signedAt] = [index + found.length, null];
      } else if (SIGNATURE.test(words) || isSignOff(level)) signedAt = depth;
      else if (signedAt !== depth || /^P\.? ?S\b/i.test(words)) signedAt = null;
    }
    voices[depth] ??= voiceOf({ speaker: "", date: null });
    const voice = index < silentUpTo || signedAt === depth ? "silent" : voices[depth];
    const open = passages.at(-1);
    if (open && (!words || (open.voice === voice && open.depth === depth))) open.lines.push(text);
    else passages.push({ voice, depth, lines: [text] });
  }
  return passages;
}

function wordsIn(line: string, isMarkdown: boolean): string {
  const [block] = isMarkdown && /[\\*[<&]/.test(line) ? parseMarkdown(line.trim().slice(0, 1000)) : [];
  return block?.kind === "paragraph" ? plainText(block.inlines) : tidy(line.replace(/^\*(\w+:)\*/, "$1"));
}

/** "Best regards," above a name, and then no sentence before the message ends. */
function isSignOff([first = "", ...others]: readonly string[]): boolean {
  if (!SIGN_OFF.test(first)) return false;
  const end = others.findIndex(
    (_, index) => findHeaderBlock(others.slice(index)) ?? findWroteLine(others.slice(index)),
  );
  const rest = others.slice(0, end === -1 ? undefined : end).filter(Boolean);
  const isDetail = (line: string): boolean => line.length < 60 && !/^[-*\d]+[.)]? \p{L}|\p{Ll}{3}[.!?]$/u.test(line);
  return isSpeakerName(capitalise(rest[0] ?? "")) && rest.length <= 8 && rest.every(isDetail);
}
