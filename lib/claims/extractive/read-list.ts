import { capitalise } from "@/lib/base/format";
import { isLayoutWord } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import type { Paragraph } from "@/lib/documents/paragraph";
import { readSentence } from "./read-sentences";
import type { Reading, Setting } from "./reading";
import { isQuestion, isStatement, isTentative, pointsBack, trimOpener } from "./sentence-tests";

export type FoundList = { readonly reading: Reading; readonly items: Paragraph[]; readonly hasIntro: boolean };

const textOf = ({ sentences }: Paragraph): string => sentences.map(({ text }) => text).join(" ");

/**
 * The list that starts at `position`, when it means something only whole: steps in order, or phrases that
 * complete their introduction. A list of sentences that each stand alone is not one.
 */
export function findList(
  paragraphs: readonly Paragraph[],
  position: number,
  settingOf: (paragraph: Paragraph) => Setting,
): FoundList | null {
  const first = paragraphs[position] as Paragraph;
  const isBeside = (other?: Paragraph): other is Paragraph => other?.headings.join("\n") === first.headings.join("\n");
  const before = paragraphs[position - 1];
  if (first.depth === 0 || (isBeside(before) && before.depth >= first.depth)) return null;
  const end = paragraphs.findIndex((other, at) => at > position && (!isBeside(other) || other.depth < first.depth));
  const items = paragraphs.slice(position, end < 0 ? undefined : end);
  const setting = settingOf(first);
  const lastWords = isBeside(before) ? before.sentences.at(-1)?.text : undefined;
  const intro = lastWords && /[:：]$/.test(lastWords) ? lastWords : null;
  // One step that names a time or a person must not break a procedure up.
  const isProcedure = first.ordered === true && !setting.minuted && (!setting.verdict || intro !== null);
  if (!first.ordered && items.some(({ depth }) => depth > first.depth)) return null;
  const readings = items.map((item) =>
    readSentence(textOf(item), true, { ...settingOf(item), verdict: intro ? null : setting.verdict }),
  );
  const telling = readings.filter((some) => some.some(({ kind }) => kind !== "fact" && kind !== "concept"));
  if (telling.length > (isProcedure ? items.length / 2 : 0)) return null;

  const texts = foldItems(items);
  const isFit = (item: Paragraph): boolean =>
    (isProcedure || (!item.link && !isQuestion(textOf(item)))) &&
    item.closed === undefined &&
    item.speaker === first.speaker;
  if (
    texts.length < 2 ||
    !texts.every((text) => /[\p{L}\p{N}]/u.test(text)) ||
    !items.every(isFit) ||
    texts.every(isQuestion)
  )
    return null;
  const standalone = texts.filter((text) => isStatement(text) && !pointsBack(text)).length;
  const areSentences = standalone > texts.length / 2 && !(intro && setting.verdict);
  if (!first.ordered && (areSentences || texts.some((text) => wordsOf(text).length > 30))) return null;

  const heading = first.headings.at(-1) ?? setting.scope;
  const isTelling = first.depth === 1 && (first.ordered || setting.scope || !wordsOf(heading ?? "").some(isLayoutWord));
  const named = heading && isTelling && !first.speaker ? `${capitalise(heading.replace(/:$/, ""))}:` : null;
  const lead = intro && trimOpener(intro);
  const isUsable = lead && !isTentative(lead) && !pointsBack(lead) && !/\b(?:I|you)\b/.test(lead);
  const text = isUsable ? lead : isProcedure ? (lead ?? named ?? "Steps:") : intro ? null : named;
  if (!text || (!isProcedure && isTentative(text))) return null;
  const kind = intro && setting.verdict === "decision" && before?.depth === 0 ? "decision" : "list";
  return { reading: { kind, text, items: texts, ordered: first.ordered }, items, hasIntro: intro !== null };
}

/** What lies under an item, or goes on with it, is part of it, so that the numbers stay the source's. */
function foldItems(items: readonly Paragraph[]): string[] {
  const texts: string[] = [];
  for (const item of items) {
    const last = item.continued || item.depth > (items[0]?.depth ?? 0) ? texts.pop() : undefined;
    const gap = item.continued || /[.:;!?]$/.test(last ?? "") ? " " : "; ";
    texts.push(last === undefined ? textOf(item) : last + gap + textOf(item));
  }
  return texts;
}
