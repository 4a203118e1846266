import type { Finding } from "@/lib/sources/findings";
import { findFrontMatter } from "../markdown/blocks";
import { tidy } from "../markdown/flatten";
import { readStamp } from "../readers/chat/stamp";
import { labelsOwnDate, namesOtherDay } from "./date-labels";
import { readDate } from "./read-date";

const HEAD_LINES = 15;
const MAX_TITLE = 80;
/** A letter's addresses may come before its date. */
const LETTERHEAD_LINES = 25;
const STRUCK = /(?<!\\)~~.+?~~/g;
/** A weekday, or the "den" or "le" that many languages put before a date. */
const LEAD_IN = /(?:(?<!\p{L})(?:\p{L}+day,?|den|d\.|le|el|a|il|dne|dnia) ){0,2}$/u;
/** What may stand before a date on a line of its own: nothing, or a place and a comma. */
const PLACE = /^(?:(?:\p{Lu}[\p{L}.'’-]*)(?: [\p{L}.'’-]+){0,3}, ?)?$/u;
/** "We met on …", "Notes from the call of …", "From Ana Okoro, …", "Export of #general for …", "general, …". */
const OCCASION =
  /\b(?:met|held|dated|writing|written|export|issued?|approved|adopted|revised|edited|copied|minutes|notes|messages|transcript)\b|^(?:news|from)\b|^(?:[\p{L}-]+ ?){1,4}[,–—(-] ?(?:\p{L}+,? )?$/iu;
/** Another occasion than this text's own. */
const ELSEWHEN = /\b(?:will|next|last(?! edited| revised)|previous|until|since|due|deadline|be held)\b/i;
/** "April 2025" or "Summer issue, July 2024", but not "Plan for July 2024". */
const MONTH_LINE = /^(?:[^.!?:]{1,60}(?:,| [–—|·-]) )?(\p{L}{3,9} (?:19|20)\d\d)$/u;
const AUTHOR_LINE =
  /^(?:(?:authors?|autor|auteur|note[- ]?taker|scribe|(?:written|prepared|notes|minutes|created) by) ?[:：]|(?:written|prepared) by |by:)\s*(.+)/i;
const BYLINE = /^[Bb]y (\p{Lu}[\p{L}.'’-]+(?: \p{Lu}[\p{L}.'’-]*){1,3})$/u;

/** `labelled` is stated outright; `bare` is a dateline or an opening sentence; `monthly` is the first of a month that stands as a dateline. */
type Opening = { readonly labelled: Finding[]; readonly bare: Finding[]; readonly monthly: Finding[] };

type Line = { readonly words: string; readonly isRow: boolean; readonly isListed: boolean };

/** What a text's first lines say of it. */
export function readOpening(text: string): Opening {
  const bodyStart = findFrontMatter(text)?.end ?? 0;
  const head = withoutStruck(text.slice(bodyStart, bodyStart + 3000))
    .split("\n")
    // The rows of a table with more than a label and a value are records, and their dates are not the document's.
    .filter((line) => !/^\|(?: ?:?-+:? ?\|)+$|^\|(?:[^|]*\|){3}/.test(line))
    .map(toLine)
    .filter(({ words }) => words)
    .slice(0, LETTERHEAD_LINES);
  const lines = head.slice(0, HEAD_LINES);
  const firstSentence = head.findIndex(({ words }) => /(?: \p{Ll}+){2}.*[.!?](?: |$)/u.test(words));
  const letterhead = head.slice(0, firstSentence === -1 ? undefined : firstSentence);
  const labelled = (letterhead.length > lines.length ? letterhead : lines).flatMap(({ words }, index): Finding[] => {
    const author = (AUTHOR_LINE.exec(words) ?? BYLINE.exec(words))?.[1]?.replace(/ ?<[^<>]*>?|^@/g, "");
    return author ? [{ field: "author", value: author, origin: "text" }] : findLabelled(words, head[index + 1]?.words);
  });
  // A short opening line that is no sentence, such as "Tuesday, 5 March 2024".
  const bare = lines.slice(0, 5).flatMap(({ words, isRow }, index) => {
    const isDateline = !isRow && words.length < 60 && !/[.!?]$|\D:/.test(words) && !isUnderOtherLabel(head, index);
    return isDateline ? findUnlabelled(words, "text", index < 3 ? 0.4 : 0.7) : [];
  });
  const opening = lines.slice(0, 3).flatMap(({ words, isRow }, index) => {
    return isRow || isUnderOtherLabel(head, index) ? [] : findOwnDate(words);
  });
  const stamped = lines.slice(0, 3).flatMap(({ words }) => {
    const stamp = readStamp(words);
    return findDate(stamp?.rest.includes(": ") ? stamp.date : "", "text");
  });
  const dates = [...bare, ...opening, ...stamped.slice(0, 1), ...findDateline(letterhead)];
  const monthly = lines.slice(0, 3).flatMap(({ words }) => findDate(`1 ${MONTH_LINE.exec(words)?.[1] ?? ""}`, "text"));
  return { labelled, bare: [...dates, ...findDatedTitle(lines[0]?.words ?? "", dates)], monthly };
}

export function withoutStruck(markdown: string): string {
  return markdown.replace(STRUCK, "");
}

function toLine(line: string): Line {
  const bare = line
    .replace(/(?<=^[^|]+) \\?\| /, " · ")
    .replace(/!\[[^[\]]*\]\([^()]*\)|\]\([^()]*\)|\\/g, "")
    .replace(/[*_#>|[\]]|^\s*- /g, " ");
  return { words: tidy(bare), isRow: line.startsWith("|"), isListed: /^\s*(?:[-*+#]+|\d+\.) /.test(line) };
}

/** The date after a label that makes it the text's own. A line may hold several fields, or only the label. */
function findLabelled(line: string, next = ""): Finding[] {
  if (labelsOwnDate(line)) return findUnlabelled(next, "text");
  const labels = [...line.matchAll(/(?<=^|[·;\d] )[^·;:：\d]{1,40}(?=[:：])/g)];
  const own = labels.find(([label]) => labelsOwnDate(label));
  if (own) return findUnlabelled(line.slice(own.index + own[0].length + 1), "text");
  // With no colon the date must follow at once, or "Updated the plan for 1 May 2024" would count.
  const before = wordsBeforeDate(line) ?? "";
  return labelsOwnDate(before) || labelsOwnDate(before.replace(LEAD_IN, "")) ? findDate(line, "text") : [];
}

/** "Oslo, 12 March 2025", or a date alone, above a text's first sentence. Several are a list of other days. */
function findDateline(letterhead: readonly Line[]): Finding[] {
  const found = letterhead.flatMap(({ words, isRow, isListed }, index) => {
    const { written } = (!isRow && !isListed && !isUnderOtherLabel(letterhead, index) && readDate(words)) || {};
    if (!written) return [];
    const [before = "", after = ""] = words.split(written);
    const isAlone = PLACE.test(before.replace(LEAD_IN, "")) && /^ ?\p{L}?\.?$/u.test(after);
    return isAlone ? findUnlabelled(words, "text") : [];
  });
  return found.length === 1 ? found : [];
}

/** A form may put "Date of birth" on one line and the date on the next. */
function isUnderOtherLabel(lines: readonly Line[], index: number): boolean {
  const above = lines[index - 1]?.words ?? "";
  return above.length < 40 && !/\d/.test(above) && namesOtherDay(above) && (index > 1 || above.endsWith(":"));
}

function wordsBeforeDate(text: string): string | undefined {
  const written = readDate(text)?.written;
  return written && text.slice(0, Math.max(0, text.indexOf(written)));
}

/** A date with no label of its own, unless the words before it make it a birth, a deadline or the like. */
export function findUnlabelled(text: string, origin: Finding["origin"], share = 0): Finding[] {
  return namesOtherDay(wordsBeforeDate(text) ?? "") ? [] : findDate(text, origin, share);
}

/** A text with no heading may still open with its name and its day, as in "Partners' meeting, 20 August 2024". */
function findDatedTitle(line: string, dates: readonly Finding[]): Finding[] {
  const { day, written = "" } = readDate(line) ?? {};
  const isNamed = /\p{L}{3}/u.test(line.replace(written, "").replace(/\p{L}+day/u, ""));
  const isTitle = isNamed && line.length <= MAX_TITLE && !/[.!?]$|\D:/.test(line) && day === dates[0]?.value;
  return day && isTitle ? [{ field: "title", value: line, origin: "text" }] : [];
}

/** The date in a line's first sentence, when nothing comes before it or the words before it speak of this text. */
function findOwnDate(line: string): Finding[] {
  const [first = "", second = ""] = line.split(/(?<=[\p{L})]{3}|\d{4})[.!?] /u);
  const isSecond = /^(?:Adopted|Approved|Issued|Revised) /.test(second) || (!readDate(first) && readDate(second, 1));
  const sentence = isSecond ? second : first;
  const written = readDate(sentence)?.written;
  if (!written) return [];
  const [before = "", after = ""] = sentence.split(written);
  const standsAlone = /^(?:\p{L}+,? )?$/u.test(before) && /^(?:,|$)/.test(after) && sentence !== line;
  const endsTitle = line.endsWith(written) && /, (?:\p{L}+ )?$/u.test(before);
  return standsAlone || ((endsTitle || OCCASION.test(before)) && !ELSEWHEN.test(before))
    ? findUnlabelled(before + written, "text")
    : [];
}

export function findDate(text: string, origin: Finding["origin"], share = 0): Finding[] {
  const reading = readDate(text, share);
  return reading ? [{ field: "date", value: reading.day ?? reading.written, origin }] : [];
}
