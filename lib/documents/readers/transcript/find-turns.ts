import { isSpeakerName, looksLikeName } from "../../find-people";
import { listCues } from "./list-cues";
import { type Transcript, type Turn, toTime } from "./turn";

const TIME = String.raw`[[(]?(?<time>\d{1,3}(?::\d\d){1,2})(?:[.,]\d{1,3})?[\])]?`;
const NAME = String.raw`(?<speaker>[^\s:[\]][^:[\]]{0,59}?)`;
/** How Otter, Teams, Zoom's captions and chat, Rev and people's own notes open a turn. */
const LAYOUTS = [
  String.raw`^${NAME}[\s|·–-]{1,8}${TIME}:?$`,
  String.raw`^\[${NAME}\] ${TIME}$`,
  String.raw`^${TIME}\s{1,8}From\s{1,2}${NAME}(?:\s{1,2}to\s{1,2}[^:]{1,60})? ?:(?<text>.*)`,
  String.raw`^${TIME}[\s|·–-]{1,8}${NAME}:(?<text>(?:\s.*)?)$`,
  String.raw`^${NAME} ${TIME}:(?<text>\s.*)`,
  String.raw`^${NAME}: ${TIME}(?<text>(?:\s.*)?)$`,
  String.raw`^${TIME}\s{1,8}${NAME}$`,
].map((layout) => new RegExp(layout, "u"));
const MAX_PREAMBLE_LINES = 40;

/** The turns of a text that is a timed transcript throughout; null for notes, agendas and everything else. */
export function findTurns(text: string): Transcript | null {
  const cues = listCues(text);
  if (cues.turns.length > 1 && cues.preamble.split("\n", MAX_PREAMBLE_LINES).length < MAX_PREAMBLE_LINES) {
    return { ...cues, preamble: cues.preamble.replace(/^\s*WEBVTT.*|(?<=^|\n)\S+\n$/g, "") };
  }
  const lines = text.split("\n");
  for (const layout of LAYOUTS) {
    const first = lines.slice(0, MAX_PREAMBLE_LINES).findIndex((line) => readOpening(line, layout));
    const turns = first === -1 ? [] : listTurns(lines.slice(first), layout);
    if (isConversation(turns)) return { preamble: lines.slice(0, first).join("\n"), turns };
  }
  return null;
}

function readOpening(line: string, layout: RegExp): Turn | null {
  const { time, speaker = "", text = "" } = layout.exec(line.trim())?.groups ?? {};
  return time && isSpeakerName(speaker.trim()) ? { time: toTime(time), speaker: speaker.trim(), text } : null;
}

function listTurns(lines: readonly string[], layout: RegExp): Turn[] {
  const turns: (Turn & { text: string })[] = [];
  for (const line of lines) {
    const [opening, open] = [readOpening(line, layout), turns.at(-1)];
    if (opening) turns.push(opening);
    else if (open) open.text += `\n${line}`;
  }
  return turns;
}

/** An agenda has times too, but its entries are neither people nor come round again. */
function isConversation(turns: readonly Turn[]): boolean {
  const speakers = [...new Set(turns.map(({ speaker }) => speaker ?? ""))];
  const sound = turns.filter(({ time, text }, index) => text.trim() && time >= (turns[index - 1]?.time ?? ""));
  if (turns.length < 2 || sound.length < turns.length * 0.8) return false;
  return speakers.length <= turns.length * 0.7 || speakers.filter(looksLikeName).length > speakers.length * 0.6;
}
