import { groupBy } from "@/lib/base/collections";
import { abridge } from "@/lib/base/format";
import { attachUnsaid, type UnsaidLine } from "./attach-unsaid";
import { dateMessages } from "./date-messages";
import { findItems, findTicket } from "./find-items";
import { CHAT_STAMP, findPeople, isSpeakerName, LABEL, type Label, looksLikeName } from "./find-people";
import type { Line, TextLine } from "./lines/line";
import { listLines } from "./lines/list-lines";
import type { Block } from "./markdown/blocks";
import type { Figure, Listing, Paragraph, Person, Sentence } from "./paragraph";
import { placeInsets, withoutUnticked } from "./place-insets";
import { readAttendance } from "./read-attendance";
import { toTime } from "./readers/transcript/turn";
import { resolvePerson } from "./resolve-person";
import { splitSentences } from "./split-sentences";

export type Section = { readonly start: number; readonly rank: number; readonly text: string };
export type Outline = { readonly people: string[]; readonly sections: Section[]; readonly paragraphs: Paragraph[] };

/** `findsSpeakers` is false where the file format names them. */
type Known = { readonly text: string; readonly isDated: boolean; readonly findsSpeakers: boolean };

/** In characters. The rest of a longer block is only in the source. */
const MAX_CODE = 8000;

const textOf = ({ flat, from, to }: TextLine): string => flat.text.slice(from, to);

/** "Ana Okoro (Platform) 10:02:" is Ana's turn. */
const nameIn = (caption: string): string => caption.replace(/(?: ?\([^()]*\)| \[?\d+(?::\d\d){1,2}\]?| ?:){1,3}$/, "");

/** Gives every paragraph its headings and its sentences, and its speaker unless the file format names those. */
export function outlineDocument(blocks: readonly Block[], known: Known): Outline {
  const lines = listLines(blocks);
  const listings = known.findsSpeakers ? readAttendance(lines) : new Map<Line, Listing>();
  const listed = [...listings.values()].flatMap((listing) => listing.people);
  const people = known.findsSpeakers ? listPeople(lines, listings, known.isDated) : [];
  const findSpeaker = (label: string): string | null =>
    resolvePerson(
      listed.find(({ also }) => also.some((one) => one.toLowerCase() === label.toLowerCase()))?.name ?? label,
      people,
    );
  const sections: Section[] = [];
  const read: (Paragraph | UnsaidLine)[] = [];
  const figures = new Map<number, Figure[]>();
  let count = 0;
  let open: Section[] = [];
  // A name alone on its line holds the floor until the next; one that opens a line only keeps the list under it.
  let floor: { speaker: string; downTo: number; time?: string } | null = null;

  for (const line of lines) {
    const headings = open.map(({ text }) => text);
    if (line.kind === "heading" || line.kind === "end") {
      const speaker = line.kind === "heading" && line.maybe && findSpeaker(nameIn(line.text));
      floor = speaker ? { speaker, downTo: 0 } : null;
      if (speaker) continue;
      open = open.filter(({ rank }) => rank < line.rank);
      if (line.kind === "end") continue;
      const section = { start: line.start, rank: line.rank, text: abridge(line.text, 200) };
      open.push(section);
      sections.push(section);
    } else if (line.kind === "figure") {
      const after = Math.max(count - 1, 0);
      if (!figures.has(after)) figures.set(after, []);
      figures.get(after)?.push(toFigure(line, headings, known.text));
    } else if (line.kind === "unsaid") {
      const { kind: _kind, ...unsaidLine } = line;
      read.push({ unsaidLine, headings });
    } else if (line.kind === "row") {
      const { start, end, cells, columns, row, links, insets } = line;
      const text = wordRow(cells);
      const sentences = withListing(
        [{ start, end, text, ...(links.length > 0 && { links }), ...(insets.length > 0 && { insets }) }],
        listings.get(line),
      );
      if (!text) continue;
      read.push({ start, end, headings, depth: 0, cells, columns, row, sentences });
      count++;
    } else {
      const { flat, from, to, place, insets = [] } = line;
      const listing = listings.get(line);
      const [prefix = "", label = ""] = (!listing && findLabel(line)) || [];
      const speaker = label ? findSpeaker(label) : null;
      const standsAlone = /^(\n|$)/.test(textOf(line).slice(prefix.length));
      const time = /\d+(?::\d\d){1,2}/.exec(prefix.replace(CHAT_STAMP, ""))?.[0];
      if (speaker) floor = { speaker, time, downTo: standsAlone && place.depth === 0 ? 0 : place.depth + 1 };
      else if (floor && place.depth < floor.downTo) floor = null;
      const opening = speaker ? from + prefix.length : from;
      const split = placeInsets(splitSentences(flat, opening, to), flat, opening, insets);
      const said = withListing(split.map(withoutUnticked), listing);
      const at = floor?.time && { time: toTime(floor.time) };
      const sentences = at ? said.map((sentence) => ({ ...sentence, place: at })) : said;
      const [first, last] = [sentences[0], sentences.at(-1)];
      if (!first || !last) continue;
      const who = listing ? {} : { speaker: floor?.speaker };
      read.push({ start: first.start, end: last.end, headings, sentences, ...place, ...who });
      count++;
    }
  }
  const whole = attachUnsaid(read).map((paragraph, at) =>
    figures.has(at) ? { ...paragraph, code: figures.get(at) } : paragraph,
  );
  return { people, sections, paragraphs: findItems(dateMessages(whole, known.text)) };
}

/** A first cell under no name labels the rest: "Morning: Monday: Ana; Tuesday: Ben". */
function wordRow(cells: readonly [string, string][]): string {
  const [first = "", ...rest] = cells.map(([column, value]) =>
    column ? `${column.replace(/:$/, "")}: ${value}` : value.replace(/:$/, ""),
  );
  if (rest.length === 0) return first;
  return first + (cells[0]?.[0] ? "; " : ": ") + rest.join(cells.some(([column]) => column) ? "; " : ": ");
}

function toFigure(
  { kind: _kind, ...line }: Extract<Line, { kind: "figure" }>,
  headings: string[],
  source: string,
): Figure {
  const { start, end } = line;
  const quote = source.slice(start, Math.min(end, start + MAX_CODE)).replace(/\p{Cs}$/u, "");
  const text = quote.length < end - start ? `${line.text.slice(0, MAX_CODE).replace(/\p{Cs}$/u, "")}\n…` : line.text;
  return { ...line, end: start + quote.length, text, quote, headings };
}

/** What opens the title of a ticket, as in "docs: fix the index", is no speaker. */
function findLabel(line: TextLine): RegExpExecArray | null {
  const label = LABEL.exec(textOf(line));
  if (!label || !/^\p{Ll}/u.test(label[0]) || line.place.depth !== 1 || line.place.continued) return label;
  const links = line.flat.links.filter(({ at }) => at >= line.from && at < line.to);
  return findTicket("", links) ? null : label;
}

/** It goes on the sentence that has the names. */
function withListing(sentences: Sentence[], listing?: Listing): Sentence[] {
  const own = listing && (sentences.find(({ text }) => text.includes(listing.people[0]?.name ?? "")) ?? sentences[0]);
  return own ? sentences.map((sentence) => (sentence === own ? { ...sentence, listing } : sentence)) : sentences;
}

/** More people than this are a mailing list or a glossary, not a meeting. */
const MAX_PEOPLE = 200;
const MANY_TURNS = 30;

function listPeople(lines: readonly Line[], listings: ReadonlyMap<Line, Listing>, isDated: boolean): string[] {
  const listed: Person[] = [...listings.values()].flatMap(({ people }) => people);
  const labels: Label[] = [];
  const captions: string[] = [];
  // A time after a name shows an occasion as well as a date does.
  let isOccasion = isDated;
  for (const line of lines) {
    if (line.kind === "heading" && line.maybe) captions.push(nameIn(line.text));
    const [prefix = "", name] = (line.kind === "text" && !listings.has(line) && findLabel(line)) || [];
    if (name) labels.push({ name, isMarked: /\d:\d\d\]?\s+@/.test(prefix) });
    isOccasion ||= /\p{L} [[(]?\d+:\d\d/u.test(prefix) || CHAT_STAMP.test(prefix);
  }
  // A bold line is a speaker's name only in a text where bold lines come round again.
  const takeTurns = new Set(captions).size < captions.length * 0.6;
  // In a long run of turns, a caption is a name however it looks.
  if (takeTurns && captions.length >= MANY_TURNS) {
    const names = [...groupBy(captions, (name) => name)]
      .filter(([name, { length }]) => length > 1 || looksLikeName(name))
      .map(([name]) => name)
      .filter((name) => isSpeakerName(name) || /^\p{L}+\d+$/u.test(name));
    listed.push(...names.map((name) => ({ name, also: [] })));
  }
  if (takeTurns) labels.push(...captions.map((name) => ({ name, isMarked: false })));
  return findPeople(listed.slice(0, MAX_PEOPLE), labels, isOccasion).slice(0, MAX_PEOPLE);
}
