import { type Flat, tidy } from "./markdown/flatten";
import type { Sentence } from "./paragraph";
import { endsSentence } from "./sentences/ends-sentence";
import { guessLanguage } from "./sentences/guess-language";

const MAX_SENTENCE = 1500;
/** Stops, then closing quotes and brackets, then the marks of notes. */
const ENDING =
  /(?<![.!?؟।])[.!?؟।]+(?:["'”’“»«)\]]|\s»(?=\s))*(?:\[\^?\w{1,12}\]|[⁰¹²³⁴-⁹˒])*(?=\s)|[。！？]+[」』”]*/g;

/** The sentences in a range of flattened text. Nothing inside code ends one. */
export function splitSentences(flat: Flat, from: number, to: number): Sentence[] {
  const text = flat.text.slice(from, to);
  const masked = text.replace(/`[^`]*`/g, (code) => "x".repeat(code.length));
  const endings = [...masked.matchAll(ENDING)];
  const language = endings.length > 0 ? guessLanguage(masked) : "unknown";
  const ends = endings
    .filter(({ 0: mark, index }) => endsSentence(masked, index, mark, language))
    .map(({ 0: mark, index }) => index + mark.length);

  const sentences: Sentence[] = [];
  let start = 0;
  for (const sentenceEnd of [...ends, text.length]) {
    while (start < sentenceEnd) {
      const end = sentenceEnd - start > MAX_SENTENCE ? breakOverlong(text, start) : sentenceEnd;
      const words = text.slice(start, end);
      const [first, last] = [end - words.trimStart().length, start + words.trimEnd().length];
      const links = listLinks(flat, from + first, from + last);
      if (first < last) sentences.push({ ...flat.spanOf(from + first, from + last), text: tidy(words), ...links });
      start = end;
    }
  }
  return sentences;
}

function listLinks({ links }: Flat, from: number, to: number): Pick<Sentence, "links"> {
  const own = links.slice(countBefore(links, from), countBefore(links, to));
  return own.length > 0 ? { links: own.map(({ at: _at, ...link }) => link) } : {};
}

/** By halving, since one paragraph may hold thousands of links. */
function countBefore(links: Flat["links"], offset: number): number {
  let [low, high] = [0, links.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((links[middle]?.at ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function breakOverlong(text: string, start: number): number {
  const window = text.slice(start, start + MAX_SENTENCE).replace(/[\uD800-\uDBFF]$/, "");
  return start + (window.lastIndexOf(" ") > MAX_SENTENCE / 2 ? window.lastIndexOf(" ") : window.length);
}
