import { splitWhere } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/format";
import { wordsOf } from "@/lib/base/words";
import { isSpeakerName } from "../../find-people";
import type { BodyLine } from "./body-line";
import { PARTICULAR, SIGN_OFF } from "./find-notices";
import { FOOTER_OPENING, THIS_MESSAGE } from "./notice-wordings";

type Line = BodyLine & { readonly index: number };

const CONTACT =
  /@\S|https?:|www\.|\.(?:com|org|net)\b|\+\d[\d ().-]{7}|\b0\d[\d ()./-]{7}|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}/;
/** A name of several words, each with a capital. */
const FIRM = /^\p{Lu}[\p{L}&.'’-]*(?: (?:&|plc|\p{Lu}[\p{L}&.'’-]*))+$/u;
const POSTSCRIPT = /^P\.? ?P?\.? ?S\b/i;
const MAX_LINES = 15;
const MAX_FOOTER_LINES = 30;

/** The positions of the lines with which the writer of one message signs it. `notices` are left aside. */
export function findSignature(all: readonly BodyLine[], writer: string, notices: ReadonlySet<number>): Set<number> {
  const lines = all
    .map((line, index) => ({ ...line, index }))
    .filter(({ words, index }) => words && !notices.has(index));
  const found = new Set<number>();
  for (let at = 0; at < lines.length; ) {
    const signature = readSignature(lines.slice(at, at + MAX_LINES + 1), lines[at - 1], writer);
    at += Math.max(1, signature.length);
    const footer = readFooter(signature, lines.slice(at, at + MAX_FOOTER_LINES + 1), writer);
    for (const { index } of [...signature, ...footer]) found.add(index);
  }
  // Its logos go with it.
  for (const [index, { words }] of all.entries()) {
    if (!words && (found.has(index - 1) || all[index]?.isSigned)) found.add(index);
  }
  return found;
}

/** Those of the lines that are a signature which begins at the first. */
function readSignature(ahead: readonly Line[], above: Line | undefined, writer: string): readonly Line[] {
  const lines = takeWhile(ahead, ({ words }) => !POSTSCRIPT.test(words));
  const [first, second] = lines;
  if (!first) return [];
  const isDashed = first.words === "--";
  if (isDashed || (first.isSigned && above && !above.isSigned && isDetail(first.words))) {
    const block = isDashed ? lines : takeWhile(lines, ({ isSigned }) => Boolean(isSigned));
    // People also divide their text with two dashes, and type it where their program keeps the signature.
    const isSure = first.content === "-- " || block.slice(0, 3).some(({ words }) => isWriter(words, writer));
    const sure = isSure && block.length <= MAX_LINES ? takeWhile(block, ({ words }) => !isNews(words)) : [];
    if (sure.length > 0) return withDetails(lines, sure.length);
    return isDashed ? withDetails(block, 1) : takeWhile(block, ({ words }) => isDetail(words));
  }
  const [, signOff = "", name = ""] = /^([^,]+,) (.+)$/.exec(first.words) ?? [];
  if (SIGN_OFF.test(signOff) && isWriter(name, writer)) return withDetails(lines, 1);
  const isClosing = SIGN_OFF.test(first.words);
  if (second && (isClosing || (above && /^[^.,:\d]{2,30},$/.test(first.words)))) {
    const isSigned = isWriter(second.words, writer) || (isClosing && isSpeakerName(capitalise(second.words)));
    if (isSigned) return withDetails(lines, 2);
  }
  if (isClosing && above && second?.words === "--") return [first];
  if (!above || above.words.endsWith(":") || !isWriter(first.words, writer)) return [];
  // A name by itself may be an answer, or head a list, unless it ends the message or says how to reach its bearer.
  const signature = withDetails(lines, 1);
  // One word with nothing beneath it states nothing, unless it is the answer to "Who will go?"
  if (signature.length === 1 && !first.words.includes(" ")) return [];
  const isLast = signature.length === lines.length || lines[signature.length]?.words === "--";
  const isAfterText = /[.!?)]$/.test(above.words) || !isDetail(above.words);
  return (isLast && isAfterText) || signature.some(({ words }) => CONTACT.test(words)) ? signature : [];
}

/**
 * What a program adds beneath a signature: the rest of its marked block, and those of the message's last paragraphs
 * that speak of the mail itself or of the signature's firm. A postscript, "I", a price or a day shows the writer's hand.
 */
function readFooter(signature: readonly Line[], after: readonly Line[], writer: string): readonly Line[] {
  const isImpersonal = (words: string): boolean => !PARTICULAR.test(words) && !/\bI[ '’]/.test(words);
  if (signature.length === 0 || after.length > MAX_FOOTER_LINES) return [];
  const firms = signature
    .flatMap(({ words }) => words.split(/ ?[|,·•] ?/))
    .filter((part) => FIRM.test(part) && !isWriter(part, writer) && !SIGN_OFF.test(part));
  const paragraphs = splitWhere(after, (line, before) => line.index !== before.index + 1);
  return paragraphs.flatMap((lines) => {
    const text = lines.map(({ words }) => words).join(" ");
    if (POSTSCRIPT.test(text)) return [];
    if (signature.at(-1)?.isSigned && lines[0]?.isSigned) return takeWhile(lines, ({ words }) => isImpersonal(words));
    const isAdded = THIS_MESSAGE.test(text) || FOOTER_OPENING.test(text) || firms.some((firm) => text.includes(firm));
    return isAdded && isImpersonal(text) ? lines : [];
  });
}

/** A job, a firm and an address follow the name: as far as a way to reach the writer, and then while they are titles. */
function withDetails(lines: readonly Line[], named: number): readonly Line[] {
  const details = takeWhile(lines.slice(named), ({ words }) => isDetail(words));
  const reached = details.findLastIndex(({ words }) => CONTACT.test(words)) + 1;
  const isTitle = ({ words, index }: Line, at: number): boolean =>
    !/(?:^| )\p{Ll}{4}/u.test(words) ||
    (reached + at < 2 && index === (lines[named + reached + at - 1]?.index ?? 0) + 1);
  return lines.slice(0, named + reached + takeWhile(details.slice(reached), isTitle).length);
}

function isDetail(words: string): boolean {
  const isField = /^[^:]{1,30}: /.test(words) && !CONTACT.test(words) && !/^(?:address|pronouns|\w)\b/i.test(words);
  const isItem = /^(?:[-*•☐☑☒]|\d+[.)]) /.test(words);
  return (
    words.length < 120 && !isField && !isItem && !isSentence(words) && !PARTICULAR.test(words) && !words.endsWith(":")
  );
}

const isSentence = (words: string): boolean =>
  /\S \p{Ll}.*(?<! (?:Ltd|Inc|Co|Corp|plc))[.!?]$|(?: \p{Ll}+){5}/u.test(words);

/** In a signature, a motto or a notice may be a sentence, but none gives a price or a day. */
const isNews = (words: string): boolean => PARTICULAR.test(words) && isSentence(words);

/** "Ana", "Dr Ana Okoro", "– A." or "Ana Okoro | Mill Lane Hall". */
function isWriter(words: string, writer: string): boolean {
  const own = wordsOf(writer.replace(/@.*/, ""));
  const signed = wordsOf(words.replace(/^(?:dr|prof|i\. ?[av]|p\.?pa?)\.? | ?[|(,].*/gi, ""));
  const fits = (word: string): boolean => own.some((name) => name.startsWith(word));
  return signed.length > 0 && signed.length <= 4 && signed.every(fits) && !/[:?]$/.test(words) && !isSentence(words);
}

function takeWhile<T>(items: readonly T[], keeps: (item: T, at: number) => boolean): readonly T[] {
  const end = items.findIndex((item, at) => !keeps(item, at));
  return end === -1 ? items : items.slice(0, end);
}
