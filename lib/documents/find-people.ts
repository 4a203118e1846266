import { groupBy, uniqueBy } from "@/lib/base/collections";
import { isDictionaryWord } from "@/lib/base/english";
import { isLayoutWord } from "@/lib/base/note-words";
import { singular, wordsOf } from "@/lib/base/words";

/** "Ana Okoro:", "@ana:", "Ana [10:02]:" or "[10:02] Ana (Platform):" at the start of a line. */
export const LABEL =
  /^\s*(?:\[?\d[\d:]+\]?\s+)?@?([\p{L}][\p{L}\p{M}\d'’._-]*(?: [\p{L}][\p{L}\p{M}'’.-]*){0,2})(?: ?\([^()\n]{1,30}\)| \[?\d+(?::\d\d){1,2}\]?)? ?[:：](?!\/\/|:)[ \t]*/u;

const ATTENDANCE =
  /^(?:attend(?:ees|ance|ing)|present|participants|in attendance|in the room|who was there)\b[^:]{0,12}:?$/i;
const ABSENCE = /^(?:absent|apologies|regrets|away|excused)/i;
const NAME =
  /^(?:\p{Lu}[\p{L}\p{M}'’.-]*(?: (?:(?:van|von|de|da|der|bin|al) )?\p{Lu}[\p{L}\p{M}'’.-]*){0,2}|\p{L}[\p{L}\d_-]+)$/u;

export const TITLES: ReadonlySet<string> = new Set("mr mrs ms miss mx dr prof professor sir dame".split(" "));

/** "Dr Ana Okoro" is Ana Okoro. "Dr Okoro" has no other name. */
export function withoutTitle(name: string): string {
  const [first = "", ...rest] = name.split(" ");
  return rest.length > 1 && TITLES.has(wordsOf(first).join()) ? withoutTitle(rest.join(" ")) : name;
}

/** The names in a line that lists who was there; none for any other line. */
export function findAttendees(line: string, heading: string): string[] {
  const [prefix = "", label = ""] = /^([^:,]{1,30}):\s*/.exec(line) ?? [];
  if (!ATTENDANCE.test(label) && (!ATTENDANCE.test(heading) || ABSENCE.test(label))) return [];
  return line
    .slice(prefix.length)
    .replace(/\([^)]*\)|@|\.$/g, "")
    .split(/[,;]| and | & /)
    .map((name) => name.trim())
    .filter(hasNameShape);
}

function hasNameShape(name: string): boolean {
  return NAME.test(name) && !/^[A-Z\d-]+s?$/.test(name) && !wordsOf(name).every(isLayoutWord);
}

/** What a meeting program may show as a name: "Speaker 2", "Okoro, Ana (Guest)", "李明". */
export function isSpeakerName(label: string): boolean {
  const name = label.replace(/ ?\([^()]*\)/g, "");
  if (/^(?:speaker|participant|unknown(?: speaker)?)[ _]?\w{0,2}$/i.test(name)) return true;
  const isShaped = /^(?:(?:\p{Lu}[\p{L}\p{M}'’.-]*|van|von|de|da|der|la|bin|al)(?:,? |$)){1,5}$|^\p{Lo}{2,4}$/u.test(
    name,
  );
  return isShaped && !/\p{L}{3}\.$/u.test(name) && !wordsOf(name).every(isLayoutWord);
}

/** Shaped like a name, with a word that no dictionary has. Product names pass too: callers need a second sign. */
export function looksLikeName(name: string): boolean {
  const words = wordsOf(name);
  const isUnknown = (word: string): boolean => !isDictionaryWord(word) && !isDictionaryWord(singular(word));
  return hasNameShape(name) && !/_|\b\p{Lu}{3}/u.test(name) && !words.some(isLayoutWord) && words.some(isUnknown);
}

/** Attendees, and the labels that open speakers' turns. One look-alike label, such as "Postgres:", is no speaker. */
export function findPeople(attendees: readonly string[], labels: readonly string[]): string[] {
  const turns = [...groupBy(labels.filter(hasNameShape), (label) => label.toLowerCase()).values()];
  const named = turns.filter(([label]) => looksLikeName(label));
  const isConversation = named.length > 1 || attendees.length > 0;
  const speakers = turns.filter(({ 0: label, length }) => {
    if (looksLikeName(label)) return length > 1 || (isConversation && /^\p{Lu}./u.test(label));
    // Names that are also words ("Mark", "Grace") have to speak often.
    return isConversation && length >= 4 && /^\p{Lu}/u.test(label) && !wordsOf(label).some(isLayoutWord);
  });
  const people = uniqueBy([...attendees, ...speakers.map(([label]) => label)], (name) => name.toLowerCase());
  return people.filter((name) => resolvePerson(name, people) === name);
}

/** Who a name means among one source's people. A first name counts only when it fits exactly one of them. */
export function resolvePerson(name: string, people: readonly string[]): string | null {
  const key = name.replace(/^@/, "").toLowerCase();
  const [fuller, ...rivals] = people.filter((person) => person.toLowerCase().startsWith(`${key} `));
  if (fuller && rivals.length === 0) return fuller;
  return people.find((person) => person.toLowerCase() === key) ?? null;
}
