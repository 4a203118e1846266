import path from "node:path";

import { capitalise, formatDay } from "@/lib/base/format";
import { isLayoutWord } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import { titleOfFile } from "@/lib/documents/find-metadata";
import { resolvePerson } from "@/lib/documents/find-people";
import { type EntityType, PAGE_WEIGHT, type SourceContext, type Subject } from "./candidate";
import { findSubjectName, isCitedName, namesMeeting, withoutDate } from "./subject-names";

/** What a source is about as a whole. */
export type Frame = {
  /** The subject that its title names. */
  readonly subject: Subject | null;
  /** Whether the author wrote that title; a file's name says less. */
  readonly titled: boolean;
  /** Whether it has a title of its own, whatever that names. */
  readonly headed: boolean;
  /** Its title marks it as a proposal or a list of options. */
  readonly supposed: boolean;
  /** The source's own page, for what no subject takes. */
  readonly record: Subject;
  /** Its statements are a record of one day rather than a description. */
  readonly minuted: boolean;
};

const REPLY_PREFIXES =
  /^(?:\s*(?:(?:re|fwd?|aw|wg|sv|vs|tr|rv|antw|回复|转发)(?:\[\d+\])?\s*[:：]|\[ext(?:ernal)?\]))+\s*/i;

export function typeOfName(name: string): EntityType {
  return /^project\s/i.test(name) ? "project" : "concept";
}

export function findFrame({ name, title, date, people }: SourceContext): Frame {
  if (/\.eml$/i.test(name)) return findThreadFrame(title, date);
  const fileTitle = titleOfFile(name);
  const written = title === fileTitle ? null : findSubjectName(title);
  const isGathering = namesMeeting(title) || (people.length > 1 && /\b(review|planning)$/i.test(title));
  const subjectName = written ?? (isGathering ? null : findSubjectName(fileTitle));
  const isDecisionRecord =
    /(^|\/)(adrs?|decisions?)[/-]|^(adr|decision)\b/i.test(name) || /^(adr|decision)\b/i.test(title);
  const subject = subjectName
    ? { name: subjectName, type: isDecisionRecord ? "decision" : typeOfName(subjectName), weight: PAGE_WEIGHT }
    : null;

  const folder = path.posix.basename(path.posix.dirname(name));
  const label = capitalise(withoutDate(title) || "Notes");
  const recordName = date ? `${label}, ${formatDay(date)}` : folder === "." ? label : `${label} (${folder})`;
  return {
    subject,
    titled: written !== null,
    headed: title !== fileTitle,
    supposed: title !== fileTitle && SUPPOSING.test(title),
    record: { name: recordName, type: "record", weight: PAGE_WEIGHT },
    minuted: date !== null && (!subject || (people.length > 1 && !written)),
  };
}

/** Every message of a thread has one frame, so that a sentence is the same claim wherever it is repeated. */
function findThreadFrame(title: string, date: string | null): Frame {
  const thread = title.replace(REPLY_PREFIXES, "");
  const name = findSubjectName(thread);
  return {
    subject: name ? { name, type: typeOfName(name), weight: PAGE_WEIGHT } : null,
    titled: name !== null,
    headed: true,
    supposed: false,
    record: { name: capitalise(thread.trim() || "Mail"), type: "record", weight: PAGE_WEIGHT },
    minuted: date !== null && name === null,
  };
}

/** The subjects that the headings above a passage name, narrowest first. */
export function findHeadingSubjects(frame: Frame, headings: readonly string[], people: readonly string[]): Subject[] {
  // Under a title or a ticket that names one subject, headings are its parts and do not earn pages.
  const lastOwn = frame.subject ? -1 : headings.findIndex(isCitedName) + 1 || headings.length;
  return headings
    .flatMap((heading, depth) => {
      const name = findSubjectName(heading);
      if (!name || resolvePerson(name.split(":")[0] ?? name, people)) return [];
      return [{ name, type: typeOfName(name), weight: depth < lastOwn ? 1 : 0 }];
    })
    .reverse();
}

const SUPPOSING =
  /^(?:\w+ ){0,2}(?:proposals?|options?|alternatives?|ideas?|suggestions?|scenarios?|examples?|questions|history|quotes|what if)\b|^(?:proposed|previously|before|rejected)\b/i;

/** The subject that the headings or the title name, and whether they say that what follows is only supposed. */
export function findScope(
  frame: Frame,
  headings: readonly string[],
  people: readonly string[],
): { scope: string | null; supposed: boolean } {
  const subject = findHeadingSubjects(frame, headings, people)[0] ?? (frame.titled ? frame.subject : null);
  return { scope: subject?.name ?? null, supposed: SUPPOSING.test(headings.at(-1) ?? "") || frame.supposed };
}

/** "Heron" in "Heron weekly sync": what the meeting was about, if that turns out to have a page. */
export function findTitleMention(title: string): string | null {
  const words = withoutDate(title.replace(REPLY_PREFIXES, "")).split(/[\s:,—–]+/);
  return words.filter((word) => !wordsOf(word).every(isLayoutWord)).join(" ") || null;
}
