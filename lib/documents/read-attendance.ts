import { isDictionaryWord } from "@/lib/base/english";
import { isLayoutWord, MEETING_WORDS } from "@/lib/base/note-words";
import { singular, wordSet, wordsOf } from "@/lib/base/words";
import { hasNameShape, withoutTitle } from "./find-people";
import type { Line, TextLine } from "./lines/line";
import type { Listing, Person } from "./paragraph";

const PRESENT =
  /^(?:[\p{L}-]+ ){0,4}?(?:attend(?:ees?|ance|ing|ed|ants)|present|participants?|roll call|in the room)\b[^.!?]{0,25}$|^here$/iu;
const ABSENT = /^(?:[\p{L}-]+ ){0,4}?(?:absent|absences?|apologies|regrets|excused|not present)\b[^.!?]{0,25}$/iu;
/** Those who have an office at a meeting are at it. */
const OFFICE = /^(?:chair(?:ed by|person|ing)?|facilitator|moderator|scribe|(?:note|minute)s?[- ]?taker)$/i;
const ROLES = wordSet(`chair chairperson chairman chairwoman vice president treasurer secretary director officer
  manager clerk trustee board committee staff guest observer visitor lead executive fellow assistant none nil nobody
  yes everyone ceo cto coordinator community council`);
const MAX_HEADING_WORDS = 6;

/** Whether some words open a list of who was there, of who was not, or neither. */
function findPresence(label: string): boolean | undefined {
  const words = label.replace(/^[\d.]+ | ?\([^()]*\)|:$/g, "").trim();
  if (wordsOf(words).length > MAX_HEADING_WORDS) return undefined;
  return ABSENT.test(words) ? false : PRESENT.test(words) ? true : undefined;
}

/** The lines of a text that say who was or was not at a meeting: under such a heading, after such a label, or beneath one. */
export function readAttendance(lines: readonly Line[]): Map<Line, Listing> {
  const listings = new Map<Line, Listing>();
  let section: { present: boolean; rank: number } | undefined;
  let lead: { present: boolean; depth: number } | undefined;
  for (const line of lines) {
    if (line.kind === "heading" || line.kind === "end") {
      const present = line.kind === "heading" ? findPresence(line.text) : undefined;
      const isWithin = line.kind === "heading" && section && line.rank > section.rank && isRole(line.text);
      section = present === undefined ? (isWithin ? section : undefined) : { present, rank: line.rank };
      lead = undefined;
    } else if (line.kind === "row") {
      const name = line.cells.find(([column]) => /name|member|attendee/i.test(column)) ?? line.cells[0];
      const isAway = line.cells.some(([, value]) => /^(?:no|absent|apologies|regrets)$/i.test(value));
      const people = section && name ? listNames(name[1], true) : [];
      if (section && people.length > 0) listings.set(line, { people, present: section.present && !isAway });
    } else if (line.kind === "text") {
      if (lead && line.place.depth <= lead.depth) lead = undefined;
      const { label, names } = splitLabel(line);
      const own = findPresence(label);
      const present = own ?? lead?.present ?? section?.present ?? (OFFICE.test(label) || undefined);
      if (own !== undefined && !names.trim()) lead = { present: own, depth: line.place.depth };
      const people = present === undefined ? [] : listNames(names, line.place.depth > 0 && !label);
      if (present !== undefined && people.length > 0)
        listings.set(line, { people, present: present && line.place.closed !== false });
    }
  }
  // A policy on absences lists nobody.
  return [...listings.values()].some(({ present }) => present) ? listings : new Map();
}

/** The label may open any sentence of the line: "13 May. Present: Ana, Bo." */
function splitLabel({ flat, from, to }: TextLine): { label: string; names: string } {
  const text = flat.text.slice(from, Math.min(to, from + 2000));
  const labelled = [...text.matchAll(/(?:^|(?<=\. ))([^:.,\n]{1,45}):(?!\/\/)/g)];
  const found = labelled.find(([, label = ""]) => findPresence(label) !== undefined) ?? labelled[0];
  if (!found) return { label: findPresence(text) === undefined ? "" : text, names: findPresence(text) ? "" : text };
  const [names = ""] = text.slice(found.index + found[0].length).split(/(?<=\p{Ll}{2}|\))(?<!Mrs|Prof|Cllr)\. /u);
  return { label: found[1] ?? "", names };
}

/** `isOneEntry` says that a comma is likelier to lead to a role or an employer than to a second name. */
function listNames(text: string, isOneEntry: boolean): Person[] {
  const bare = text.replace(/\((?!@[\w-]+\))[^()]*\)|\[[^[\]]*\]|<[^<>]*>|\p{Extended_Pictographic}/gu, "");
  const entries = bare.split(/[,;]/.test(bare) ? /[,;]|\s(?:and|&)\s/ : /\n|\s(?:and|&)\s/).map(readEntry);
  const [first, second] = entries;
  const isDescribed = isOneEntry && entries.length === 2 && bare.includes(",") && first?.name.includes(" ");
  return (isDescribed && second?.also.length === 0 ? [first] : entries).flatMap((entry) => entry ?? []);
}

function readEntry(entry: string): Person | undefined {
  const handles = [...entry.matchAll(/(?<!\w)@([\w-]+)/g)].map(([, handle = ""]) => handle);
  const [written = ""] = entry
    .replace(/\(?(?<!\w)@[\w-]+\)?/g, "")
    .replace(/\s+/g, " ")
    .split(/ [–—|/-] /);
  const name = withoutTitle(written.replace(/^[\s*]+|[\s.*]+$/g, "")) || handles[0] || "";
  const isCommonWord = /^\p{Ll}+$/u.test(name) && handles.length === 0 && isDictionaryWord(name);
  if (!hasNameShape(name) || isRole(name) || isCommonWord) return undefined;
  return { name, also: handles.filter((handle) => handle !== name) };
}

function isRole(words: string): boolean {
  const all = wordsOf(words);
  const isOffice = (word = ""): boolean => ROLES.has(word) || ROLES.has(singular(word));
  return (
    all.every((word) => isOffice(word) || isLayoutWord(word)) ||
    isOffice(all.at(-1)) ||
    all.some((word) => MEETING_WORDS.has(word))
  );
}
