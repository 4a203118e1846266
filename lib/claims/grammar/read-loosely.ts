import type { Assertion } from "./assertion";
import { isPadding } from "./noun-phrase";
import { readTerms } from "./terms";
import { isBygone, isDenied, isUnsure } from "./trim-clause";
import { REPORTS } from "./verbs";

const MAX_WORDS = 12;
const CHANGED =
  /\b(?:now|going forward|instead|no longer|new|(?:rais|lower|increas|reduc|mov|push|chang|extend|postpon|reschedul|revis|bump|slipp)(?:e|ed|es|ing)|cut|up from|down from)\b/i;
const ADDED = /\b(?:also|too|for now|as well|additional\w*|another|extra|second|by \W?\d)/i;
const BEFORE_OLD_VALUE = /\b(?:from|instead of|rather than|previously|was|replac\w+) (?:the )?$/i;

/** A statement whose grammar was not understood, as the values in it and the words around them. */
export function readLoosely(text: string, isDecision: boolean): Assertion | undefined {
  if (text.length > 200 || !/.\p{Lu}|\d/u.test(text) || isUnsure(text) || isDenied(text) || isBygone(text))
    return undefined;
  // Names alone give little to go by, so only a short statement is kept for them.
  if (!isDecision && text.length > 80 && !/\d/.test(text)) return undefined;
  const terms = readTerms(text);
  if (terms.some((term) => term.pos === "VERB" && REPORTS.has(term.lemma))) return undefined;
  const change = CHANGED.test(text) && !ADDED.test(text);
  // What happened stays true.
  const isPast = terms.some(
    ({ lower, pos }, at) =>
      /^(?:was|were|had)$/.test(lower) ||
      (pos === "VERB" && /ed$/.test(lower) && /^(?:PRON|PROPN|NOUN)$/.test(terms[at - 1]?.pos ?? "")),
  );
  const runs = terms.flatMap((term, at) => {
    if (term.type) return [[term]];
    const end = terms.findIndex((other, index) => index > at && !other.isName);
    return term.isName && !terms[at - 1]?.isName ? [terms.slice(at, end < 0 ? undefined : end)] : [];
  });
  const was =
    change && runs.length > 1 ? runs.find(([first]) => BEFORE_OLD_VALUE.test(text.slice(0, first?.at))) : undefined;
  const about = terms.filter((term) => !term.type && !isPadding(term) && !(change && CHANGED.test(term.text)));
  const isHistory = isPast && !isDecision && !was && !/\bnow\b/.test(text);
  if (isHistory || runs.length === 0 || runs.length > 4 || about.length > MAX_WORDS) return undefined;
  const values = runs.filter((run) => run !== was);
  return { about, values, was, change, one: false };
}
