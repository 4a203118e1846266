import { isPresent } from "@/lib/base/collections";
import type { Paragraph } from "./paragraph";
import { dateStamps } from "./readers/chat/date-stamps";
import { readStamp } from "./readers/chat/stamp";
import type { Said } from "./said";

/** Gives the messages of a chat that lies inside another document the days that are stamped before their speakers' names. */
export function dateMessages(paragraphs: readonly Paragraph[], text: string): Paragraph[] {
  const stamps = paragraphs.map(({ start, speaker }, at) => {
    const before = speaker ? text.slice(paragraphs[at - 1]?.end ?? 0, start).trimEnd() : "";
    return readStamp(before.slice(before.lastIndexOf("\n") + 1).replace(/^[\s>-]+|[\\*]/g, ""));
  });
  const dated = dateStamps(stamps.filter(isPresent)).said.values();
  let said: Said | undefined;
  return paragraphs.map((paragraph, at) => {
    if (stamps[at]) said = dated.next().value;
    else if (!paragraph.speaker || paragraph.speaker !== paragraphs[at - 1]?.speaker) said = undefined;
    return said ? { ...paragraph, said } : paragraph;
  });
}
