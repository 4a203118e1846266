import { groupBy, unique } from "@/lib/base/collections";
import { contentWords, isLayoutWord } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import type { Candidate, NumberedSentence } from "../candidate";
import { findNames, isTalk } from "./reading";

/** A short exchange is kept whole. */
const ALWAYS_KEPT = 4;
const SHARE_KEPT = 0.25;
const VAGUE =
  /\b(?:things?|something|anything|everything|basically|really|actually|obviously|just|pretty|bit|like|guys|okay|it|this|that|these|those|they|them|there)\b/gi;

/**
 * Most of what is said aloud is not worth an encyclopedia's space. Of the plain remarks under each heading this
 * keeps those that are specific and close to what the talk is about. The rest can still be found by search.
 */
export function keepSalient(candidates: readonly Candidate[], sentences: readonly NumberedSentence[]): Candidate[] {
  const paragraphOf = ({ sentences: [number = 0] }: Candidate): NumberedSentence["paragraph"] | undefined =>
    sentences[number - 1]?.paragraph;
  const remarks = candidates.filter((candidate) => {
    const paragraph = paragraphOf(candidate);
    return paragraph && isTalk(paragraph) && /^(?:fact|concept)$/.test(candidate.kind) && !candidate.topic;
  });
  if (remarks.length <= ALWAYS_KEPT) return [...candidates];
  const uses = groupBy(
    sentences.flatMap(({ text }) => unique(contentWords(text))),
    (word) => word,
  );
  const dropped = new Set(
    [...groupBy(remarks, (remark) => paragraphOf(remark)?.headings.join(" ") ?? "")].flatMap(([headings, group]) => {
      const headed = new Set(contentWords(headings).filter((word) => !isLayoutWord(word)));
      const score = ({ text }: Candidate): number => {
        const words = unique(contentWords(text));
        const { length } = wordsOf(text);
        const recurring = words.filter((word) => word.length > 4 && (uses.get(word)?.length ?? 0) > 2).length;
        const specifics = findNames(text).filter(({ at }) => at > 0).length + (text.match(/`[^`]+`|\d+/g)?.length ?? 0);
        return (
          2 * Math.min(words.filter((word) => headed.has(word)).length, 2) +
          Math.min(specifics, 3) +
          Math.min(recurring, 4) / 2 -
          (text.match(VAGUE)?.length ?? 0) -
          3 * Number(length < 7 || length > 45)
        );
      };
      const ranked = group.map((remark) => ({ remark, score: score(remark) })).sort((a, b) => b.score - a.score);
      const room = Math.max(2, Math.ceil(group.length * SHARE_KEPT));
      return ranked.filter(({ score }, rank) => rank >= room || score < 1).map(({ remark }) => remark);
    }),
  );
  return candidates.filter((candidate) => !dropped.has(candidate));
}
