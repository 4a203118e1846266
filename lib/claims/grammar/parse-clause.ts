import { verbLemma } from "@/lib/base/english";
import { singular, wordSet } from "@/lib/base/words";
import { PREDICATES } from "../predicates";
import type { Term } from "./terms";
import { CHANGE_VERBS } from "./verbs";

/** A noun phrase or a value, with the preposition before it; an object has none. */
export type Phrase = { readonly prep: string; readonly terms: Term[] };

export type Clause = {
  readonly subject: Term[];
  /** In dictionary form, with its particle: "take over". */
  readonly verb: string;
  /** It tells of something that happened, or of how things once were. */
  readonly past: boolean;
  readonly passive: boolean;
  /** Adverbs such as "now" and "also", wherever they stood. */
  readonly adverbs: string[];
  readonly phrases: Phrase[];
};

const AUXILIARIES = wordSet("is are was were be been being has have had will shall must can may does do did");
const PREPOSITIONS = wordSet(`of for in on at to from by with as until till through via into within after before during
  between per across under over about around since starting effective beginning near`);
const ADVERBS = wordSet(`now also still currently just already officially finally recently henceforth instead again too
  no-longer actually always usually normally typically all both only permanently formally immediately definitely then`);
const PARTICLES = wordSet("up down out off over back forward live place ahead");
/** These lead on to the verb that matters: "is scheduled to launch", "has agreed to lead". */
const LEAD_ON = wordSet(
  "go schedule set reset due expect plan slate agree decide vote resolve continue have need require choose",
);
const KNOWN_VERBS = new Set(
  [...CHANGE_VERBS, ...PREDICATES.flatMap(({ verbs }) => verbs)].map((verb) => verb.split(" ")[0]),
);

const isAuxiliary = (term?: Term): boolean => term !== undefined && AUXILIARIES.has(term.lower) && !term.isName;
const isAdverb = (term?: Term): boolean => term !== undefined && ADVERBS.has(term.lower);

export function lemmaOfVerb(term: Term | undefined): string | null {
  if (!term || term.type || term.isName || PREPOSITIONS.has(term.lower) || isAdverb(term)) return null;
  if (!/^(?:VERB|NOUN|PROPN|ADJ|AUX)$/.test(term.pos)) return null;
  const { lower } = term;
  const forms = [lower, singular(lower), ...[/ed$|ing$/, /d$/, /.ed$/].map((ending) => lower.replace(ending, ""))];
  return (
    forms.find((form) => KNOWN_VERBS.has(form)) ??
    (term.pos === "VERB" && term.lemma !== lower ? term.lemma : verbLemma(lower))
  );
}

/** Where the verb starts. The tagger often takes a verb for a noun, so agreement and the verbs we know count too. */
export function findVerb(terms: readonly Term[]): number {
  const auxiliary = terms.findIndex((term, at) => at > 0 && isAuxiliary(term) && terms[at - 1]?.lower !== "to");
  if (auxiliary > 0) return auxiliary;
  const scores = terms.map((term, at) => {
    const before = terms.slice(0, at).findLast((one) => !isAdverb(one));
    const lemma = lemmaOfVerb(term);
    if (!before || !lemma || /[^r]ing$/.test(term.lower) || PREPOSITIONS.has(before.lower)) return 0;
    if (/^(?:DET|CCONJ|PART)$/.test(before.pos) || /^(?:our|its|their|'s|new)$/.test(before.lower)) return 0;
    const isPlural = /^(?:we|they|i|staff|people|children|team)$|[^s]s$/.test(before.lower);
    const isOwnPast = /^(?:cut|set|put)$/.test(lemma);
    if (
      term.lower === lemma &&
      !isPlural &&
      !isOwnPast &&
      !terms.slice(0, at).some((one) => PREPOSITIONS.has(one.lower))
    )
      return 0;
    // In "the team tracks bugs", "bugs" cannot be the verb of "tracks".
    if (
      term.lower === `${lemma}s` &&
      isPlural &&
      before.lower !== "team" &&
      !before.isName &&
      at > 1 &&
      lemmaOfVerb(before) &&
      term.pos !== "VERB"
    )
      return 0;
    const after = terms[at + 1];
    if (!after || after.lower === "of") return term.pos === "VERB" ? 1 : 0;
    const isOpening =
      after.type || after.isName || PREPOSITIONS.has(after.lower) || PARTICLES.has(after.lower) || after.pos === "DET";
    return (
      1 +
      Number(term.pos === "VERB") +
      Number(KNOWN_VERBS.has(lemma)) +
      Number(Boolean(isOpening)) +
      2 * Number(isAdverb(terms[at - 1]) || before.pos === "PRON") -
      at / 100
    );
  });
  const best = Math.max(...scores);
  return best > 0.9 ? scores.indexOf(best) : -1;
}

/** Reads one simple clause. */
export function parseClause(terms: readonly Term[]): Clause | null {
  const start = findVerb(terms);
  if (start < 0) return null;
  const skipAdverbs = (from: number): number => (isAdverb(terms[from]) ? skipAdverbs(from + 1) : from);
  let [at, past, passive, verb] = [start, false, false, ""];
  for (;;) {
    const term = terms[at] as Term;
    const next = skipAdverbs(at + 1);
    const following = terms[next];
    const isBe = /^(?:is|are|was|were|be|been|being)$/.test(term.lower);
    const lemma = isBe ? "be" : /^ha(?:s|ve|d)$/.test(term.lower) ? "have" : (lemmaOfVerb(term) ?? term.lower);
    const isInflected = term.lower !== lemma && !/(?:s|ing)$/.test(term.lower);
    passive = verb === "be" && !isBe && !/ing$/.test(term.lower);
    past ||=
      /^(?:was|were|had|did)$/.test(term.lower) ||
      (verb === "have" && !isBe) ||
      (!verb && !isAuxiliary(term) && isInflected);
    verb = lemma;
    const followingLemma = lemmaOfVerb(following);
    const isParticiple =
      followingLemma !== null &&
      (/^(?:cut|set|put|run|become|come)$/.test(followingLemma) ||
        (following?.lower !== followingLemma && !/s$/.test(following?.lower ?? "")));
    const takesVerb = isBe || lemma === "have" ? isParticiple : followingLemma !== null;
    if (isAuxiliary(term) && (takesVerb || isAuxiliary(following) || following?.lower === "due")) at = next;
    else if (LEAD_ON.has(lemma) && following?.lower === "to" && isInfinitive(terms[next + 1]))
      [at, past, verb] = [next + 1, past && passive, "to"];
    else break;
  }
  const rest = terms.slice(at + 1);
  const particle =
    rest[0] &&
    !rest[0].isName &&
    (PARTICLES.has(rest[0].lower) || (verb === "look" && rest[0].lower === "after")) &&
    verb !== "be" &&
    !(rest[0].lower === "over" && verb !== "take" && rest[1]?.type) &&
    !(rest[0].lower === "up" && rest[1]?.lower === "to" && !/^(?:go|move|bump|put)$/.test(verb));
  return {
    subject: terms.slice(0, start).filter((term) => !isAdverb(term)),
    verb: particle ? `${verb} ${rest[0]?.lower}` : verb,
    past,
    passive,
    adverbs: terms.filter(isAdverb).map(({ lower }) => lower),
    phrases: splitPhrases(rest.slice(Number(particle))),
  };
}

function isInfinitive(term: Term | undefined): boolean {
  return term !== undefined && (term.lower === "be" || lemmaOfVerb(term) === term.lower);
}

const QUALIFIES_AMOUNT = /^(?:about|around|roughly|approximately|under|over|~|up|least|most)$/;

/** A value is always a phrase of its own. */
export function splitPhrases(terms: readonly Term[]): Phrase[] {
  const phrases: Phrase[] = [];
  const kept = terms.filter((term, at) => {
    const qualifies = QUALIFIES_AMOUNT.test(term.lower) && terms[at + 1]?.type === "amount";
    const isUpTo = (from: number): boolean => terms[from]?.lower === "up" && terms[from + 1]?.lower === "to";
    return (
      !isAdverb(term) &&
      !qualifies &&
      !isUpTo(at) &&
      !(
        PARTICLES.has(term.lower) &&
        /^(?:to|from|by|until)$/.test(terms[at + 1]?.lower ?? "") &&
        term.lower !== "place"
      )
    );
  });
  for (const term of kept) {
    const open = phrases.at(-1);
    const isBare = open?.terms.every(({ lower }) => /^(?:the|an?)$/.test(lower));
    if (PREPOSITIONS.has(term.lower) && !term.isName) {
      if (open?.terms.length === 0) phrases.pop();
      phrases.push({ prep: open?.terms.length === 0 && open.prep === "as" ? "as of" : term.lower, terms: [] });
    } else if (open && term.type && isBare) open.terms.splice(0, open.terms.length, term);
    else if (!open || term.type || open.terms[0]?.type) phrases.push({ prep: "", terms: [term] });
    else open.terms.push(term);
  }
  return phrases.filter((phrase) => phrase.terms.length > 0);
}
