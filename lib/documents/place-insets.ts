import { type Flat, tidy } from "./markdown/flatten";
import type { Inset, Sentence } from "./paragraph";

/** An unticked answer, up to the next box. */
const UNTICKED = /☐[^☐☑☒]*/g;

const countSeen = (text: string): number => text.replace(/\s+/g, "").length;

/**
 * Gives a stretch's sentences the insets that lie among them. The sentences have their white space tidied, so places
 * are matched by counting the other characters. An inset between two sentences opens the second.
 */
export function placeInsets<T extends Pick<Sentence, "text" | "insets">>(
  sentences: readonly T[],
  { text }: Flat,
  from: number,
  insets: readonly Inset[],
): T[] {
  let [read, seen] = [from, 0];
  const counted = insets.map((inset) => {
    seen += countSeen(text.slice(read, Math.max(read, inset.at)));
    read = Math.max(read, inset.at);
    return { ...inset, at: seen };
  });
  let [next, passed] = [0, 0];
  return sentences.map((sentence, position) => {
    if (next === counted.length) return sentence;
    const offsets = [...sentence.text.matchAll(/\S/g)].map(({ index }) => index);
    const own: Inset[] = [];
    for (let inset = counted[next]; inset; inset = counted[++next]) {
      if (inset.at - passed >= offsets.length && position < sentences.length - 1) break;
      own.push({ ...inset, at: offsets[inset.at - passed] ?? sentence.text.length });
    }
    passed += offsets.length;
    return own.length > 0 ? { ...sentence, insets: own } : sentence;
  });
}

/** "Paid: ☐ Yes ☑ No" says "Paid: ☑ No". Where the boxes come after their words, nothing is taken out. */
export function withoutUnticked(sentence: Sentence): Sentence {
  const { text, insets } = sentence;
  if (insets || !text.includes("☐") || !/[☑☒]/.test(text) || /[☐☑☒]\P{L}*$/u.test(text)) return sentence;
  let removed = 0;
  const unticked = [...text.matchAll(UNTICKED)].map(({ 0: answer, index }) => {
    removed += answer.length;
    return { at: index + answer.length - removed, text: tidy(answer) };
  });
  return { ...sentence, text: text.replace(UNTICKED, "").trimEnd(), insets: unticked };
}
