import { unique } from "@/lib/base/collections";
import { abridge } from "@/lib/base/format";
import { findAttendees, findPeople, isSpeakerName, LABEL, resolvePerson } from "./find-people";
import { type Line, listLines } from "./list-lines";
import type { Block } from "./markdown/blocks";
import { tidy } from "./markdown/flatten";
import type { Paragraph } from "./paragraph";
import { toTime } from "./readers/transcript/turn";
import { splitSentences } from "./split-sentences";

export type Section = { readonly start: number; readonly rank: number; readonly text: string };
export type Outline = { readonly people: string[]; readonly sections: Section[]; readonly paragraphs: Paragraph[] };

type TextLine = Extract<Line, { kind: "text" }>;
const textOf = ({ flat, from, to }: TextLine): string => flat.text.slice(from, to);

/** "Ana Okoro (Platform) 10:02:" is Ana's turn. */
const nameIn = (caption: string): string => caption.replace(/(?: ?\([^()]*\)| \[?\d+(?::\d\d){1,2}\]?| ?:){1,3}$/, "");

/** Gives every paragraph its headings and its sentences, and its speaker unless the file format names those. */
export function outlineDocument(blocks: readonly Block[], findsSpeakers = true): Outline {
  const lines = listLines(blocks);
  const people = findsSpeakers ? listPeople(lines) : [];
  const sections: Section[] = [];
  const paragraphs: Paragraph[] = [];
  let open: Section[] = [];
  // A name alone on its line holds the floor until the next; one that opens a line only keeps the list under it.
  let floor: { speaker: string; downTo: number; time?: string } | null = null;

  for (const line of lines) {
    const headings = open.map(({ text }) => text);
    if (line.kind === "heading" || line.kind === "end") {
      const speaker = line.kind === "heading" && line.maybe && resolvePerson(nameIn(line.text), people);
      floor = speaker ? { speaker, downTo: 0 } : null;
      if (speaker) continue;
      open = open.filter(({ rank }) => rank < line.rank);
      if (line.kind === "end") continue;
      const section = { start: line.start, rank: line.rank, text: abridge(line.text, 200) };
      open.push(section);
      sections.push(section);
    } else if (line.kind === "row") {
      const { start, end, cells, columns } = line;
      const text = cells
        .map(([column, value]) => (column ? `${column.replace(/:$/, "")}: ${value}` : value.replace(/:$/, "")))
        .join(cells[0]?.[0] ? "; " : ": ");
      if (text) paragraphs.push({ start, end, headings, depth: 0, cells, columns, sentences: [{ start, end, text }] });
    } else {
      const { flat, from, to, place } = line;
      const attendees = findAttendees(tidy(textOf(line)), headings.at(-1) ?? "");
      const [prefix = "", label = ""] = LABEL.exec(textOf(line)) ?? [];
      const speaker = attendees.length === 0 && label ? resolvePerson(label, people) : null;
      const standsAlone = /^(\n|$)/.test(textOf(line).slice(prefix.length));
      const time = /\d+(?::\d\d){1,2}/.exec(prefix)?.[0];
      if (speaker) floor = { speaker, time, downTo: standsAlone && place.depth === 0 ? 0 : place.depth + 1 };
      else if (floor && place.depth < floor.downTo) floor = null;
      const said = splitSentences(flat, speaker ? from + prefix.length : from, to);
      const at = floor?.time && { time: toTime(floor.time) };
      const sentences = at ? said.map((sentence) => ({ ...sentence, place: at })) : said;
      const [first, last] = [sentences[0], sentences.at(-1)];
      if (!first || !last) continue;
      const who = attendees.length > 0 ? { attendees } : { speaker: floor?.speaker };
      paragraphs.push({ start: first.start, end: last.end, headings, sentences, ...place, ...who });
    }
  }
  return { people, sections, paragraphs };
}

/** More people than this are a mailing list or a glossary, not a meeting. */
const MAX_PEOPLE = 200;
const MANY_TURNS = 30;

function listPeople(lines: readonly Line[]): string[] {
  const attendees: string[] = [];
  const labels: string[] = [];
  const captions: string[] = [];
  let heading = "";
  for (const line of lines) {
    if (line.kind === "heading") {
      heading = line.text;
      if (line.maybe) captions.push(nameIn(line.text));
    } else if (line.kind === "text") {
      const names = findAttendees(tidy(textOf(line)), heading);
      attendees.push(...names);
      if (names.length === 0) labels.push(LABEL.exec(textOf(line))?.[1] ?? "");
    }
  }
  // A bold line is a speaker's name only in a text where bold lines come round again.
  const takeTurns = new Set(captions).size < captions.length * 0.6;
  // In a long run of turns, a caption is a name however it looks.
  if (takeTurns && captions.length >= MANY_TURNS)
    attendees.push(...unique(captions).filter((name) => isSpeakerName(name) || /^\p{L}+\d+$/u.test(name)));
  return findPeople(attendees.slice(0, MAX_PEOPLE), takeTurns ? [...labels, ...captions] : labels).slice(0, MAX_PEOPLE);
}
