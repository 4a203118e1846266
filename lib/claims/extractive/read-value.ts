import { tag } from "@/lib/base/english";
import { capitalise } from "@/lib/base/format";
import { FUNCTION_WORDS, isLayoutWord } from "@/lib/base/note-words";
import { withoutNoteMarks } from "@/lib/base/scripts";
import { nameKey, singular, wordsOf } from "@/lib/base/words";
import { hasNameShape } from "@/lib/documents/find-people";
import { resolvePerson } from "@/lib/documents/resolve-person";
import { PAGE_WEIGHT, type Subject, TITLE_WEIGHT } from "../candidate";
import { valueKey } from "../normalise-value";
import { findByNoun, findByVerb, type Predicate, rangesOf } from "../predicates";
import { partsOf } from "../values/compare-values";
import { findValues } from "../values/find-values";
import { findScope, isHedged, isTalk, type Reading, type Setting } from "./setting";

/** A thing and its value, in the sentence's own words. */
type Stated = {
  readonly thing: string;
  readonly value: string;
  readonly verb?: string;
  readonly changes?: boolean;
  readonly isField?: boolean;
};

const MAX_LENGTH = 200;
const MAX_THING_WORDS = 5;
const OPENER = /^(?:update|note|reminder|fyi)[:,] /i;
const EFFECTIVE = /^(?:from|as of|starting) ([^,]{4,20}), /i;
const REASON = /,? (?:because|since|so that|due to|owing to) .*|, (?:as|so|which|not) .*| instead$/;
const MOVED =
  /^(.+?) (?:(?:has|have|is|are|was|will|now|been|be) )*(?:move[sd]?|moving|slip(?:s|ped)|change[sd]|postponed|pushed|delayed|rescheduled|extended|brought forward|raised|increased|reduced|cut|rises|rose|go(?:es|ne)|went)(?: up| down| back)?(?: from(?: \S+){1,4})? (?:to|until)$/;
const IS =
  /^(.+?) (?:is|are|will be|remains|stays)( now)?(?: still)?(?: (due)| scheduled| planned| set| held)?(?: (?:on|at|in|by|for|to))?$/;
/** "The review is in two weeks" gives a date, and no length of time. */
const OFFSET = /^in \w+ (?:day|week)s?$/;
const DOES = /^(.+?)(?: will)?( now)? (goe?s? live|\p{Ll}+)(?: (?:on|at|in|for))?$/u;
const HOLDS = /^(.+?)( now)? (own|lead|chair)s (.+)$/;
const HELD = /^(.+?) (?:is|are)( now)? (own(?=ed)|led|chair(?=ed))(?:ed)? by (.+)$/;
/** These belong to one occasion, or count one report's figures. */
const OF_THE_DAY =
  /^(?:next|last|this|that|these|those|total|net|current|only|other)\b|\b(?:meeting|call|balance|total)$/i;
const TYPE_NAMES: Record<string, string> = {
  date: "date",
  day: "date",
  time: "time",
  every: "frequency",
  length: "duration",
  amount: "amount",
};

/** A slot is filled only where that is plain: `Label: value`, or a whole sentence that gives a date, an amount or a person. */
export function readValue(text: string, setting: Setting): Reading | null {
  if (text.length > MAX_LENGTH || setting.supposed || (setting.paragraph.quoted && !setting.paragraph.written))
    return null;
  const [since = "", effective] = EFFECTIVE.exec(text) ?? [];
  const bare = withoutNoteMarks(text.slice(since.length)).replace(OPENER, "").replace(/[.!]$/, "").replace(REASON, "");
  const stated = isHedged(bare) ? null : (readField(bare, setting) ?? readSentence(bare));
  const slot = stated && nameSlot(stated, setting);
  return slot && { ...slot, text, effective, changes: stated.changes || effective !== undefined || undefined };
}

function readField(text: string, { paragraph, listed }: Setting): Stated | null {
  const { cells, depth, items = [], continued } = paragraph;
  const [, thing, value] =
    cells?.length === 2 ? ["", cells[0]?.[1], cells[1]?.[1]] : (/^([^:]{2,40}): (.+)$/.exec(text) ?? []);
  // Beneath a task or a remark, a field is that one's own.
  const isOwn = depth <= items.length + 1 && !listed && (!continued || items.length > 0) && (cells?.length ?? 2) === 2;
  const isPair = !cells || /^(?:value|details?|)$/i.test(cells[1]?.[0] ?? "");
  return thing && value && isOwn && isPair ? { thing, value, isField: true } : null;
}

function readSentence(text: string): Stated | null {
  for (const { at } of findValues(text).reverse()) {
    const [head, value] = [text.slice(0, at).trimEnd(), text.slice(at)];
    if (!typeOf(value)) continue;
    const [, moved] = MOVED.exec(head) ?? [];
    if (moved) return { thing: moved, value, changes: true };
    const [, coming] = /^(.+?) (?:is|are|will be) in$/.exec(head) || [];
    if (coming && OFFSET.test(`in ${value}`)) return { thing: coming, value: `in ${value}` };
    const [, thing, now, verb] = IS.exec(head) ?? DOES.exec(head) ?? [];
    if (thing)
      return { thing, value, changes: Boolean(now), verb: verb?.replace(/^goes/, "go").replace(/^\w+/, singular) };
  }
  const [, holder, now, verb, held] = HOLDS.exec(text) ?? [];
  if (holder && held) return { thing: held, value: holder, verb, changes: Boolean(now) };
  const [, thing, since, done, value] = HELD.exec(text) ?? /^(.+?) is( now)?() (.+)$/.exec(text) ?? [];
  return thing && value
    ? { thing, value, verb: done === "led" ? "lead" : done || undefined, changes: Boolean(since) }
    : null;
}

/** The type of value that some words are from first to last, if they are one. An amount may have a few words of units. */
function typeOf(words: string): string | undefined {
  if (OFFSET.test(words)) return "date";
  const found = findValues(words);
  const [first] = found;
  if (first?.at !== 0 || first.type === "literal") return undefined;
  const rest = found.reduceRight((text, { at, end }) => text.slice(0, at) + text.slice(end), words);
  const isWhole =
    first.type === "amount"
      ? /^(?: \p{Ll}+)?(?:(?: per| an?| each|\/) ?\p{Ll}+)? ?$/u.test(rest) && (/\d/.test(words) || rest !== "")
      : /^(?:[ ,]|\bat\b|\bon\b)*$/.test(rest);
  return isWhole ? partsOf(valueKey(words, null))[0]?.type : undefined;
}

function nameSlot(stated: Stated, setting: Setting): Omit<Reading, "text"> | null {
  const { verb, isField } = stated;
  const isCalledOff = stated.value === "cancelled" && setting.paragraph.items?.some(({ eventId }) => eventId);
  const type = isCalledOff ? "date" : (typeOf(stated.value) ?? "name");
  const thing = stated.thing.replace(/^(?:the|our) /i, "").replace(/^(.+) (?:of|for) (?:the )?(.+)$/, "$2 $1");
  const words = thing.replace(/['’]s\b/g, "").split(" ");
  const isPlain = (word: string): boolean =>
    /^[\p{L}\d][\p{L}\p{M}\d+#-]*$/u.test(word) &&
    (word.length === 1 || !FUNCTION_WORDS.has(singular(word.toLowerCase())));
  if (
    words.length > MAX_THING_WORDS ||
    !words.every(isPlain) ||
    /^(?:an?|i|\d+)$/i.test(words[0] ?? "") ||
    OF_THE_DAY.test(thing)
  )
    return null;

  const findNoun = (count: number): Predicate | undefined =>
    findByNoun(words.slice(-count).join(" ").toLowerCase(), rangesOf(type));
  const size = verb ? 0 : findNoun(2) ? Math.min(2, words.length) : findNoun(1) ? 1 : 0;
  const known = verb ? findByVerb(verb, rangesOf(type)) : size ? findNoun(size) : undefined;
  const value = type === "name" ? readName(stated.value, known, setting) : stated.value;
  if (!value || (verb && !known) || known?.holdsOne === false) return null;

  const own = words.slice(0, words.length - size).join(" ");
  const isName =
    own !== "" &&
    /^\p{Lu}/u.test(own) &&
    (stated.thing !== thing || /\s\p{Lu}/u.test(own) || (!isField && (verb !== undefined || words.length === 1)));
  const scope = findScope(setting);
  const isAspect = !own || (scope !== null && !known && (isField || (words.length === 1 && !isName)));
  // In a record, a field that is not a known property is a figure of that day's report.
  const isOfTheDay =
    isField &&
    setting.frame.minuted &&
    (known
      ? !own && !setting.titles[0] && !setting.frame.subject?.weight && known.range !== "amount"
      : scope !== setting.frame.subject || !scope);
  // "The project budget" may be any project's. "Log retention" and "session timeout" name what they measure.
  const isVague = own !== "" && wordsOf(own).every(isLayoutWord) && (isField || known?.range !== "length");
  if (
    isOfTheDay ||
    isVague ||
    // "Heron never launches" and "Heron usually opens" give no value.
    (verb && tag(own).at(-1)?.pos === "ADV") ||
    (isTalk(setting.paragraph) && !stated.changes && !(known && own))
  )
    return null;

  const named = isAspect
    ? (scope ?? (known?.range === "person" ? setting.frame.subject : null))
    : scope && nameKey(scope.name) === nameKey(own)
      ? scope
      : null;
  if (!named && !own && type === "name") return null;
  const isProminent =
    isName &&
    !isField &&
    (setting.frame.minuted || words.length > 1 || known !== undefined) &&
    setting.paragraph.depth === 0 &&
    !setting.paragraph.speaker;
  const subject: Subject = (named && isProminent && named.weight > 1 ? { ...named, weight: PAGE_WEIGHT } : named) ?? {
    name: capitalise(own || thing),
    type: "concept",
    weight: isProminent ? PAGE_WEIGHT : TITLE_WEIGHT,
  };
  const predicate =
    known?.name.replace(/date$/, type === "time" ? "time" : "date") ??
    (isAspect ? own.toLowerCase() : TYPE_NAMES[type]);
  const kind = known?.range === "person" ? "relation" : rangesOf(type)[0] === "when" ? "event" : "attribute";
  return predicate ? { kind, subject, predicate, value, holdsOne: true, valueIsPerson: kind === "relation" } : null;
}

/** A name is a value only of a known property. */
function readName(words: string, known: Predicate | undefined, { source }: Setting): string | null {
  const name = words.replace(/^@|^the /, "");
  if (known?.range === "person") {
    const isName = hasNameShape(name) && name !== name.toLowerCase() && tag(name)[0]?.pos !== "PRON";
    return resolvePerson(name, source.people) ?? (isName ? name : null);
  }
  const isShort = known && wordsOf(name).length <= 3 && /^[\p{Lu}\d]/u.test(name) && !/[,;:]/.test(name);
  return isShort ? name : null;
}
