import { singular } from "@/lib/base/words";
import { findByVerb, findPredicate, rangesOf } from "../predicates";
import type { Assertion } from "./assertion";
import { flatten, isAgent, isDefinite, isNamed, takePredicate } from "./noun-phrase";
import type { Clause, Phrase } from "./parse-clause";
import type { Term } from "./terms";
import { APPOINTS, GIVES_UP, HANDS_OVER, SUCCEEDS, TAKES_OVER } from "./verbs";

/** A person, a firm or a team. A lone capitalised word that opens the sentence may be one, if the verb says so. */
function canHold(terms: readonly Term[] | undefined): terms is Term[] {
  if (!terms?.length || !isDefinite(terms) || isAgent(terms)) return false;
  const isWord =
    terms.length <= 2 &&
    terms.every(({ text, type }) => /^\p{Lu}/u.test(text) && !type) &&
    !/^(?:The|Our|An?|We)$/.test(terms[0]?.text ?? "");
  return (
    isWord ||
    (isNamed(terms) && terms.at(-1)?.isName === true) ||
    (terms.length <= 4 && /^(?:team|group|department)$/.test(terms.at(-1)?.lower ?? ""))
  );
}

const isOccasion = ({ terms }: Phrase): boolean =>
  /^(?:date|day)$/.test(terms[0]?.type ?? "") || /^(?:last|this|next|yesterday|today)$/.test(terms[0]?.lower ?? "");

/** A clause that says who holds a role or what fills a place: "Ana leads Heron", "Bo replaces her as treasurer". */
export function readHolder(clause: Clause): Assertion | null {
  const { subject, verb, passive, past, adverbs } = clause;
  const phrases = clause.phrases.filter(
    (phrase) => !isOccasion(phrase) || phrase.prep === "for" || /days$/.test(phrase.terms[0]?.lower ?? ""),
  );
  const take = (...preps: string[]): Term[] | undefined => phrases.find(({ prep }) => preps.includes(prep))?.terms;
  const without = (...taken: (Term[] | undefined)[]): Phrase[] => phrases.filter(({ terms }) => !taken.includes(terms));
  const object = phrases[0]?.prep === "" ? phrases[0].terms : undefined;
  const isNew = adverbs.includes("now") || [...subject, ...(object ?? [])].some(({ lower }) => lower === "new");
  const hold = (
    holder: Term[] | undefined,
    head: Term[] | undefined,
    rest: Phrase[],
    more: Partial<Assertion>,
  ): Assertion | null => {
    if (!isDefinite([...(head ?? []), ...rest.flatMap(({ terms }) => terms)]) || head?.[0]?.type === "amount")
      return null;
    const named = takePredicate(
      flatten(head ?? [], rest).filter(
        ({ lower }, at, all) => at < all.length - 1 || !/^(?:role|position)$/.test(lower),
      ),
      more.predicate && !more.anyRole ? [] : more.anyRole ? ["person"] : rangesOf("name"),
    );
    const predicate = named.predicate ?? more.predicate;
    const anyRole =
      more.anyRole && (!named.predicate || /^(?:responsibility|management)$/.test(head?.at(-1)?.lower ?? ""));
    const one = predicate?.holdsOne !== false;
    return { ...named, values: holder ? [holder] : [], change: isNew, one, ...more, predicate, anyRole };
  };
  const handover = { change: true, anyRole: true, predicate: findPredicate("lead") };
  const role = take("as");

  if (SUCCEEDS.has(verb)) {
    const successor = passive
      ? take("by", "with")
      : (take("with") ?? (verb.startsWith("swap") ? take("for") : subject));
    const was = passive ? subject : object;
    if (
      !successor ||
      !was ||
      !isDefinite(successor) ||
      !isDefinite(was) ||
      !(canHold(successor) || isNamed(successor) || isNamed(was))
    )
      return null;
    const rest = without(successor, was, role);
    const actor = successor !== subject && !passive && !isAgent(subject) ? [{ prep: "for", terms: subject }] : [];
    const isOurs = !role && successor !== subject && isAgent(subject);
    return hold(successor, role, [...rest, ...actor], {
      change: true,
      was,
      ...(isOurs && { predicate: findPredicate("uses"), one: false }),
    });
  }
  if (TAKES_OVER.has(verb) && canHold(subject) && !passive) {
    const isPlain = /^(?:take|step|step up|assume)$/.test(verb);
    if (
      isPlain &&
      !(role && !object) &&
      !/^(?:charge|lead|ownership|responsibility|role)$/.test(object?.at(-1)?.lower ?? "") &&
      !/^over$/.test(phrases[1]?.prep ?? "")
    )
      return null;
    const was = take("from");
    const head = (role ?? object)?.filter(({ lower }) => !/^(?:charge|running|leading|managing|owning)$/.test(lower));
    return hold(subject, head, without(was, role ?? object), { ...(role ? { change: true } : handover), was });
  }
  if (HANDS_OVER.has(verb) && canHold(take("to")) && (verb !== "give" || passive)) {
    const was = take("from") ?? (object && canHold(subject) ? subject : undefined);
    return hold(take("to"), object ?? subject, without(take("to"), was, object), { ...handover, was });
  }
  if (GIVES_UP.has(verb) && canHold(subject) && role)
    return hold(undefined, role, without(role), { change: true, was: subject });
  if (APPOINTS.has(verb)) {
    const holder = passive || verb === "become" ? subject : object;
    const head = role ?? take("to") ?? (holder === subject ? object : undefined);
    const isOne =
      head && !/^an?$/.test(head[0]?.lower ?? "") && !head[0]?.type && /^(?:NOUN|PROPN)$/.test(head.at(-1)?.pos ?? "");
    // A new hire is one more engineer, but "our" auditor is the only one.
    const isSole = !/^(?:hire|engage)$/.test(verb) || /^(?:our|the)$/.test(head?.[0]?.lower ?? "");
    return canHold(holder) && isOne && isSole ? hold(holder, head, without(holder, head), { change: true }) : null;
  }
  if (past) return null;

  const predicate = findByVerb(verb, ["person"]) ?? (passive ? undefined : findByVerb(verb, ["tool"]));
  if (predicate && passive)
    return canHold(take("by")) ? hold(take("by"), subject, without(take("by")), { predicate }) : null;
  if (predicate && object && canHold(subject) && !object[0]?.type && !/^an?$/.test(object[0]?.lower ?? "")) {
    // "Heron runs Postgres 14" and "Heron handles refunds" may be about a program.
    const isProgram = /^(?:run|handle)$/.test(verb) && /^[\d.]+$/.test(object.at(-1)?.text ?? "");
    return predicate.holdsOne && !isProgram && !phrases.some(({ terms }) => terms[0]?.type === "amount")
      ? hold(subject, object, without(object), { predicate })
      : null;
  }
  if (verb === "belong" && canHold(take("to")) && !isNamed(subject))
    return hold(take("to"), subject, without(take("to")), { predicate: findPredicate("owner") });
  if (/^(?:sit|rest|lie|be)$/.test(verb) && canHold(take("with")) && !phrases.some(({ terms }) => terms[0]?.type)) {
    const found = hold(take("with"), subject, without(take("with")), {});
    return found && { ...found, predicate: found.predicate ?? findPredicate("provider") };
  }
  if (!/^(?:be|remain|serve|act)$/.test(verb) || !canHold(subject)) return null;
  const [first, ...rest] = phrases;
  const word = first?.terms.at(-1)?.lower ?? "";
  if (/^(?:charge|responsible|accountable)$/.test(word) && rest[0]) {
    return hold(subject, rest[0].terms, rest.slice(1), {
      predicate: findPredicate(word === "charge" ? "lead" : "owner"),
      anyRole: true,
    });
  }
  // "Ana is the treasurer" names a holder; "Heron is the new booking system for the clinics" defines Heron.
  const head = role ?? object;
  if (!head || head.some(({ type }) => type === "amount") || /^an?$/.test(head[0]?.lower ?? "")) return null;
  const found = hold(subject, head, without(head), {});
  const isOffice =
    /(?:[eo]r|ist|ant|ent|ian|ary|chief|captain|chef|nurse|architect|rep|liaison|warden|principal|counsel)$|^c\wo$/.test(
      singular(head.at(-1)?.lower ?? ""),
    );
  const isMarked =
    /^(?:the|our|new)$/.test(head[0]?.lower ?? "") ||
    head.some(({ lower }) => lower === "'s") ||
    rest.length > 0 ||
    role ||
    (subject.length > 1 && isNamed(subject));
  const isOurs = head[0]?.lower === "our" && isNamed(subject);
  return found &&
    isMarked &&
    head.at(-1)?.pos !== "ADJ" &&
    (isOffice || isOurs || found.predicate?.range === "person" || found.predicate?.name === "provider")
    ? found
    : null;
}
