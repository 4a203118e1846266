import { wordsOf } from "@/lib/base/words";
import { writeLines } from "../../markdown/write";
import type { Part } from "../draft";
import { listPlainLines } from "./body-line";

/** What programs write in plain text in place of a link or a picture. */
const STAND_IN = /https?:\S+|\[[^[\]\n]{0,200}\]|\S{1,64}@\S+/g;
/** In Markdown: words that are struck, raised, lowered or ticked. */
const MARKED = /~~|[\u2070-\u209f¹²³☐☑☒]|- \[[ x]\]/;

/**
 * A mail's plain version is sometimes written apart from its HTML. Its own paragraphs are then shown, and assert
 * nothing. They are not where they could be a garbled copy: of marked words, or with other figures.
 */
export function writePlainRest(plain: string, shown: readonly Part[]): Part[] {
  const markdown = shown.map((part) => part.markdown).join("\n");
  const seen = wordsOf(markdown.replace(/\]\([^()]*\)|[*[\]\\]/g, "").replace(STAND_IN, " "));
  const text = listPlainLines(plain)
    .map(({ words }) => words)
    .join("\n");
  if (MARKED.test(markdown) || wordsOf(text).length < seen.length / 2) return [];
  const known = new Set([...seen, ...listPairs(seen)]);
  const own = text.split(/\n{2,}/).filter((paragraph) => {
    const words = wordsOf(paragraph.replace(STAND_IN, " "));
    const isNew = (word: string): boolean => !known.has(word);
    const differs = paragraph.split(STAND_IN).some((stretch) => listPairs(wordsOf(stretch)).some(isNew));
    return differs && !words.some((word) => /\d/.test(word) && isNew(word));
  });
  const lead = "Its plain-text version has other words:";
  return own.length > 0 ? [lead, ...own].map((one) => ({ markdown: writeLines(one), voice: "silent" })) : [];
}

function listPairs(words: readonly string[]): string[] {
  const plain = words.filter((word) => /^\p{L}+$/u.test(word));
  return plain.slice(1).map((word, at) => `${plain[at]} ${word}`);
}
