import { FUNCTION_WORDS } from "@/lib/base/note-words";
import { wordSet } from "@/lib/base/words";

/** "unknown" is a note too short or terse to tell. */
export type Language = "english" | "other" | "unknown";

/**
 * The commonest articles, pronouns, prepositions and conjunctions that are not also English words. A line each for
 * German, Dutch, the Nordic languages, French, Spanish and Portuguese, Italian, the Slavic languages, Finnish and Turkish.
 */
const OTHER_WORDS = wordSet(`
  der die das den dem des ein eine einen einem einer und ist sind wird nicht mit von vom zum zur im bis auf aus bei nach seit
  ich wir sie er es diese dieser dieses aber auch dann danach wenn
  de het een en van voor niet zijn wordt met naar bij ik wij hij zij ze dit deze dat maar ook
  og och det ett att av af til ikke inte som har fra jeg jag vi han hun hon dette detta
  le la les un une du et est sont dans avec sur pas au aux il elle ils nous ce cette mais
  el los las una del que por para con se este esta pero uma da dos na em ele ela foi
  di che della nel alla gli lo sono questo questa
  je jest nie ze za od do po ale jak jako su ovo
  ja ei oli ovat mutta kun ve bir bu ile
`);
/** English words that are as common in another of those languages. */
const SHARED = wordSet(`
  a an as at be by do for had her i in is my no of on over per re s so t to up via vs was we will also all
  café cafés résumé fête naïve façade décor cliché fiancé fiancée
`);
/** In characters. */
const SAMPLE = 2000;

/** Only whether a text is English, since full stops follow much the same rules in the other languages. */
export function guessLanguage(text: string): Language {
  let lead = 0;
  // Capitals mark acronyms, and names such as "Van" and "São Paulo".
  for (const [word] of text
    .slice(0, SAMPLE)
    .matchAll(/(?<=^|[.!?:] )\p{Lu}\p{Ll}+|(?<![^\s(])\p{Ll}+(?![^\s.,:;!?)])/gu)) {
    const lower = word.toLowerCase();
    if (SHARED.has(lower)) continue;
    if (FUNCTION_WORDS.has(lower)) lead++;
    else if (OTHER_WORDS.has(lower) || (/[^a-z]/.test(lower) && (word === lower || !/[a-z]/.test(lower)))) lead--;
  }
  if (lead === 0) return "unknown";
  return lead > 0 ? "english" : "other";
}

/** Such a word has a capital only because it opens a sentence. */
export function opensSentence(word: string, language: Language): boolean {
  const lower = word.toLowerCase();
  if (word === lower) return false;
  return language === "other" ? OTHER_WORDS.has(lower) || SHARED.has(lower) : FUNCTION_WORDS.has(lower);
}
