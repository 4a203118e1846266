import { splitWhere, unique } from "@/lib/base/collections";
import { splitStably } from "@/lib/base/split-stably";
import type { Paragraph, Sentence } from "@/lib/documents/paragraph";
import { dayOf, isSameDay } from "@/lib/documents/said";
import { analyse, termsOf } from "../keywords/analyse";
import { listNames, namesOfOpening, namesOfTitle } from "../keywords/names";
import type { Entry } from "../keywords/store-entries";

/** In characters: about what a small embedding model reads at once. */
const PASSAGE = { min: 400, max: 1500 };

export type Origin = {
  readonly id: string;
  readonly title: string;
  readonly author: string | null;
  readonly date?: string | null;
};
type Said = Sentence & { readonly paragraph: Paragraph };

/** A source's passages, each a heading or a sentence to a line. One never spans two days, or two sections that could stand alone. */
export function listPassages({ id, title, author, date = null }: Origin, paragraphs: readonly Paragraph[]): Entry[] {
  const sentences = paragraphs.flatMap((paragraph) => paragraph.sentences.map((one): Said => ({ ...one, paragraph })));
  const opensSection = (one: Said, before?: Said): boolean =>
    one.paragraph.headings.join("\n") !== before?.paragraph.headings.join("\n");
  const describe = (one: Said, before?: Said): { size: number; rank: number; text: string } => {
    const rank = opensSection(one, before)
      ? 3
      : one.paragraph !== before?.paragraph
        ? 2 - Math.min(one.paragraph.depth, 1)
        : 0;
    return { size: one.text.length + 1, rank, text: one.text };
  };
  const days = splitWhere(sentences, (one, before) => !isSameDay(one.paragraph.said, before.paragraph.said));
  return days
    .flatMap((some) => splitStably(some, describe, PASSAGE))
    .map((said) => {
      const when = said[0]?.paragraph.said;
      const lines = said.flatMap((one, at) => {
        const { headings, speaker, sentences: own } = one.paragraph;
        const fresh = headings.filter((heading) => !said[at - 1]?.paragraph.headings.includes(heading));
        return [...fresh, speaker && (at === 0 || own[0]?.start === one.start) ? `${speaker}: ${one.text}` : one.text];
      });
      const text = lines.join("\n");
      const headings = unique(said.flatMap(({ paragraph }) => paragraph.headings));
      const subjects = [...[title, ...headings].flatMap(namesOfTitle), ...namesOfOpening(said[0]?.text ?? "")];
      const weak = analyse(`${title} ${text}`).flatMap(({ term, weak }) => (weak ? term : []));
      return {
        ...{ ownerId: id, start: said[0]?.start, end: said.at(-1)?.end, title, text, sourceIds: [id] },
        day: when && dayOf(when, date),
        words: [...termsOf(title), ...termsOf(text)],
        marks: [
          ...unique([...weak, ...termsOf(author ?? "")]),
          ...unique(subjects).map((name) => `=${name}`),
          ...listNames(lines.join(" | ")).map((name) => `@${name}`),
        ],
      };
    });
}
