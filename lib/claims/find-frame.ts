import path from "node:path";
import { abridge, capitalise, formatDay } from "@/lib/base/format";
import { isLayoutWord } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import { titleOfFile } from "@/lib/documents/find-metadata";
import { findKind } from "@/lib/sources/find-kind";
import { folderOf } from "@/lib/sources/formats";
import { PAGE_WEIGHT, type SourceContext, type Subject, TITLE_WEIGHT } from "./candidate";
import { documentId } from "./entity-id";
import { findSubjectName, namesMeeting, tidyTitle } from "./subject-names";

/** What a source is about as a whole. */
export type Frame = {
  /** The subject that its title names. */
  readonly subject: Subject | null;
  /** Whether the author wrote that title; a file's name says less. */
  readonly titled: boolean;
  /** The source's own page. */
  readonly page: Subject;
  /** It is a record of one occasion, and not a reference. */
  readonly minuted: boolean;
};

const REPLY_PREFIXES =
  /^(?:\s*(?:(?:re|fwd?|aw|wg|sv|vs|tr|rv|antw|回复|转发)(?:\[\d+\])?\s*[:：]|\[[^\]]{1,30}\]))+\s*/i;

const toSubject = (name: string, weight: number): Subject => ({
  name,
  type: /^project\s/i.test(name) && !wordsOf(name).every(isLayoutWord) ? "project" : "concept",
  weight,
});

export function findFrame(source: SourceContext): Frame {
  if (/\.(?:eml|msg|ics|ical)$/i.test(source.name)) return findThreadFrame(source.title);
  const titled = source.title !== titleOfFile(source.name);
  const frame = findKind(source) === "record" ? findRecordFrame(source, titled) : findReferenceFrame(source);
  const isDecision =
    /(^|\/)(adrs?|decisions?)[/-]|^(adr|decision)\b/i.test(source.name) || /^adr\b/i.test(source.title);
  const subject = frame.subject && isDecision ? { ...frame.subject, type: "decision" as const } : frame.subject;
  return { ...frame, subject, titled: titled && subject !== null };
}

/** The messages of a thread have one frame, as do the versions of an invitation, so that what they repeat is one claim. */
function findThreadFrame(title: string): Frame {
  const thread = abridge(title.replace(REPLY_PREFIXES, ""), 160);
  const name = findSubjectName(thread);
  return {
    subject: name ? toSubject(name, TITLE_WEIGHT) : null,
    titled: name !== null,
    page: { name: capitalise(thread || "Mail"), type: "record", weight: PAGE_WEIGHT },
    minuted: true,
  };
}

function findRecordFrame({ name, title, date, people }: SourceContext, titled: boolean): Omit<Frame, "titled"> {
  const about = findSubjectName(title);
  const folder = path.posix.basename(folderOf(name));
  const label = abridge(tidyTitle(title), 160) || (/^\p{L}[\p{L} ]+$/u.test(folder) ? capitalise(folder) : "Notes");
  const dated = date && (label.endsWith(formatDay(date).replace(/^1 /, "")) ? label : `${label}, ${formatDay(date)}`);
  const pageName = dated || (folder === "." ? label : `${label} (${folder})`);
  // A gathering's title is as often the name of those who gather, so it earns no page by itself.
  const weight = people.length > 0 || namesMeeting(title) ? 0 : titled ? PAGE_WEIGHT : TITLE_WEIGHT;
  return {
    subject: about ? toSubject(about, weight) : null,
    page: { name: pageName, type: "record", weight: PAGE_WEIGHT },
    minuted: true,
  };
}

/** A reference goes by its title. Where that says nothing, as "README" and "Overview" do, its folder is named too. */
function findReferenceFrame({ name: file, title }: SourceContext): Omit<Frame, "titled"> {
  const folder = folderOf(file);
  const own = abridge(tidyTitle(title) || title, 160);
  const isVague = wordsOf(own).every(isLayoutWord);
  const place = folder === "." ? "" : capitalise(path.posix.basename(folder).replace(/[_-]/g, " "));
  const name = !isVague || !place ? own : /^(?:readme|index)$/i.test(own) ? place : `${place}: ${own}`;
  return {
    subject: isVague && !place ? null : toSubject(name, PAGE_WEIGHT),
    page: { id: documentId(file), name, type: "document", weight: PAGE_WEIGHT, folder },
    minuted: false,
  };
}
