import { unique } from "@/lib/base/collections";
import { hashId } from "@/lib/base/ids";
import { contentWords } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import { hasNameShape } from "@/lib/documents/find-people";
import { dayOf } from "@/lib/documents/said";
import type { Accepted } from "../accepted";
import { type Candidate, listCited, type NumberedSentence, type SourceContext, type Subject } from "../candidate";
import { idOfSubject } from "../entity-id";
import type { Frame } from "../find-frame";
import { findSlot } from "../find-slot";
import { listTitles } from "../list-titles";
import { findEffectiveDay, resolveDay, valueKey } from "../normalise-value";
import { findReach } from "../reach";
import { readRecordPart } from "../record-links";
import { listSubjects } from "./list-subjects";
import { STATE } from "./read-action";
import { readDays } from "./read-days";
import { toLines } from "./to-lines";

/** Fewer words than this, as in "leave a comment", are one task only under one subject. */
const OWN_TASK_WORDS = 3;

/** Keeps the books for a candidate in the source's own words: its span, its layout, its subjects and its id. */
export function acceptPassage(
  candidate: Candidate,
  sentences: readonly NumberedSentence[],
  source: SourceContext,
  frame: Frame,
): Accepted {
  const { kind, predicate: property, owner, rationale, changes } = candidate;
  const cited = listCited(candidate, sentences) as [NumberedSentence, ...NumberedSentence[]];
  const [{ paragraph, place, start }] = cited;
  const { headings, speaker, repeated } = paragraph;
  const said = repeated?.date ?? dayOf(paragraph.said, source.date);
  const excerpt = joinSentences(cited);
  const text = candidate.text || excerpt;
  const subjects = listSubjects(paragraph, candidate.subject, source, frame);
  const matter = frame.minuted ? listTitles(paragraph, source.people)[0] : undefined;
  const subjectId = idOfSubject(candidate.subject ?? findHome(subjects, matter, frame));
  const progress = kind !== "action" ? undefined : candidate.dropped ? "dropped" : candidate.done ? "done" : "open";
  const occasion = said ?? hashId(source.name, paragraph.said?.dayIf);
  const { dates, anchor, value, due } = readDays({ ...candidate, text }, paragraph, frame, said, occasion);
  const key = property && value ? valueKey(value, said) : undefined;
  const wording: Accepted["wording"] = {
    text,
    passage: { headings, lines: toLines(cited, source.name), dataRows: source.dataRows ?? undefined },
    section: matter?.name,
    minuted: frame.minuted || undefined,
    within:
      key && !frame.minuted && frame.titled && !isNamed(text, candidate.subject) ? idOfSubject(frame.page) : undefined,
    speaker,
    place,
    repeated,
    dates,
    anchor,
    value: progress ?? candidate.value,
    valueKey: key,
    changes,
    effective: findEffectiveDay(candidate.effective, said),
    progress,
    owner,
    due: due && (resolveDay(due, said) ?? candidate.due),
    rationale,
    ...readRecordPart(kind, cited, sentences, source, frame),
  };
  const task = progress && findTaskSlot(candidate, subjectId);
  // A plain sentence is its own source's. Only a value and a task are one claim wherever they are given.
  const meaning = key
    ? [property, key.replaceAll("~", "")]
    : progress
      ? [kind, wordsOf(text), owner, progress, wording.due]
      : [idOfSubject(frame.page), headings, kind, text, ...(paragraph.said ? [occasion] : [])];
  const present = cited.flatMap(({ listing }) => (listing?.present ? listing.people : [])).map(({ name }) => name);
  const named = [
    ...cited.map((one) => one.paragraph.speaker),
    owner,
    candidate.valueIsPerson ? candidate.value : undefined,
  ];
  return {
    id: hashId(subjectId, ...meaning, ...(anchor ? [anchor] : [])),
    kind,
    subjectId,
    namesSubject: candidate.subject !== undefined,
    predicate: key && property ? { name: property, holdsOne: candidate.holdsOne === true } : null,
    slot: task ?? findSlot(subjectId, (key && property) || null),
    ...findReach(wording),
    spans: [{ start, end: (cited.at(-1) ?? cited[0]).end, excerpt, speaker, said: paragraph.said }],
    wording,
    subjects,
    people: unique([
      ...named
        .filter((name) => name !== undefined)
        .filter((name) => source.people.includes(name) || hasNameShape(name)),
      ...present,
    ]),
  };
}

function joinSentences(cited: readonly NumberedSentence[]): string {
  return cited
    .map(({ text, paragraph }, at) => {
      const before = cited[at - 1]?.paragraph;
      const speaker =
        before && paragraph.speaker && paragraph.speaker !== before.speaker ? `${paragraph.speaker}: ` : "";
      return before && before !== paragraph ? `/ ${speaker}${text}` : text;
    })
    .join(" ");
}

function findHome(subjects: readonly Subject[], matter: Subject | undefined, frame: Frame): Subject {
  const [own] = [matter, frame.subject].filter((one) => one?.weight && subjects.some(({ name }) => name === one.name));
  return own ?? frame.page;
}

/** "The default port" may be another one in each reference. "Heron's budget" is the same in all. */
function isNamed(text: string, subject?: Subject): boolean {
  return subject !== undefined && text.includes(subject.name);
}

/** Two actions are one when they have the same owner and the same words, under any heading. */
function findTaskSlot({ text, owner = "", due = "" }: Candidate, subjectId: string): string {
  const aside = new Set(contentWords(`${owner} ${due} due before volunteered agreed going`));
  const words = unique(contentWords(text.replace(STATE, ""))).filter((word) => !aside.has(word));
  return hashId("action", wordsOf(owner)[0], words.sort(), words.length < OWN_TASK_WORDS && !owner && subjectId);
}
