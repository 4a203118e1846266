import ICAL from "ical.js";
import { decodeText } from "../decode-text";
import { type ReaderInput, Refused } from "../draft";

const PROPERTY = /^[\w.-]+(?:;.*)?:/;

/** A file's calendars, and how many lines of it could not be read. */
export function parseCalendars(input: ReaderInput): { calendars: ICAL.Component[]; skipped: number } {
  // Programs fold a long line after so many bytes, even within a character.
  const unfolded = Buffer.from(
    Buffer.from(input.bytes)
      .toString("latin1")
      .replace(/\r?\n[ \t]/g, ""),
    "latin1",
  );
  const lines = decodeText({ ...input, bytes: unfolded })
    .replace(/\n[ \t]/g, "")
    .split("\n")
    .filter((line) => line.trim());
  if (!/^\s*BEGIN:V(?:CALENDAR|EVENT|TODO|JOURNAL)/i.test(lines[0] ?? "")) {
    throw new Refused("The file is not a calendar: it does not begin with “BEGIN:VCALENDAR”. Check its extension.");
  }
  const sound = lines.filter(isSound).map((line) => (/^(?:BEGIN|END):/i.test(line) ? line.trimEnd() : line));
  const file = new ICAL.Component(ICAL.parse(["BEGIN:VCALENDAR", ...sound, "END:VCALENDAR"].join("\n")));
  return { calendars: [file, ...file.getAllSubcomponents("vcalendar")], skipped: lines.length - sound.length };
}

/** The parser gives up on a whole file for one bad line. */
function isSound(line: string): boolean {
  if (/^(?:BEGIN|END):/i.test(line)) return true;
  try {
    return PROPERTY.test(line) && Boolean(ICAL.parse.property(line));
  } catch {
    return false;
  }
}
