import { capitalise } from "@/lib/base/format";
import { FUNCTION_WORDS, isLayoutWord, MEETING_WORDS } from "@/lib/base/note-words";
import { remember } from "@/lib/base/remember";
import { singular, wordsOf } from "@/lib/base/words";

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const DATE = new RegExp(
  `(?:[([](?=[\\w ,./-]{8,20}[)\\]]))?\\b(?:\\d{4}[-./ ]\\d\\d?[-./ ]\\d\\d?|\\d\\d?[-./]\\d\\d?[-./]\\d{4}|(?:${DAY} ${MONTH}|${MONTH} ${DAY}),? \\d{4})\\b[)\\]]?`,
  "gi",
);
/** "#12", "repo#12" or "org/repo#12". */
const TICKET = /(?<!\S)\(?[\w./-]*#\d+\)?(?!\S)/g;
const SEPARATOR = /\s*(?::\s|\s[—–|-]\s|—)\s*/;
const REPORT_SUFFIX =
  /(?:,?\s+(?:and|&|an?))?\s+(?:updates?|status|notes|discussion|recap|progress|overview|follow-?up)$/i;
const REPORT_PREFIX = /^(?:updates? on|discuss(?:ing|ion (?:of|on|about|around))?)\s+/i;
/** A meeting that was called about one thing: "Search design review", "Meeting on pricing". */
const SINGLE_ISSUE = /^(.+?) design (?:meeting|review|session)$|\b(?:meeting|call|session) (?:on|about) (.+)$/i;
/** Says what kind of thing follows its colon. */
const PREFIX = /^(?:\p{Lu}{2,4}(?: \d+)?|Re|Fwd?|Initiative)$/u;
/** "Open bugs in billing" and "Pending invoices" head a queue of things; they are not one thing. */
const QUEUE =
  /^(?:\S+\s+){0,4}?(?:items|issues|tickets|bugs|proposals|questions|topics|requests|prs)\b|^(?:pending|proposed|active|open|upcoming|scheduled|nominated|outstanding|other|recent|review)\b.*\p{L}s\b|^\p{Lu}{2,}s (?:waiting|pending|ready|to)\b/iu;

export function withoutDate(text: string): string {
  return text
    .replace(DATE, "")
    .replace(/^[\s,:—–|-]+|[\s,:—–|-]+$/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function namesMeeting(text: string): boolean {
  return (
    wordsOf(text).some((word) => MEETING_WORDS.has(singular(word))) || /\b(call|stand-up|check-in|1:1)\b/i.test(text)
  );
}

/** A ticket's title or a quoted one is a name, whatever words it happens to use. */
export function isCitedName(heading: string): boolean {
  return (
    /^["“].+["”]$/.test(heading.replace(TICKET, "").trim()) || (heading.search(TICKET) >= 0 && !namesMeeting(heading))
  );
}

/** The subject that a heading or title names, or null when it only says where in the notes one is. */
export const findSubjectName: (heading: string) => string | null = remember(readSubjectName);

function readSubjectName(heading: string): string | null {
  const bare = withoutDate(
    heading
      .normalize("NFC")
      .replace(TICKET, "")
      .replace(/https?:\/\/\S+|\*\*|\p{Emoji_Presentation}/gu, "")
      .replace(/^(?:[\d.-]+ ?\||\d*[a-z][.)]|\d+ \.) /, ""),
  );

  const quoted = /^["“](.+)["”]$/.exec(bare)?.[1];
  const isCited = isCitedName(heading);
  if (!isCited && heading.endsWith(":") && wordsOf(heading).length > 3) return null;
  const parts = (quoted ?? bare)
    .trim()
    .replace(/^(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+|0\d+|\[[^\]]{1,20}\])\s+/, "")
    .replace(/^(?:tracking|umbrella) (?:issue|ticket|bug)(?: for|:)\s+(?:the\s+)?/i, "")
    .replace(/\s+\[?\d\d?(?::\d\d){1,2}\]?$|\s+\([^()`]*\)$/, "")
    .split(SEPARATOR)
    .map((part) => SINGLE_ISSUE.exec(part)?.slice(1).find(Boolean) ?? part)
    .filter((part) => !wordsOf(part).every(isLayoutWord) && (isCited || !namesMeeting(part)));
  const name = parts
    .filter((part, position) => position === parts.length - 1 || !PREFIX.test(part))
    .join(": ")
    .replace(REPORT_PREFIX, "")
    .replace(REPORT_SUFFIX, "")
    .replace(/[\s.,:;]+$/, "");
  if (!name || name.length > 140 || wordsOf(name).every(isLayoutWord)) return null;
  return isCited || !isSignpost(name) ? capitalise(name) : null;
}

function isSignpost(name: string): boolean {
  const words = wordsOf(name).filter((word) => !FUNCTION_WORDS.has(singular(word)));
  const isMostlyLayout = words.filter(isLayoutWord).length > words.length / 2;
  const isSentence =
    /[?!？]$|^(?:what|why|how|when|should|can|do|does|is|are|we|i|this|there|but|and|some|during|after|before)\s/i.test(
      name,
    );
  return isMostlyLayout || isSentence || QUEUE.test(name);
}
