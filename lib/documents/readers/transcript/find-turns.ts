import { groupBy, isPresent, unique } from "@/lib/base/collections";
import { isSpeakerName, looksLikeName } from "../../find-people";
import { assignSpeakers, type Cue, type Spoken, shareLabelled } from "./assign-speakers";
import { canBeSpeaker, isLikelySpeaker, isNameLike } from "./can-be-speaker";
import { listCues } from "./list-cues";
import { type Transcript, toTime } from "./turn";

/** `isDistinct` says that only a meeting program writes it, so any label in it is a speaker's. */
type Layout = { readonly pattern: RegExp; readonly isDistinct: boolean };
type Opening = Spoken & { readonly time: string; readonly speaker: string };

const TIME = String.raw`[[(]?(?<time>\d{1,3}(?::\d\d){1,2})(?:[.,]\d{1,3})?[\])]?`;
const NAME = String.raw`(?<speaker>[^\s:[\]][^:[\]]{0,59}?)`;
const layout = (source: string, isDistinct = false): Layout => ({ pattern: new RegExp(source, "u"), isDistinct });
/** How Otter, Teams, Zoom's captions and chat, Rev and people's own notes open a turn. */
const LAYOUTS = [
  layout(String.raw`^${NAME}[\s|·–-]{1,8}${TIME}:?$`),
  layout(String.raw`^\[${NAME}\] ${TIME}$`, true),
  layout(String.raw`^${TIME}\s{1,8}From\s{1,2}${NAME}(?:\s{1,2}[Tt]o\s{1,2}[^:]{1,60})? ?:(?<text>.*)`, true),
  layout(String.raw`^${TIME}[\s|·–-]{1,8}${NAME}:(?<text>(?:\s.*)?)$`),
  layout(String.raw`^${NAME} ${TIME}:(?<text>\s.*)`),
  layout(String.raw`^${NAME}: ${TIME}(?<text>(?:\s.*)?)$`),
  layout(String.raw`^${TIME}\s{1,8}${NAME}$`),
];
const TIME_ALONE = new RegExp(`^${TIME}$`);
/** Otter and Teams leave a gap before the time, which no sentence that ends in one has. */
const GAP = /\S(?: {2,}|\t)[\d:]+$/;
/** What the programs themselves write among the turns. */
const NOTICE =
  /^(?:Transcribed by https:\S+|.{1,60} (?:started|stopped) transcription|(?:Transcription|Meeting) ended after [\d:]+.{0,4}|This editable transcript was computer generated.*)$/;
/** Zoom saves messages that were for one person with the rest. They are shown in the source, and reach no page. */
const DIRECT = /^[\d:]+\s+From\s[^:]+\((?:direct message|privately)\) ?:/i;
const MAX_PREAMBLE_LINES = 40;

/** The turns of a text that is a transcript throughout; null for notes, agendas and everything else. */
export function findTurns(text: string): Transcript | null {
  const cues = text.includes("-->") ? listCues(text) : null;
  if (cues && cues.turns.length > 1 && cues.preamble.split("\n", MAX_PREAMBLE_LINES).length < MAX_PREAMBLE_LINES)
    return cues;
  const lines = text.split("\n");
  const trimmed = lines.map((line) => line.trim());
  for (const one of LAYOUTS) {
    if (!trimmed.slice(0, MAX_PREAMBLE_LINES).some((line) => one.pattern.test(line))) continue;
    const openings = listOpenings(trimmed, one);
    const first = openings.slice(0, MAX_PREAMBLE_LINES).findIndex(isPresent);
    const turns = first === -1 ? [] : listTurns(trimmed.slice(first), openings.slice(first));
    const isSure = one.isDistinct || GAP.test(trimmed[first] ?? "");
    if (isConversation(turns, isSure)) return { preamble: lines.slice(0, first).join("\n"), turns };
  }
  return findMeetTurns(trimmed);
}

/** For each line, the turn that it opens. Speech may end in a time too, as in "Lunch 12:30", but not one that fits there. */
function listOpenings(lines: readonly string[], { pattern, isDistinct }: Layout): (Opening | null)[] {
  const found = lines.map((line): Opening | null => {
    const { time, speaker = "", text = "" } = pattern.exec(line)?.groups ?? {};
    const isSpeaker = isDistinct || GAP.test(line) || canBeSpeaker(speaker.trim());
    return time && isSpeaker ? { time: toTime(time), speaker: speaker.trim(), text } : null;
  });
  const all = found.filter(isPresent);
  const counts = groupBy(all, ({ speaker }) => speaker);
  const hasGaps = lines.filter((line, at) => found[at] && GAP.test(line)).length > all.length / 2;
  const fitting = new Set(
    all.filter(
      ({ time, speaker }, at) =>
        isDistinct ||
        (counts.get(speaker)?.length ?? 0) > 1 ||
        isNameLike(speaker) ||
        (time >= (all[at - 1]?.time ?? "") && time <= (all[at + 1]?.time ?? time)),
    ),
  );
  return found.map((opening, at) => {
    const isOpening =
      opening &&
      (hasGaps
        ? GAP.test(lines[at] ?? "") || (isSpeakerName(opening.speaker) && fitting.has(opening))
        : fitting.has(opening));
    return isOpening ? opening : null;
  });
}

function listTurns(lines: readonly string[], openings: readonly (Opening | null)[]): Spoken[] {
  const turns: { time?: string; speaker?: string; text: string; isNotice?: boolean }[] = [];
  for (const [at, line] of lines.entries()) {
    const [opening, open] = [openings[at], turns.at(-1)];
    // Otter gives only the time where it does not know the voice.
    const time = !lines[at - 1] && open?.text.trim() && lines[at + 1] ? TIME_ALONE.exec(line)?.groups?.time : undefined;
    if (opening) turns.push(DIRECT.test(line) ? { ...opening, text: line, isNotice: true } : { ...opening });
    else if (time) turns.push({ time: toTime(time), text: "" });
    else if (NOTICE.test(line)) turns.push({ text: line, isNotice: true });
    else if (open?.isNotice && !open.speaker && line) turns.push({ text: line });
    else if (open) open.text += `\n${line}`;
  }
  return turns;
}

/** An agenda has times too, but its entries are neither people nor come round again. A log's come round, but are no people. */
function isConversation(all: readonly Spoken[], isSure: boolean): boolean {
  const turns = all.filter(({ speaker }) => speaker);
  const speakers = unique(turns.map(({ speaker }) => speaker ?? ""));
  const sound = turns.filter(({ time = "", text }, index) => text.trim() && time >= (turns[index - 1]?.time ?? ""));
  if (turns.length < 2 || sound.length < turns.length * 0.8) return false;
  const named = turns.filter(
    ({ speaker = "" }) => isSpeakerName(speaker) || /^[\p{Lo}\p{M} ・]+$|^\p{Lu}\p{Ll}+ \d+$/u.test(speaker),
  );
  if (!isSure && named.length < turns.length / 2) return false;
  const isName = (one: string): boolean => (isSure ? isLikelySpeaker(one) : looksLikeName(one));
  return speakers.length <= turns.length * 0.7 || speakers.filter(isName).length > speakers.length * 0.6;
}

/** Google Meet has a name before each line, and a time on a line of its own now and then. */
function findMeetTurns(lines: readonly string[]): Transcript | null {
  const head = lines.slice(0, MAX_PREAMBLE_LINES);
  const start =
    head.findLastIndex((line) => /^Transcript$/.test(line)) + 1 || head.findIndex((line) => TIME_ALONE.test(line));
  if (start < 0) return null;
  let time: string | undefined;
  const cues = lines.slice(start).flatMap((line): Cue[] => {
    const written = TIME_ALONE.exec(line)?.groups?.time;
    if (written) time = toTime(written);
    return written || !line ? [] : [{ time, lines: [line] }];
  });
  const isNotice = ({ lines }: Cue): boolean => NOTICE.test(lines[0] ?? "");
  const spoken = cues.filter((cue) => !isNotice(cue));
  const turns = spoken.length > 1 && shareLabelled(spoken) >= 0.8 ? assignSpeakers(spoken) : [];
  if (!isConversation(turns, false)) return null;
  const notices = cues.filter(isNotice).map(({ lines }) => ({ text: lines.join(" "), isNotice: true }));
  return { preamble: lines.slice(0, start).join("\n"), turns: [...turns, ...notices] };
}
