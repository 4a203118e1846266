import { suppressions } from "cldr-segmentation";
import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { wordSet } from "@/lib/base/words";
import { findMonth } from "../metadata/find-month";
import { type Language, opensSentence } from "./guess-language";
import { isMarker } from "./item-marker";

/** A full stop, with the words on either side of it. */
type Stop = {
  /** The few characters before it, and the word or number that they end with. */
  readonly before: string;
  readonly word: string;
  /** The few characters after it and its space, and the word that they begin with. */
  readonly after: string;
  readonly next: string;
};

/** In characters. */
const REACH = 24;
const ENGLISH_ABBREVIATION =
  /(?:^|[\s(])(?:e\.g|i\.e|eg|ie|vs|cf|approx|incl|esp|Mr|Mrs|Ms|Dr|Prof|St|Fig|\p{L}\.\p{L})$/u;
const BEFORE_NUMBER = /^(?:[Nn]o|Nr|[Cc]a|pp?|max|min|mind|env|rd|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)$/;
const MONTH_AND_YEAR =
  /^(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)(?:r?uary|ch|il|e|y|ust|t?ember|ober|\.)? \d{4}/;
const AMOUNT = /^[\d€$£§]/;
/** Unicode's lists of abbreviations. Many are also English words, such as "Test" and "config". */
const LISTED = new Set(
  ["de", "es", "fr", "it", "pt", "ru", "tr"].flatMap((language) => suppressions[language]?.list ?? []),
);
/** Short for a month in one language, and its whole name in another. */
const WHOLE_MONTHS = wordSet("mai mart");
/** The commonest that are no English words: titles, and the words for "for example", "including" and the like. */
const UNMISTAKABLE = wordSet(`
  inkl exkl evtl abzgl allg mio aprox sra srta dott dhr mw np bzw sig.ra dott.ssa núm mevr bijv ong pga evt ang esim klo
  ul godz inż např mudr judr им ок см тов вул напр örn
`);
/** Languages that write "3." for "third" put it before the calendar's words most of all. */
const PERIODS = new Set(
  ["de", "tr"].flatMap((language) => {
    const names = new Intl.DisplayNames(language, { type: "dateTimeField" });
    return ["year", "quarter", "month", "weekOfYear"].map((field) => names.of(field)?.toLowerCase());
  }),
);

/**
 * Whether the stops and closing marks at a place end a sentence. A wrong cut makes a false statement and a missed one
 * only a longer one, so outside English a stop that could be an abbreviation's or an ordinal's is taken for one.
 */
export function endsSentence(text: string, at: number, mark: string, language: Language): boolean {
  const before = text.slice(Math.max(0, at - REACH), at);
  if (at < REACH && isMarker(before.trimStart() + mark)) return false;
  const after = text.slice(at + mark.length, at + mark.length + REACH).trimStart();
  const word = /[\p{L}\p{M}\d.]*$/u.exec(before)?.[0] ?? "";
  const stop = { before, word, after, next: /^[\p{L}\p{M}]*/u.exec(after)?.[0] ?? "" };
  const isLowerCase = /^\p{Ll}/u.test(after);
  // A form's answers say nothing without their question.
  if (mark === "?" && /^[☐☑☒]/.test(after)) return false;
  if (!mark.startsWith(".")) return !(isLowerCase && language === "other" && /[^!?]$/.test(mark));
  if (isLowerCase && (/^\.[^⁰¹²³⁴-⁹]/.test(mark) || /^(?:etc|Inc|Corp|Ltd)$/.test(word))) return false;
  // Only somebody who began in lower case would begin another sentence so.
  if (isLowerCase && language === "other" && !/^\s?\p{Ll}/u.test(text)) return false;
  if (/\d$/.test(word)) return !(mark === "." && isOrdinal(stop, language));
  if (ENGLISH_ABBREVIATION.test(before) || (BEFORE_NUMBER.test(word) && AMOUNT.test(after))) return false;
  if (mark !== ".") return true;
  return !isInitial(stop, language) && (language === "english" || !isAbbreviation(stop, language));
}

function isOrdinal({ before, word, after, next }: Stop, language: Language): boolean {
  if (!/^\d{1,3}$|^\d\d?\.\d\d?$/.test(word)) return false;
  if (/^\d\d?\. ?\d{4}/.test(after) || (/\d\. ?\d\d?$/.test(before) && /^\d{4}/.test(after))) return true;
  const isMonth = (): boolean => Number(word) <= 31 && findMonth(next, true) !== null;
  if (MONTH_AND_YEAR.test(after)) return true;
  if (language === "english") return /^\p{L}+ \d{4}/u.test(after) && isMonth();
  if (opensSentence(next, language) && !/^\p{L}\./u.test(after)) return false;
  // The end of a score, a time, an amount or a code is no ordinal.
  if (language === "other" && !/[\p{L}\d][,:/–-]\d+$/u.test(before)) return true;
  return isMonth() || PERIODS.has(next.toLowerCase());
}

/** As in "J. Okoro" and "z. B. über", but not "We chose plan B. Ana agrees." */
function isInitial({ before, word, after, next }: Stop, language: Language): boolean {
  if (!/(?:^|[\s("“„«]|\.-)\p{L}$/u.test(before) || !/^[\p{Lu}\p{Ll}]$/u.test(word)) return false;
  if (/^\p{L}\./u.test(after)) return true;
  if (opensSentence(next, language)) return false;
  if (language === "other" || /(?:^|[\s(])\p{L}\. \p{L}$/u.test(before)) return true;
  const previous = /(\p{L}+) \p{L}$/u.exec(before)?.[1];
  const labelsSomething = previous !== undefined && !opensSentence(previous.toUpperCase(), language);
  return /^\p{Lu}$/u.test(word) && word !== "I" && /^\p{Lu}\p{Ll}/u.test(next) && !labelsSomething;
}

function isAbbreviation({ before, word, after, next }: Stop, language: Language): boolean {
  const lower = word.toLowerCase();
  const isUnmistakable = UNMISTAKABLE.has(lower);
  const isListed = isUnmistakable || (LISTED.has(`${word}.`) && !FUNCTION_WORDS.has(lower) && !WHOLE_MONTHS.has(lower));
  const hasNoVowel = /^.\p{Ll}+$/u.test(word) && /^[b-df-hj-np-tv-xzčřšžłбвгджзк-нп-тф-щ]+$/.test(lower);
  if (language === "unknown") {
    return isListed && !opensSentence(next, language) && (isUnmistakable || hasNoVowel || AMOUNT.test(after));
  }
  // A title comes before any name, "De Vries" too. A unit comes after its number, and often ends the sentence.
  const isTitle = (isUnmistakable || hasNoVowel) && !/\d (?:\S+\. )?\S+$/.test(before);
  if (opensSentence(next, language) && !isTitle) return false;
  const isShortBeforeAmount = /^\p{L}{1,4}$/u.test(word) && AMOUNT.test(after);
  return isListed || hasNoVowel || isShortBeforeAmount || /^\p{L}{1,4}(?:\.\p{L}{1,4})+$|^[IVX]+$/u.test(word);
}
