import { groupBy, unique } from "@/lib/base/collections";
import { tidy } from "../../markdown/flatten";
import { wordsIn } from "../../markdown/rich";
import { escapeInline, writeInline, writeLine } from "../../markdown/write";
import type { Part } from "../draft";
import { glueBetween } from "../join-lines";
import { nameOf } from "./can-be-speaker";
import type { Turn } from "./turn";

/** In characters. A long turn breaks at the next end of a sentence, or anywhere when captions have none. */
const PARAGRAPH = { usual: 700, most: 1400 };

/** One speaker's cues run on as one turn, in which each keeps its own time. */
export function writeTurns(turns: readonly Turn[]): Part[] {
  const names = listNames(turns);
  const parts: Part[] = [];
  let speaker: string | undefined;
  let previous = "";
  let length = 0;
  for (const turn of turns) {
    const text = tidy(wordsIn(turn.text));
    if (!text) continue;
    if (turn.isNotice) {
      parts.push({ markdown: writeLine(text), voice: "silent" });
      length = Number.POSITIVE_INFINITY;
      continue;
    }
    const name = names.get(turn.speaker);
    const limit = /[.!?。！？]["”)]?$/.test(previous) ? PARAGRAPH.usual : PARAGRAPH.most;
    const place = turn.time ? { time: turn.time } : undefined;
    const opens = parts.length === 0 || name !== speaker || length > limit || turn.isNewVoice;
    if (opens) {
      const label = name ? [`**${escapeInline(name)}**`, turn.time] : [turn.time && `*${turn.time}*`];
      parts.push({ markdown: label.filter(Boolean).join(" · "), voice: "silent", place });
    }
    const voice = { speaker: name };
    if (opens) parts.push({ markdown: writeLine(turn.text), voice });
    else parts.push({ markdown: writeInline(turn.text), voice, place, glue: glueBetween(previous, text) });
    [speaker, previous, length] = [name, text, (opens ? 0 : length) + text.length];
  }
  return parts;
}

/** What is in brackets stays where it alone tells two speakers apart, as in "Ana (Sales)" and "Ana (Legal)". */
function listNames(turns: readonly Turn[]): Map<string | undefined, string> {
  const labels = unique(turns.flatMap(({ speaker }) => speaker || []));
  return new Map(
    [...groupBy(labels, (label) => tidy(nameOf(label)))].flatMap(([name, own]) => {
      const areSeveral = own.filter((label) => label.includes("(")).length > 1;
      return own.map((label) => [label, areSeveral ? tidy(label) : name] as const);
    }),
  );
}
