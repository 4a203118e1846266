import { groupBy, isPresent, unique } from "@/lib/base/collections";
import { findUnsupported } from "@/lib/base/find-unsupported";
import { abridge } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { hasName, wordsOf } from "@/lib/base/words";
import type { Paragraph, Person } from "@/lib/documents/paragraph";
import { resolvePerson } from "@/lib/documents/resolve-person";
import { dayOf } from "@/lib/documents/said";
import { type Accepted, joinNeighbours } from "../accepted";
import {
  type Candidate,
  listCited,
  type NumberedSentence,
  PAGE_WEIGHT,
  type SourceContext,
  type Subject,
} from "../candidate";
import { idOfSubject } from "../entity-id";
import type { Frame } from "../find-frame";
import { findSlot } from "../find-slot";
import { findEffectiveDay, resolveDay, valueKey } from "../normalise-value";
import { resolvePredicate } from "../predicates";
import { findReach } from "../reach";
import { readRecordPart } from "../record-links";
import { anchorOf, findRelativeDays } from "../relative-days";
import { partsOf } from "../values/compare-values";
import { fillDays, namesOneDay, withoutDays } from "./fill-days";
import { findOwnWords } from "./find-own-words";

export type Passage = {
  readonly sentences: readonly NumberedSentence[];
  readonly source: SourceContext;
  readonly frame: Frame;
  /** Those of the model's people whom the source does name. */
  readonly people: readonly Person[];
  readonly language?: string;
  /** All that the model was shown. */
  readonly setting: string;
  /** The sentences on which a claim of the reply ends. */
  readonly claimed: ReadonlySet<number>;
};

/**
 * Keeps the books for a claim of the model's: its span, its days, its people and its id. Its sentence is stored as
 * the model wrote it, and no rule reads it. A `quoted` one is the source's own sentence.
 */
export function acceptClaim(candidate: Candidate, passage: Passage, quoted = false): Accepted {
  const { sentences, source, frame, language } = passage;
  const cited = listCited(candidate, sentences) as [NumberedSentence, ...NumberedSentence[]];
  const { paragraph, place } = cited[0];
  const dating = findDating(candidate, cited);
  const said = paragraph.repeated ? paragraph.repeated.date : dayOf(dating.said, source.date);
  const fill = (words?: string): string | undefined => words && fillDays(words, said, language).text;
  const { text, dates: filled } = quoted
    ? { text: candidate.text, dates: undefined }
    : fillDays(candidate.text, said, language);
  // What the model left unmarked still counts from its day. A reference's may be any day's.
  const left = [text, fill(candidate.value), fill(candidate.due)].join(" \n");
  const unmarked = findRelativeDays(left, frame.minuted && !paragraph.quoted ? said : null, false);
  const dates = [...(filled ?? []), ...unmarked];

  const subject = findSubject(candidate, passage);
  const subjectId = idOfSubject(subject);
  const [speaker, owner] = [paragraph.speaker, candidate.owner].map(
    (name) => name && (findPerson(name, passage) ?? name),
  );
  const holder = candidate.value && findPerson(candidate.value, passage);
  const value = holder || fill(candidate.value);
  const key = value && candidate.predicate ? valueKey(value, said ?? source.date) : undefined;
  const predicate =
    key && candidate.predicate
      ? resolvePredicate(candidate.predicate, partsOf(key)[0]?.type ?? "name", candidate.holdsOne ?? true)
      : null;
  const kind = predicate && holder ? "relation" : candidate.kind;
  const progress = kind !== "action" ? undefined : candidate.dropped ? "dropped" : candidate.done ? "done" : "open";
  const items = kind === "list" ? listItems(cited) : undefined;

  // A day that was filled in is in the claim's id already, unless that goes by a value which lacks it. A value is
  // the same whenever it is said to have begun.
  const inKey = (predicate && fillDays(`${candidate.value} ${candidate.effective}`, said).dates) || [];
  const apart = (filled ?? []).filter(({ day }) => !day || (predicate && !inKey.some((one) => one.day === day)));
  const anchor = anchorOf(text, [...apart, ...unmarked], said ?? hashId(source.name, dating.said?.dayIf));

  const wording: Accepted["wording"] = {
    text,
    dates: dates.length > 0 ? dates : undefined,
    anchor,
    byModel: true,
    quoted: quoted || undefined,
    under: abridge([source.title, ...paragraph.headings].slice(-2).join(" › "), 240),
    keywords: candidate.keywords,
    minuted: frame.minuted || undefined,
    speaker,
    place,
    repeated: paragraph.repeated,
    value: progress ?? value,
    valueKey: key,
    effective: fillDays(candidate.effective ?? "", said).dates?.[0]?.day ?? findEffectiveDay(candidate.effective, said),
    progress,
    owner,
    due: candidate.due && readDue(candidate.due, said, language),
    rationale: fill(candidate.rationale),
    items,
    rows:
      items && cited.every(({ paragraph }, at) => paragraph.cells || at === 0)
        ? cited.flatMap(({ paragraph }) => (paragraph.cells?.[0]?.[0] ? [paragraph.cells] : []))
        : undefined,
    ordered: items && cited.at(-1)?.paragraph.ordered,
    ...readRecordPart(kind, cited, sentences, source, frame),
  };
  const named = passage.people.filter(({ name }) => hasName(text, name)).map(({ name }) => findPerson(name, passage));
  // An owner may be a team, a label before a colon need not be a speaker, and an exchange is no one speaker's.
  const isOneVoice = cited.every((one) => one.paragraph.speaker === paragraph.speaker);
  const people = [isOneVoice ? speaker : undefined, owner].map((name) => name && findPerson(name, passage));
  const spans = joinNeighbours(cited);
  const meaning = predicate
    ? [predicate.name, value?.toLowerCase()]
    : [kind, wordsOf([text, ...(items ?? [])].join(" ")), owner, progress, wording.due];
  return {
    id: hashId(subjectId, ...meaning, ...(anchor ? [anchor] : [])),
    kind,
    subjectId,
    predicate,
    slot: predicate && findSlot(subjectId, predicate.name),
    ...findReach(wording),
    spans,
    part: findOwnWords(candidate, cited, passage.claimed),
    wording,
    subjects: [subject],
    people: unique(
      [...people, holder, ...named, subject.type === "person" ? subject.name : null].filter(isPresent).filter(Boolean),
    ),
  };
}

/** Of messages of several days, relative dates count from the one that has their words, or else from the last. */
function findDating(
  { text, value, due }: Candidate,
  cited: readonly [NumberedSentence, ...NumberedSentence[]],
): Paragraph {
  const words = fillDays([text, value, due].join(" "), null).dates?.[0]?.words.toLowerCase();
  const own = words ? cited.findLast((one) => one.text.toLowerCase().includes(words)) : undefined;
  return (own ?? cited.at(-1) ?? cited[0]).paragraph;
}

/** The person whom a name or a handle means in this source, under the fullest name that it has for them. */
export function findPerson(name: string, { people, source }: Pick<Passage, "people" | "source">): string | null {
  const key = wordsOf(name).join(" ");
  const isIt = (other: string): boolean => wordsOf(other).join(" ") === key;
  const [found, ...rivals] = people.filter((person) => isIt(person.name) || person.also.some(isIt));
  if (!found) return null;
  const known = rivals.length === 0 ? found.name : [found, ...rivals].find((person) => isIt(person.name))?.name;
  return known ? (resolvePerson(known, source.people) ?? known) : null;
}

/** A subject is a label, and the passage need not contain it. It loses only an address or a long number that is not there. */
function findSubject({ subject }: Candidate, passage: Passage): Subject {
  const { frame, setting, source } = passage;
  const name = withoutDays(subject?.name ?? "")
    .split(" ")
    .filter((word) => !findUnsupported(word, `${setting} ${source.date}`, 31))
    .join(" ");
  if (!subject || !name) return frame.subject?.weight === PAGE_WEIGHT ? frame.subject : frame.page;
  const person = findPerson(name, passage);
  return person ? { name: person, type: "person", weight: PAGE_WEIGHT } : { ...subject, name };
}

/** A calendar day where the words give one, and else the words. */
function readDue(words: string, said: string | null, language?: string): string {
  const { text, dates } = fillDays(words, said, language);
  return (dates ? namesOneDay(words) && dates[0]?.day : resolveDay(words, said)) || text;
}

/** A list's items are the source's own, without the sentence that introduces them. */
function listItems(cited: readonly NumberedSentence[]): string[] {
  const listed = cited.filter(({ paragraph }) => paragraph.depth > 0 || paragraph.cells);
  const items = groupBy(listed.length > 0 ? listed : cited, ({ paragraph }) => paragraph);
  return [...items.values()].map((sentences) => sentences.map(({ text }) => text).join(" "));
}
