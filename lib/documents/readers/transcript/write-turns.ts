import { tidy } from "../../markdown/flatten";
import { escapeInline, writeLine } from "../../markdown/write";
import type { Part } from "../draft";
import { glueBetween } from "../join-lines";
import type { Turn } from "./turn";

/** In characters. A long turn breaks at the next end of a sentence, or anywhere when captions have none. */
const PARAGRAPH = { usual: 700, most: 1400 };

/** One speaker's cues run on as one turn, in which each keeps its own time. */
export function writeTurns(turns: readonly Turn[]): Part[] {
  const parts: Part[] = [];
  let speaker: string | undefined;
  let previous = "";
  let length = 0;
  for (const turn of turns) {
    // Subtitles mark a change of speaker with a dash.
    const isDashed = turn.text.startsWith("- ");
    const text = tidy(turn.text.replace(/^- /gm, ""));
    if (!text) continue;
    const name = turn.speaker ? nameOf(turn.speaker) : speaker;
    const limit = /[.!?。！？]["”)]?$/.test(previous) ? PARAGRAPH.usual : PARAGRAPH.most;
    const place = { time: turn.time };
    const opens = parts.length === 0 || name !== speaker || length > limit || (isDashed && !name);
    if (opens) {
      const label = name ? `**${escapeInline(name)}** · ${turn.time}` : `*${turn.time}*`;
      parts.push({ markdown: label, voice: "silent", place });
    }
    const voice = { speaker: name };
    if (opens) parts.push({ markdown: writeLine(text), voice });
    else parts.push({ markdown: escapeInline(text), voice, place, glue: glueBetween(previous, text) });
    [speaker, previous, length] = [name, text, (opens ? 0 : length) + text.length];
  }
  return parts;
}

function nameOf(label: string): string {
  return tidy(label.replace(/\([^()]*\)/g, "")).replace(/^([^,]+), ([^,]+)$/, "$2 $1") || label;
}
