import { parseEntities } from "parse-entities";
import { splitWhere } from "@/lib/base/collections";
import type { TextRun } from "../../markdown/rich";
import { assignSpeakers, type Cue } from "./assign-speakers";
import { dropRolledLines } from "./drop-rolled-lines";
import { type Transcript, toTime } from "./turn";

const TIMING = /^[ \t]*(\d+(?::\d\d?){1,2}(?:[.,]\d+)?)[ \t]*-->[ \t]*\d/;
const VOICE = /(<v(?:\.[^\s<>]*)?(?:\s[^<>]*)?>|<\/v>)/;
const MARKUP = /<\/?(?:[biuc]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}/gi;
/** WebVTT's blocks that are not shown. The same words inside a cue are speech. */
const UNSHOWN = /^(?:NOTE(?:[ \t]|$)|(?:STYLE|REGION)[ \t]*$)/;
const TEAMS_ID = /^[\da-f]{8}-[\da-f-]{27}\S*$/i;

/** Timed cues, as in VTT, SRT and Teams' documents. Real files break the standards too often for a strict parser. */
export function listCues(text: string, isVtt = /^\s*WEBVTT/.test(text)): Transcript {
  const lines = text.split("\n");
  const shown = isVtt ? withoutUnshown(lines) : lines;
  const [preamble = [], ...timed] = splitWhere(["", ...withoutIds(shown, isVtt)], (line) => TIMING.test(line));
  const cues = timed.flatMap(([timing = "", ...body]) => listVoices(toTime(TIMING.exec(timing)?.[1] ?? ""), body));
  const turns = assignSpeakers(dropRolledLines(cues)).map((turn) => ({ ...turn, text: readStruck(turn.text) }));
  return { preamble: preamble.slice(1).join("\n"), turns };
}

/** Such a block begins after an empty line, and ends at the next or at a timing. One that a timing follows is a cue's id. */
function withoutUnshown(lines: readonly string[]): string[] {
  let isUnshown = false;
  return lines.filter((line, at) => {
    if (!line || TIMING.test(line)) isUnshown = false;
    else if (!lines[at - 1]?.trim() && UNSHOWN.test(line) && !TIMING.test(lines[at - 2] ?? "")) isUnshown = true;
    else if (/^\s*WEBVTT/.test(line) && at === 0) return false;
    return !isUnshown;
  });
}

/** With no empty line to set it off, a number above a timing is an id only if it is the next in turn. */
function withoutIds(lines: readonly string[], isVtt: boolean): string[] {
  let last = Number.NaN;
  return lines.filter((line, at) => {
    if (!TIMING.test(lines[at + 1] ?? "") || TIMING.test(line)) return true;
    const [id, isApart] = [line.trim(), !lines[at - 1]?.trim()];
    const isNumber = /^\d+$/.test(id) && (isApart || Number(id) === last + 1);
    if (isNumber) last = Number(id);
    return !(isNumber || TEAMS_ID.test(id) || (isVtt && isApart));
  });
}

/** A voice lasts until it is closed or its cue ends. */
function listVoices(time: string, body: readonly string[]): Cue[] {
  const open: string[] = [];
  return body
    .join("\n")
    .split(VOICE)
    .flatMap((piece, at): Cue[] => {
      if (at % 2 === 1) {
        if (piece === "</v>") open.pop();
        else open.push(clean(piece.replace(/^<v[^\s>]*|>$/g, "")));
        return [];
      }
      const lines = piece.split("\n").map(clean).filter(Boolean);
      // A dash before a voice only says that it is another.
      return /^[-–—>]*$/.test(lines.join("")) ? [] : [{ time, voice: open.at(-1) || undefined, lines }];
    });
}

function clean(text: string): string {
  return parseEntities(text.replace(MARKUP, "").replace(/<br ?\/?>|\\[Nh]/g, " "))
    .replace(/\s+/g, " ")
    .trim();
}

function readStruck(text: string): TextRun[] | string {
  const pieces = text.split(/<\/?s>/i);
  const isOpen = /^<\/s>/i.test(text.slice(pieces[0]?.length));
  return pieces.length === 1 ? text : pieces.map((piece, at) => ({ text: piece, struck: (at % 2 === 1) !== isOpen }));
}
