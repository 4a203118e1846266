import { groupBy } from "@/lib/base/collections";
import { isSpeakerName } from "../../find-people";
import { canBeSpeaker, isNameLike } from "./can-be-speaker";
import type { Turn } from "./turn";

/** The lines of a cue, or of one voice in it. */
export type Cue = { readonly time?: string; readonly voice?: string; readonly lines: readonly string[] };
export type Spoken = Turn & { readonly text: string };

/** Subtitles mark a change of speaker with a dash, and captions with chevrons. */
const CHANGE = /^(?:>>+ ?|[-–—] |-(?=[\p{L}[(<¿¡]))/u;
const LABEL = /^(?:([^:：[\]]{1,60}?) ?(?::(?: |$)|：)|\[([^\]]{1,60})\]: ?)/;
const ENDED = /[.!?…。！？؟]["”')]?$/;
/** Where this share of the cues have a name, each has its own, and one without is nobody's. */
const EACH_NAMED = 0.7;

function findLabel(line: string): { name: string; rest: string } | null {
  const words = line.replace(CHANGE, "");
  const [whole, plain, bracketed] = LABEL.exec(words) ?? [];
  return whole ? { name: (plain ?? bracketed ?? "").trim(), rest: words.slice(whole.length) } : null;
}

/** The share of the cues that open with a label. */
export function shareLabelled(cues: readonly Cue[]): number {
  return cues.filter(({ lines }) => canBeSpeaker(findLabel(lines[0] ?? "")?.name ?? "")).length / cues.length;
}

/** Gives each line to the voice around it, or the name before it, or nobody. */
export function assignSpeakers(cues: readonly Cue[]): Spoken[] {
  const voiced = hasNameLines(cues) ? cues.map(takeNameLine) : cues;
  if (!voiced.some(({ voice }) => voice)) return followLabels(cues);
  return voiced.map(({ time, voice, lines }) => ({ time, speaker: voice, text: lines.join("\n") }));
}

/** Teams puts the name on a line of its own. */
function hasNameLines(cues: readonly Cue[]): boolean {
  if (cues.some(({ voice }) => voice)) return false;
  const names = cues.flatMap(({ lines: [first = "", second] }) => (second && isNameLine(first) ? first : []));
  const counts = groupBy(names, (name) => name);
  const sure = names.filter((name) => (counts.get(name)?.length ?? 0) > 1 || isTitledName(name));
  return names.length >= cues.length * EACH_NAMED && sure.length > names.length / 2;
}

const isNameLine = (line: string): boolean =>
  line.length <= 60 && !/[:：]|[.,]$/.test(line) && !CHANGE.test(line) && canBeSpeaker(line);

/** In captions that are all in capitals, any short line has the shape of a name. */
const isTitledName = (line: string): boolean => isSpeakerName(line) && /\p{Ll}/u.test(line) && isNameLike(line);

function takeNameLine(cue: Cue): Cue {
  const [first = "", ...lines] = cue.lines;
  return lines.length > 0 && isNameLine(first) ? { ...cue, voice: first, lines } : cue;
}

function followLabels(cues: readonly Cue[]): Spoken[] {
  const share = shareLabelled(cues);
  const labels = cues.flatMap(({ lines }) => lines.flatMap((line) => findLabel(line)?.name ?? []));
  const counts = groupBy(labels, (name) => name);
  const isSpeaker = ({ name, rest }: { name: string; rest: string }, opensCue: boolean): boolean => {
    const recurs = (counts.get(name)?.length ?? 0) > 1;
    if (!canBeSpeaker(name)) return false;
    // As in "Remember: it needs a permit."
    if (!recurs && /^\p{Lu}\p{Ll}+$/u.test(name) && /^\p{Ll}/u.test(rest) && !isNameLike(name)) return false;
    if (opensCue && share === 1 && cues.length > 1) return true;
    if (share >= 0.5) return recurs || (isNameLike(name) && (opensCue || isSpeakerName(name)));
    return isSpeakerName(name) && (recurs || (isNameLike(name) && !/\p{Lo}/u.test(name)));
  };
  let [speaker, before]: [string | undefined, string] = [undefined, "."];
  return cues.flatMap(({ time, lines }) =>
    lines.map((line, at): Spoken => {
      const label = findLabel(line);
      const isNamed = label !== null && isSpeaker(label, at === 0 || CHANGE.test(line));
      // What may be a name that is not believed still ends the last speaker's turn.
      const isDoubtful = label !== null && canBeSpeaker(label.name) && (at === 0 || ENDED.test(before));
      const goesOn = at > 0 || share < EACH_NAMED || before === "" || (!ENDED.test(before) && /^\p{Ll}/u.test(line));
      if (isNamed) speaker = label.name;
      else if (CHANGE.test(line) || isDoubtful || !goesOn) speaker = undefined;
      before = isNamed ? label.rest : line.replace(CHANGE, "");
      return { time, speaker, text: before, isNewVoice: !isNamed && CHANGE.test(line) };
    }),
  );
}
