import { parseEntities } from "parse-entities";
import { groupBy } from "@/lib/base/collections";
import { isSpeakerName, looksLikeName } from "../../find-people";
import { type Transcript, type Turn, toTime } from "./turn";

const TIMING = /^[ \t]*(\d+(?::\d\d?){1,2}(?:[.,]\d+)?)[ \t]*-->[ \t]*\d.*$/m;
const VOICE = /<v(?:\.[^\s>]*)?\s([^>]{1,100})>/;
const MARKUP = /<\/?(?:[biuvc]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}/gi;
const LABEL = /^(?:>> ?|- )?(?:([^:\n]{1,60})[:：]\s|\[([^\]\n]{1,60})\]: )/;
const NAME_LINE = /^([^:\n.!?]{1,60})\n/;

/** Timed cues, as in VTT, SRT and Teams' documents. Real files break the standards too often for a strict parser. */
export function listCues(text: string): Transcript {
  const [preamble = "", ...pieces] = text.split(TIMING);
  const cues: Turn[] = [];
  for (let index = 0; index < pieces.length; index += 2) {
    const [time, body] = [toTime(pieces[index] ?? ""), pieces[index + 1] ?? ""];
    // The line directly above the next timing is that cue's id.
    const words = index + 2 < pieces.length ? body.replace(/\n\n.+\n$|\n\d+[ \t]*\n$/, "") : body;
    const [unvoiced = "", ...voiced] = words.split(VOICE);
    cues.push({ time, text: clean(unvoiced) });
    for (let at = 0; at < voiced.length; at += 2) {
      cues.push({ time, speaker: clean(voiced[at] ?? ""), text: clean(voiced[at + 1] ?? "") });
    }
  }
  const spoken = cues.filter((cue) => cue.text);
  return { preamble, turns: dropRolledLines(takeSpeakers(takeSpeakers(spoken, LABEL, 0), NAME_LINE, 0.9)) };
}

function clean(text: string): string {
  return parseEntities(text.replace(MARKUP, "")).trim();
}

/** Moves names from the text to `speaker`, when at least `share` of the cues open with one. */
function takeSpeakers(cues: readonly Turn[], pattern: RegExp, share: number): Turn[] {
  const matches = cues.map(({ speaker, text }) => (speaker ? null : pattern.exec(text)));
  const names = matches.map((match) => (match?.[1] ?? match?.[2] ?? "").trim());
  const counts = groupBy(names.filter(Boolean), (name) => name);
  const isLabelled = names.filter(Boolean).length >= cues.length * 0.9;
  const isSpeaker = (name: string): boolean => {
    const recurs = (counts.get(name)?.length ?? 0) > 1;
    return isSpeakerName(name) ? isLabelled || recurs || looksLikeName(name) : share === 0 && isLabelled && recurs;
  };
  const speakers = new Set([...counts.keys()].filter(isSpeaker));
  if (names.filter((name) => speakers.has(name)).length < cues.length * share) return [...cues];
  return cues.map((cue, index) => {
    const speaker = names[index] ?? "";
    return speakers.has(speaker) ? { ...cue, speaker, text: cue.text.slice(matches[index]?.[0].length) } : cue;
  });
}

/** Live captions scroll: each cue shows the last line of the one before again. */
function dropRolledLines(cues: readonly Turn[]): Turn[] {
  const rolls = cues.map(({ text, speaker }, index) => {
    const before = cues[index - 1];
    return before?.speaker === speaker && before?.text.split("\n").at(-1) === text.split("\n")[0];
  });
  if (cues.length < 4 || rolls.filter(Boolean).length < cues.length / 2) return [...cues];
  return cues.map((cue, index) => (rolls[index] ? { ...cue, text: cue.text.replace(/^.*\n?/, "") } : cue));
}
