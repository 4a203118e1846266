// Loads a tagger of some tens of megabytes: import this from code that runs off the main thread only.
import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import { remember } from "./remember";

const nlp = winkNLP(model, ["pos"]);
const lexicon = nlp.readDoc("");

/** `pos` is a Universal Dependencies tag, such as NOUN or VERB. */
export type Token = { readonly text: string; readonly pos: string };

export const tag: (sentence: string) => readonly Token[] = remember(tagWords);

function tagWords(sentence: string): Token[] {
  // Code reads as a noun to English grammar.
  const tokens = nlp.readDoc(sentence.replace(/`[^`]*`/g, "code")).tokens();
  const tags = tokens.out(nlp.its.pos);
  return tokens.out().map((text, position) => ({ text, pos: tags[position] ?? "X" }));
}

/** The tagger's tokens with their dictionary forms and their places in the sentence. */
export function tagInPlace(sentence: string): (Token & { readonly lemma: string; readonly at: number })[] {
  const tokens = nlp.readDoc(sentence).tokens();
  const tags = tokens.out(nlp.its.pos);
  const lemmas = tokens.out(nlp.its.lemma as unknown as typeof nlp.its.pos);
  let end = 0;
  return tokens.out().map((text, position) => {
    const at = Math.max(sentence.indexOf(text, end), end);
    end = at + text.length;
    return { text, pos: tags[position] ?? "X", lemma: lemmas[position] ?? text, at };
  });
}

/** The dictionary form that a word has as a verb, or null if it is never one. The tagger takes "launches" for a noun. */
export const verbLemma: (word: string) => string | null = remember((word) => {
  const found = tagInPlace(`They have ${word} it`)[2];
  const forms = [word.replace(/ies$/, "y"), word.replace(/s$/, ""), word.replace(/es$/, "")];
  if (found?.pos === "VERB" && found.lemma !== word) return found.lemma;
  return forms.find((form) => !/[^s]s$/.test(form) && canBeVerb(form)) ?? null;
});

export function isDictionaryWord(word: string): boolean {
  return !lexicon.isOOV(word.toLowerCase());
}

export const canBeVerb: (word: string) => boolean = remember(
  (word) => isDictionaryWord(word) && /^(VERB|AUX)$/.test(tag(`We will ${word.toLowerCase()} it`)[2]?.pos ?? ""),
);
