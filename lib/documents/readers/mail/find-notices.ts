import { splitWhere } from "@/lib/base/collections";
import type { BodyLine } from "./body-line";
import {
  CAUTION,
  CLASSED,
  FOOTERS,
  HANDLING,
  INSTRUCTION,
  MARKING,
  NOTICES,
  OWNER,
  SENT_FROM,
  SENT_FROM_MAKE,
} from "./notice-wordings";

type Numbered = { readonly index: number; readonly words: string };

const LIST_ADDRESS = /^[^\s@]+@[^\s@]+$|^https?:\S*(?:list|group|subscri)\S*$/;
/** "Hi Tom," and "Tom,", in any language. */
const GREETING = /^\p{Lu}[\p{L} .'’-]{1,40},$|^(?:hi|hello|dear)\b.{0,40}$/iu;
export const SIGN_OFF =
  /^(?:(?:(?:all the|best|kind(?:est)?|warm(?:est)?|many|with|yours|thanks (?:and|&)) ){0,2}(?:regards|wishes|thanks|thank you|cheers|best|sincerely|faithfully|yours(?: truly)?)|(?:mit )?(?:\p{L}+ )?gr(?:ü|u)(?:ß|ss)(?:en?)?|(?:bien )?cordialement|(?:un )?saludos?|atentamente|cordiali saluti|met vriendelijke groet(?:en)?|(?:med )?(?:venlig|vennlig|vänliga?) (?:hilsen|hälsning(?:ar)?)|mvh|pozdrawiam|с уважением)[,!.]?$/iu;
const MAX_MARKING = 300;
const MAX_NOTICE = 3000;
/** How many paragraphs at either end of a message may be a banner or a footer. */
const EDGE = 4;
/** No standing notice or signature gives a price or a day. */
export const PARTICULAR =
  /[£$€¥] ?\d|\d ?(?:[€%]|(?:eur|gbp|usd|kr)\b)|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|\btomorrow\b|\d(?:st|nd|rd|th)? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|e|y|ust|ber))?\b/i;

/**
 * The positions of the lines that a server or a program added to one message: markings, warnings about outside
 * senders, legal and list footers, "Sent from my…". In doubt, a line is the writer's.
 */
export function findNotices(lines: readonly BodyLine[]): Set<number> {
  const numbered = lines.map(({ words }, index) => ({ index, words }));
  const paragraphs = splitWhere(numbered, (line, before) => !line.words !== !before.words).filter(
    ([first]) => first?.words,
  );
  const greeted = paragraphs.slice(0, EDGE).findIndex(([first]) => isGreeting(first?.words ?? ""));
  const closed = paragraphs.findIndex((lines, at) => at > greeted && lines.some(({ words }) => SIGN_OFF.test(words)));
  const banners = paragraphs.slice(0, Math.max(greeted, 1)).filter((lines) => isBanner(joinWords(lines), greeted > 0));
  const found = new Set(banners.flat().map(({ index }) => index));
  for (const [at, paragraph] of paragraphs.entries()) {
    const isFoot = at >= paragraphs.length - EDGE;
    const whole = joinWords(paragraph);
    const kinds = isFoot ? [...NOTICES, ...FOOTERS] : NOTICES;
    // No server writes between the greeting and the sign-off.
    const isInLetter = greeted >= 0 && at > greeted && at < closed;
    const isNotice = (text: string): boolean =>
      !isInLetter && text.length <= MAX_NOTICE && kinds.some((signs) => signs.every((sign) => sign.test(text)));
    const isAfterNotice = found.has(paragraphs[at - 1]?.at(-1)?.index ?? -1);
    // A marking is the first thing in a message or the last. Elsewhere "Internal" is a heading.
    const isOutermost = at === paragraphs.length - 1 || at === 0 || isAfterNotice;
    const isWholeNotice = isNotice(whole);
    for (const [position, stretch] of splitWhere(paragraph, (_line, before) => endsStretch(before.words)).entries()) {
      const text = joinWords(stretch);
      const isAdded =
        ((isWholeNotice || isNotice(text)) && isAllHandling(text)) ||
        (isAfterNotice && isFoot && LIST_ADDRESS.test(text)) ||
        isDrawnRule(lines[stretch[0]?.index ?? 0]) ||
        (isOutermost &&
          (position === 0 || at > 0 || found.has((stretch[0]?.index ?? 0) - 1)) &&
          isMarking(text, whole)) ||
        (text.length < 150 && (SENT_FROM.test(text) || SENT_FROM_MAKE.test(text)));
      if (isAdded) for (const { index } of stretch) found.add(index);
    }
  }
  return found;
}

const isGreeting = (words: string): boolean => GREETING.test(words) && !SIGN_OFF.test(words);

/** At the top, a banner in any wording is in brackets above the greeting, or speaks of the mail in brackets or capitals. */
function isBanner(text: string, isAboveGreeting: boolean): boolean {
  if (text.length > MAX_MARKING || /\d/.test(text) || PARTICULAR.test(text)) return false;
  const isBracketed = /^\[[^[\]]+\]$/.test(text);
  return (isBracketed && isAboveGreeting) || ((isBracketed || !/\p{Ll}/u.test(text)) && CAUTION.test(text));
}

/** In plain text, such a line may underline a heading. */
const isDrawnRule = (line?: BodyLine): boolean => typeof line?.content === "object" && /^[-_=*]{3,}$/.test(line.words);

const joinWords = (lines: readonly Numbered[]): string => lines.map(({ words }) => words).join(" ");

/** Wrapped lines are judged together, so that no sentence is cut in two. */
const endsStretch = (words: string): boolean => /[.!?\]]$/.test(words) || words.length < 45;

const listSentences = (text: string): string[] => text.split(/(?<=[.!?]) (?=\p{Lu})/u);

function isAllHandling(text: string): boolean {
  const isHandling = (sentence: string): boolean => HANDLING.test(sentence) || !/\p{L}/u.test(sentence);
  return !PARTICULAR.test(text) && !/\bI(?: |['’])/.test(text) && listSentences(text).every(isHandling);
}

function isMarking(line: string, paragraph: string): boolean {
  if (line.length > MAX_MARKING) return false;
  const findMarking = (text: string): string | undefined => (MARKING.exec(text) ?? CLASSED.exec(text))?.[0];
  const text = line.replace(OWNER, "");
  const marking = findMarking(text);
  if (!marking) return Boolean(findMarking(paragraph.slice(0, MAX_MARKING))) && INSTRUCTION.test(text);
  const rest = text.slice(marking.length);
  // "Public." may answer a question.
  const isSet = /\p{Lu}{3}/u.test(marking) || !/^\p{L}+[.!] ?$/u.test(marking) || rest !== "";
  const isInstruction = (sentence: string): boolean =>
    INSTRUCTION.test(sentence) || CLASSED.exec(sentence)?.[0] === sentence;
  return isSet && (!rest || (!PARTICULAR.test(rest) && listSentences(rest).every(isInstruction)));
}
