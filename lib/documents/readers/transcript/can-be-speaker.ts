import { isDictionaryWord } from "@/lib/base/english";
import { FUNCTION_WORDS, isLayoutWord } from "@/lib/base/note-words";
import { singular, wordsOf } from "@/lib/base/words";
import { isSpeakerName } from "../../find-people";

const MAX_WORDS = 6;
const NUMBERED = /^(?:\p{L}[\p{L}\p{M} -]{0,24}[ _#]?\d{1,3}|\+?[\d ()*-]{7,})$/u;

const bare = (label: string): string => label.replace(/ ?(?:\([^()]*\)|（[^（）]*）)/g, "").trim() || label;

/** Meeting programs show whatever people type as their names, so this rules out only what reads as a sentence or a field. */
export function canBeSpeaker(label: string): boolean {
  const name = bare(label);
  if (isSpeakerName(name) || NUMBERED.test(name)) return true;
  const words = wordsOf(name);
  const isPhrase = words.length > 1 && FUNCTION_WORDS.has(words.at(-1) ?? "") && (words.at(-1)?.length ?? 0) > 1;
  return (
    words.length > 0 &&
    words.length <= MAX_WORDS &&
    !/[!?。，]|\p{L}{4}\.(?: |$)/u.test(name) &&
    !isPhrase &&
    !words.every(isLayoutWord)
  );
}

/** Whether a label is somebody's by its look alone: a numbered speaker, or a name or a handle that is not plain English. */
export function isLikelySpeaker(label: string): boolean {
  const name = bare(label);
  if (/^(?:speaker|participant|unknown)/i.test(name)) return isSpeakerName(name);
  const words = wordsOf(name);
  return canBeSpeaker(name) && (isSpeakerName(name) || words.length <= 2) && words.some(isUnknown);
}

/** The same, or else written as a full name is, like "Mark Hill". */
export function isNameLike(label: string): boolean {
  return isLikelySpeaker(label) || (isSpeakerName(label) && /\p{Ll} \p{Lu}\p{Ll}/u.test(label));
}

const isUnknown = (word: string): boolean =>
  /\p{L}/u.test(word) && !isDictionaryWord(word) && !isDictionaryWord(singular(word));

/** "Okoro, Ana (Guest)" is Ana Okoro. */
export function nameOf(label: string): string {
  return bare(label).replace(/^((?:\p{Ll}+ )*[^, ]+), (?!(?:PhD|Jr|Sr|\p{Lu}{2,4})\.?$)([^,]+)$/u, "$2 $1");
}
