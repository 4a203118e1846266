import { isPresent, unique, uniqueBy } from "@/lib/base/collections";
import { abridge } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { nameKey, wordsOf } from "@/lib/base/words";
import { resolvePerson } from "@/lib/documents/find-people";
import { type Accepted, joinNeighbours } from "./accepted";
import type { Candidate, NumberedSentence, SourceContext, Subject } from "./candidate";
import { listCited } from "./candidate";
import { entityId } from "./entity-id";
import { findActor } from "./find-actor";
import { type Frame, findHeadingSubjects, findTitleMention } from "./find-scope";
import { findSlot } from "./find-slot";
import { resolveDay } from "./normalise-value";
import { findReach } from "./reach";
import { readMeaning } from "./read-meaning";
import { pinRelativeDates } from "./relative-dates";
import { findSubjectName, withoutDate } from "./subject-names";

/** Works out what a candidate of the extractive compiler's is about and what it competes with. Equal meanings get equal ids. */
export function resolveCandidate(
  proposed: Candidate,
  sentences: readonly NumberedSentence[],
  source: SourceContext,
  frame: Frame,
): Accepted {
  const actor =
    !proposed.predicate && /^(?:fact|concept)$/.test(proposed.kind) ? findActor(proposed.text, source.people) : null;
  const isOfActor = actor && (!proposed.subject || actor.includes(proposed.subject.name));
  const candidate: Candidate = isOfActor
    ? { ...proposed, subject: { name: actor, type: "person", weight: 1 } }
    : proposed;
  const { kind, items, ordered, rationale, replaces, amends } = candidate;
  const cited = listCited(candidate, sentences) as [NumberedSentence, ...NumberedSentence[]];
  const { paragraph, place } = cited[0];
  const { headings, speaker, repeated } = paragraph;
  const said = repeated ? repeated.date : source.date;
  const { text, dates } = pinRelativeDates(candidate.text, said);
  const subjects = listSubjects(candidate, headings, source, frame);
  const subject =
    (candidate.subject?.weight ? candidate.subject : subjects.find(({ weight }) => weight > 0)) ?? frame.record;
  const subjectId = entityId(subject.name, subject.type);

  const person = (name?: string): string | undefined => name && (resolvePerson(name, source.people) ?? name);
  const owner = person(candidate.owner);
  const given = candidate.valueIsPerson ? person(candidate.value) : candidate.value;
  const { predicate, ...meaning } = readMeaning(
    { ...candidate, owner, value: given },
    // A quote with no date of its own is near enough to its reply to give "1 May" a year.
    { cited, sentences, source, frame, said: said ?? source.date, subjectId },
  );
  const value = kind === "action" ? meaning.task?.progress : given;
  const due = candidate.due && (resolveDay(candidate.due, said) ?? candidate.due);
  const isTheSubject = (heading: string): boolean => nameKey(findSubjectName(heading) ?? "") === nameKey(subject.name);
  const section =
    withoutDate(headings.slice(headings.findLastIndex(isTheSubject) + 1)[0] ?? "").replace(/:$/, "") || undefined;
  const named = [
    speaker,
    owner,
    candidate.valueIsPerson ? value : null,
    subject.type === "person" ? subject.name : null,
  ];
  const wording: Accepted["wording"] = {
    ...{ text, section, minuted: frame.minuted || undefined, speaker, place, repeated, dates },
    ...{ value, owner, due, rationale, replaces, amends, items, ordered },
    cells:
      kind === "fact" && candidate.text === cited[0].text && paragraph.cells?.[0]?.[0] ? paragraph.cells : undefined,
    decision: kind === "decision" ? (subject.type === "record" ? "unplaced" : "placed") : undefined,
    ...meaning,
  };
  return {
    id: hashId(subjectId, ...identify(candidate, wording, predicate?.name)),
    kind,
    subjectId,
    predicate,
    slot: findSlot({ kind, subjectId, predicate: predicate?.name ?? null, task: meaning.task }),
    ...findReach(wording),
    spans: joinNeighbours(cited),
    wording,
    subjects,
    people: unique(named.filter(isPresent)),
  };
}

function listSubjects(
  candidate: Candidate,
  headings: readonly string[],
  source: SourceContext,
  frame: Frame,
): Subject[] {
  const own = candidate.subject ? [candidate.subject] : [];
  const whole = frame.subject ?? frame.record;
  if (candidate.predicate === "attendees") return [whole];
  // What a meeting settled goes to the thing that it was about; the rest of its talk stays with the meeting.
  const isOutcome = candidate.kind === "decision" || candidate.kind === "action";
  const mentions = [...(candidate.mentions ?? []).slice(0, 4), isOutcome ? findTitleMention(source.title) : null]
    .filter(isPresent)
    .map((name): Subject => ({ name, type: "concept", weight: 0 }));
  const headed = findHeadingSubjects(frame, headings, source.people);
  // A page that the author titled keeps its parts; elsewhere a mention beats the source's own page.
  const chain = frame.titled ? [...own, whole] : [...own, ...headed, ...mentions, whole];
  const named = chain.map((subject) => ({ ...subject, name: abridge(subject.name, 160) }));
  const heaviest = (id: string): number =>
    Math.max(...named.filter((s) => entityId(s.name, s.type) === id).map((s) => s.weight));
  return uniqueBy(named, ({ name, type }) => entityId(name, type)).map((s) => ({
    ...s,
    weight: heaviest(entityId(s.name, s.type)),
  }));
}

/** What makes it this claim and no other about its subject. */
function identify(
  { kind, text, items }: Candidate,
  wording: Accepted["wording"],
  predicate: string | undefined,
): unknown[] {
  const { valueKey, task, due, dates = [], link } = wording;
  if (valueKey) return [predicate, valueKey.replaceAll("~", "")];
  const words = wordsOf([text, ...(items ?? [])].join(" ")).join(" ");
  const days = dates.map(({ day }) => day);
  if (kind === "action") return [kind, words, task?.owner, task?.progress, due];
  return [kind === "decision", words, days, link?.older.keys];
}
