import { groupBy, unique } from "@/lib/base/collections";

import type { Paragraph } from "@/lib/documents/paragraph";
import { type Candidate, numberSentences, type SourceContext } from "../candidate";
import { findFrame } from "../find-scope";
import { keepSalient } from "./keep-salient";
import { prepareSettings } from "./prepare-settings";
import { readCells } from "./read-cells";
import { findList } from "./read-list";
import { readRow } from "./read-row";
import { readSentences } from "./read-sentences";
import { findNames } from "./reading";

/** Reads one chunk by its structure and its grammar. The same chunk always gives the same candidates. */
export function extractChunk(source: SourceContext, paragraphs: readonly Paragraph[]): Candidate[] {
  const sentences = numberSentences(paragraphs);
  const sentencesOf = groupBy(sentences, ({ paragraph }) => paragraph);
  const numbersOf = (list: readonly Paragraph[]): number[] =>
    list.flatMap((p) => sentencesOf.get(p) ?? []).map((s) => s.number);
  const frame = findFrame(source);
  const settingOf = prepareSettings(source, frame, sentences);
  const candidates: Candidate[] = [];
  const listed = new Set<Paragraph>();

  for (const [position, paragraph] of paragraphs.entries()) {
    const setting = settingOf(paragraph);
    // What minutes quote was said elsewhere, by somebody else.
    if (paragraph.quoted && frame.minuted && !paragraph.written && !paragraph.repeated) continue;
    if (paragraph.attendees) {
      if (paragraphs[position - 1]?.attendees) continue;
      const end = paragraphs.findIndex(({ attendees }, at) => at > position && !attendees);
      const lines = paragraphs.slice(position, end < 0 ? undefined : end);
      const text = `Attendees: ${lines.flatMap(({ attendees }) => attendees).join(", ")}.`;
      candidates.push({ kind: "list", text, predicate: "attendees", sentences: numbersOf(lines) });
    } else if (paragraph.cells) {
      const row = readRow(setting);
      const cells = row?.kind === "fact" ? readCells(paragraphs, setting) : [];
      for (const reading of cells.length > 0 || !row ? cells : [row])
        candidates.push({ ...reading, sentences: numbersOf([paragraph]) });
    } else {
      const list = listed.has(paragraph) ? null : findList(paragraphs, position, settingOf);
      if (list) {
        const intro = list.hasIntro ? numbersOf(paragraphs.slice(position - 1, position)).slice(-1) : [];
        candidates.push({ ...list.reading, sentences: [...intro, ...numbersOf(list.items)] });
        for (const item of list.items) listed.add(item);
        // Its introduction is part of it.
        const at = candidates.findIndex(
          ({ sentences, items }) => !items && intro.length > 0 && sentences.join() === intro.join(),
        );
        if (at >= 0) candidates.splice(at, 1);
      }
      if (!listed.has(paragraph)) readSentences(sentencesOf.get(paragraph) ?? [], setting, candidates);
    }
  }
  return keepSalient(candidates, sentences).map((candidate) => ({
    ...candidate,
    mentions: unique(findNames(candidate.text).map(({ name }) => name)),
  }));
}
