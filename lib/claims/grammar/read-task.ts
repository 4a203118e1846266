import { stem, wordsOf } from "@/lib/base/words";
import type { Progress, Task } from "../wording";
import { isDefinite, isNamed } from "./noun-phrase";
import { lemmaOfVerb, parseClause } from "./parse-clause";
import { stemsOf } from "./read-topic";
import { readTerms, type Term, textOf } from "./terms";
import { isDenied, isUnsure, trimClause } from "./trim-clause";

const SAME_DEED = [
  "write draft prepare create produce author document build make put draw",
  "send share circulate email mail forward distribute submit deliver",
  "book schedule arrange organise organize reserve",
  "contact call phone ask ping reach talk speak chase follow",
  "check review verify investigate look read",
  "fix repair resolve",
  "update revise refresh",
  "buy order purchase",
  "move migrate",
].map((verbs) => verbs.split(" "));
const FINISHES = /^(?:finish|complete|finalise|finalize|do|close)$/;
const DROPS = /^(?:drop|cancel|abandon|scrap|shelve|ditch)$/;
const MAY_REPORT =
  /\b(?:\w{2,}ed|sent|wrote|written|built|made|spoke|bought|paid|ran|done|complete|set|put|no longer|not to)\b/;
const GIVEN_UP = /^(.+?) (?:will no longer|no longer needs? to|(?:have |has )?(?:decided|agreed) not to) (.+)/;
const STATE = /^(.+?) (?:is|are) (?:now )?(?:(done|complete)|no longer (?:needed|required))$/;
const IDLE = new Set(
  stemsOf(
    "up out new final first next week month today tomorrow yesterday last end asap due still again task action item before meeting done",
  ),
);
const MAX_WORDS = 12;

const deedOf = (verb: string): string | undefined =>
  FINISHES.test(verb) ? undefined : stem(SAME_DEED.find((verbs) => verbs.includes(verb))?.[0] ?? verb);

function wordsOfTask(terms: readonly Term[], owner: string | undefined): string[] {
  const lasting = terms.filter(
    ({ type, lower }, at) =>
      !/^(?:date|day|time)$/.test(type ?? "") || (/^(?:q\d|\p{L}+)$/u.test(lower) && terms[at - 1]?.lower === "for"),
  );
  const own = stemsOf(owner ?? "");
  return stemsOf(lasting.map(({ text }) => text).join(" "))
    .filter((word) => !IDLE.has(word) && !own.includes(word))
    .slice(0, MAX_WORDS);
}

const ROUTINE = new Set(
  stemsOf(
    "comment issue ticket tracking pr reply response feedback message note email summary update look writeup thread",
  ),
);

/** "Leave a comment" and "review it" are asked again and again, each time of something else. */
export function isRoutine({ words }: Task): boolean {
  return words.every((word) => ROUTINE.has(word));
}

/** What an action asks for, without who does it or by when. */
export function readTask(text: string, owner: string | undefined, progress: Progress): Task {
  const [name = ""] = wordsOf(owner ?? "");
  const opensWithOwner = name !== "" && wordsOf(text)[0] === name;
  const order = opensWithOwner ? text.replace(/^.{1,50}?(?: to | will |: | [—–-] |\] )/, "") : text;
  const terms = readTerms(
    `We ${order.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()).replace(/\([^()]*\)|,? (?:because|so that) .*/g, "")}`,
  ).slice(1);
  const start =
    opensWithOwner && order === text ? terms.findIndex((term) => !wordsOf(owner ?? "").includes(term.lower)) : 0;
  const verb = lemmaOfVerb(terms[start]);
  return {
    verb: verb ? deedOf(verb) : undefined,
    words: wordsOfTask(terms.slice(verb ? start + 1 : 0), owner),
    owner,
    progress,
  };
}

/** The task that a statement reports as done or dropped: "Bo sent the plan", "We dropped the survey". */
export function readReport(text: string, speaker: string | undefined): Task | undefined {
  if (text.length > 200 || !MAY_REPORT.test(text) || isUnsure(text)) return undefined;
  const { core } = trimClause(text);
  const [, who, task] = GIVEN_UP.exec(core.replace("no-longer", "no longer")) ?? [];
  if (who && task) return { ...readTask(task, isNamed(readTerms(who)) ? who : undefined, "dropped"), reported: true };
  const [, thing, done] = STATE.exec(core.replace("no-longer", "no longer")) ?? [];
  if (thing) return report(undefined, readTerms(thing), undefined, done ? "done" : "dropped");
  const clause =
    isDenied(core) || /\b(?:almost|nearly|partly|half|part of|some of)\b/.test(core)
      ? null
      : parseClause(readTerms(core));
  if (!clause || !(clause.past || (clause.passive && !/\b(?:be|being)\b/.test(core)))) return undefined;
  const { subject, passive, phrases } = clause;
  if (!isDefinite(phrases.flatMap(({ terms }) => terms))) return undefined;
  const [verb = ""] = clause.verb.split(" ");
  const doer = passive ? phrases.find(({ prep, terms }) => prep === "by" && isNamed(terms))?.terms : subject;
  const name = textOf(doer ?? []);
  const owner = name === "I" ? speaker : /^\p{Lu}/u.test(name) && !/^(?:We|The)\b/.test(name) ? name : undefined;
  const object = [
    ...(passive ? subject : []),
    ...phrases.filter(({ terms }) => terms !== doer).flatMap(({ terms }) => terms),
  ];
  return DROPS.test(verb)
    ? report(undefined, object, undefined, "dropped")
    : report(deedOf(verb), object, owner, "done");
}

function report(
  verb: string | undefined,
  terms: readonly Term[],
  owner: string | undefined,
  progress: Progress,
): Task | undefined {
  const words = wordsOfTask(terms, owner);
  return words.length > 0 && words.length <= 7 ? { verb, words, owner, progress, reported: true } : undefined;
}
