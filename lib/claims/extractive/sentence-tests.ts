import { canBeVerb, type Token, tag } from "@/lib/base/english";
import { capitalise } from "@/lib/base/format";
import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";

const OPENER =
  /^(?:(?:so|well|ok(?:ay)?|yeah|yes|yep|right|oh|also|and|but|then|anyway|basically|actually|however|still|plus|note that|note|n\.?b\.?|update|fyi)[,:]\s+|(?:so|also|and|but|note that)\s+)+/i;
const HEDGE =
  /\b(?:maybe|might|perhaps|probably|possibly|presumably|could|would|seems?|not sure|unsure|unclear|wonder(?:ing)?|let['’]?s|what if|suppose|hopefully|imo|iirc|afaik|kind of|sort of|kinda|sorta)\b|['’]d\b|\bmay (?:be|not|have|need|want|also)\b/i;
const CHATTER =
  /\b(?:um+|uh+|hm+|you know|yeah|lol|thanks(?! to)|thank you|sorry|please|gonna|wanna|stuff)\b|\blike,|\.\.\.|…|^\+1/i;
const PERSONAL = /\b(?:I|[Mm]e|[Mm]y|[Yy]ou|[Yy]our)\b(?!\/)/;
const POINTS_BACK =
  /^(?:it|its|they|their|them|he|she|his|her|which|because|otherwise|instead|therefore|thus|hence|or|e\.g|i\.e|for (?:example|instance)|in (?:that|this|which|other) \w+|as a result|here|both|same|such|another|the (?:other|former|latter|same|reason))\b/i;
const POINTS_AWAY = /\b(?:(?:above|below)(?! [\d£$€])|the following|as follows|like (?:this|so))\b|^see\b/i;
/** Cut off, an aside, or markup rather than prose. */
const FRAGMENT = /[:,：]$|[,;] (?:and|or|but)$|[{}]|=>|^(?:[#(^|]|\/\/|\.\.|\[\^)|(?:^| )>(?: |$)/;
const NO_NEWS = /^(?:no|nothing|not much|none)\b(?: \w+)? (?:updates?|news|new|progress|change|to report|this week)\b/i;
const COURTESY =
  /^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|(?:many )?thanks?|cheers|(?:all the |with )?(?:best|kind|warm)(?: regards| wishes|\W*$)|regards|sincerely|yours|sent from|sounds|looks good|got it|will do|noted|no (?:problem|worries)|you['’]re welcome|see you|talk soon|have a|(?:I )?hope|let me know|(?:I['’]m |I am )?looking forward|(?:great|perfect|ok(?:ay)?|sure|agreed)(?:,|\W*$))(?!\p{L})/iu;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;

export const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, "code");

/** A sentence without the words that only tie it to the one before. */
export function trimOpener(text: string): string {
  return capitalise(text.replace(OPENER, "").replace(/(?<=\S)\[\^[\w-]+\]|(?<=[.,])(?:\[\d+\])+/g, ""));
}

export function isQuestion(text: string): boolean {
  return (
    /[?？؟](?:\W*$|\s)/.test(withoutCode(text)) ||
    /^(?:should|shall|can|could|do|does|did|is|are|will) (?:we|i|you|it|there)\b/i.test(text)
  );
}

/** A question, a guess or a suggestion asserts nothing. */
export function isTentative(text: string): boolean {
  return isQuestion(text) || HEDGE.test(withoutCode(text));
}

/** Whether the sentence leans on the one before it: "It is slow", but not "This parser is slow". */
export function pointsBack(text: string): boolean {
  if (POINTS_BACK.test(text)) return true;
  return /^(?:this|that|these|those)\b/i.test(text) && !/^(NOUN|PROPN|ADJ)$/.test(tag(text.slice(0, 60))[1]?.pos ?? "");
}

/** Whether it states something, in words fit to print. It may still lean on its neighbour. */
export function isStatement(text: string): boolean {
  const prose = withoutCode(text);
  if (isTentative(text) || CHATTER.test(prose) || PERSONAL.test(prose) || POINTS_AWAY.test(prose)) return false;
  if (FRAGMENT.test(prose) || /\bwe should\b|^should\b/i.test(prose)) return false;
  if (NO_NEWS.test(prose)) return false;
  const bare = prose.replace(/https?:\/\/\S+/g, "");
  const { length } = wordsOf(bare);
  if (UNSPACED.test(bare)) return bare.length >= 5;
  if (length < 3 || length > 80 || bare.length < prose.length / 2) return false;
  // A full stop is the author's word that this is a sentence, in any language.
  if (/[.!।]["”’)]*$/.test(bare.trim()) && !/^(?:no|not|none|nothing)\b.{0,30}$/i.test(bare)) return true;
  if (!/\p{Script=Latin}/u.test(bare)) return true;
  return hasSubjectAndVerb(bare);
}

/** In a message, "Ship Monday." and "I booked the hall." say something. Greetings and signatures do not. */
export function isMessage(text: string): boolean {
  const prose = withoutCode(text);
  if (COURTESY.test(prose) || isTentative(text) || FRAGMENT.test(prose) || POINTS_AWAY.test(prose)) return false;
  const { length } = wordsOf(prose);
  const isAnswer = /^no[,:] /i.test(prose);
  const isBrief = /[.!]$/.test(prose) || (startsWithVerb(prose) && /\b(?:\d+|\w+day|tomorrow)$/.test(prose));
  return isStatement(text) || (length >= 2 && length <= 80 && (isAnswer || isBrief));
}

/** Speech drops its subjects and points at things in the room. A remark is worth keeping only when it does neither. */
export function isFullRemark(text: string): boolean {
  if (!wordsOf(text).some((word) => FUNCTION_WORDS.has(word))) return true;
  const tokens = tag(text);
  const isBare = ({ text: word }: Token, at: number): boolean =>
    /^(?:this|it|these|those)$/i.test(word) && !/^(NOUN|PROPN|ADJ)$/.test(tokens[at + 1]?.pos ?? "");
  const opensWithVerb = /^(VERB|AUX|INTJ|PART|ADV)$/.test(tokens[0]?.pos ?? "");
  return !opensWithVerb && hasSubjectAndVerb(text) && !tokens.slice(0, 8).some(isBare);
}

function hasSubjectAndVerb(text: string): boolean {
  const tokens = tag(text);
  const verb = tokens.findIndex(({ pos, text: word }, position) => {
    return (pos === "AUX" || (pos === "VERB" && !/ing$/.test(word))) && tokens[position - 1]?.text !== "to";
  });
  const opensClause = /^(SCONJ|CCONJ)$/.test(tokens[0]?.pos ?? "") && !text.includes(",");
  return !opensClause && tokens.slice(0, Math.max(verb, 0)).some(({ pos }) => /^(NOUN|PROPN|PRON)$/.test(pos));
}

export function startsWithVerb(text: string): boolean {
  const [first = ""] = wordsOf(text);
  return canBeVerb(first) && !/(?:[^e]ed|ing|[^s]s)$/.test(first.replace(/^(bring|ping)$/, ""));
}
