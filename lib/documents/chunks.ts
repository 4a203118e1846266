import { hashId } from "@/lib/base/ids";
import { splitStably } from "@/lib/base/split-stably";
import type { Paragraph, Sentence } from "./paragraph";
import { isSameDay } from "./said";

/** In characters. */
const CHUNK = { min: 1200, max: 6000 };

/** What a plan needs to know of a chunk. `hash` is of its words and structure, wherever in the text it lies. */
export type Measure = { readonly hash: string; readonly tokens: number; readonly sentences: number };

const sizeOf = (sentences: readonly Sentence[]): number =>
  sentences.reduce((sum, { text }) => sum + text.length + 1, 0);

/** Cuts before another day or a section if it can, else where another speaker begins, else between paragraphs. */
export function chunkParagraphs(paragraphs: readonly Paragraph[]): Paragraph[][] {
  return splitStably(
    paragraphs.flatMap(divideOverlong),
    (paragraph, before) => ({
      size: sizeOf(paragraph.sentences),
      rank: rankCut(paragraph, before),
      text: paragraph.sentences[0]?.text ?? "",
    }),
    CHUNK,
  );
}

function rankCut({ headings, speaker, depth, said }: Paragraph, before?: Paragraph): number {
  if (before && !isSameDay(said, before.said)) return 21;
  const level = headings.findIndex((heading, at) => heading !== before?.headings[at]);
  if (level >= 0) return 20 - level;
  if (depth > 0) return depth === 1 ? 1 : 0;
  return speaker === before?.speaker ? 2 : 3;
}

function divideOverlong(paragraph: Paragraph): Paragraph[] {
  if (sizeOf(paragraph.sentences) <= CHUNK.max) return [paragraph];
  return splitStably(paragraph.sentences, ({ text }) => ({ size: text.length + 1, rank: 0, text }), CHUNK).map(
    (sentences, at, all) => {
      const span = { start: sentences[0]?.start ?? 0, end: sentences.at(-1)?.end ?? 0 };
      return { ...paragraph, ...span, sentences, code: at === all.length - 1 ? paragraph.code : undefined };
    },
  );
}

export function measureChunk(paragraphs: readonly Paragraph[]): Measure {
  const content = paragraphs.map(({ start: _start, end: _end, code: _code, sentences, ...rest }) => [
    rest,
    sentences.map(({ text }) => text),
  ]);
  const sentences = paragraphs.flatMap((paragraph) => paragraph.sentences);
  // Tokenisers differ, but most give about four bytes of UTF-8 to a token.
  const tokens = Math.ceil(sentences.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 4);
  return { hash: hashId(content), tokens, sentences: sentences.length };
}
