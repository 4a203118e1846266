import type { Candidate, NumberedSentence, SourceContext } from "./candidate";
import { type Frame, findScope } from "./find-scope";
import { isRoutine, readReport, readTask } from "./grammar/read-task";
import { readTopic } from "./grammar/read-topic";
import { findEffectiveDay, valueKey } from "./normalise-value";
import { resolvePredicate } from "./predicates";
import { readRecordPart } from "./record-links";
import { partsOf } from "./values/compare-values";
import type { Task, Topic, Wording } from "./wording";

/** What settling needs to know of a claim, read from its words by the English grammar. */
export type Meaning = Pick<Wording, "valueKey" | "effective" | "topic" | "task" | "record" | "link"> & {
  readonly predicate: { readonly name: string; readonly holdsOne: boolean } | null;
};

type Passage = {
  readonly cited: readonly [NumberedSentence, ...NumberedSentence[]];
  readonly sentences: readonly NumberedSentence[];
  readonly source: SourceContext;
  readonly frame: Frame;
  readonly said: string | null;
  readonly subjectId: string;
};

/** The candidate's owner and value are given as the source's people spell them. */
export function readMeaning(candidate: Candidate, passage: Passage): Meaning {
  const { kind, text, items, value, owner, subject } = candidate;
  const { cited, sentences, source, frame, said, subjectId } = passage;
  const placed = (task: Task | undefined): Task | undefined =>
    task && (isRoutine(task) || (!task.owner && !task.reported && task.words.length < 2))
      ? { ...task, within: subjectId }
      : task;
  const { paragraph } = cited[0];
  if (kind === "action") {
    const task = readTask(text, owner, candidate.dropped ? "dropped" : candidate.done ? "done" : "open");
    return { predicate: { name: "progress", holdsOne: true }, task: placed(task) };
  }
  const { record, link } = readRecordPart(kind, cited, sentences, source, frame);
  if (link || items) return { predicate: null, record, link };

  const topic = candidate.topic === undefined ? findTopic(candidate, passage) : (candidate.topic ?? undefined);
  const key = kind !== "decision" && value && subject ? valueKey(value, said) : undefined;
  const predicate =
    key && candidate.predicate
      ? resolvePredicate(candidate.predicate, partsOf(key)[0]?.type ?? "name", candidate.holdsOne === true)
      : null;
  // The grammar has seen all of "Mondays at 9 in Room 4", where a compiler may have named only a part.
  const whole = candidate.topic && !candidate.valueIsPerson ? candidate.topic.value : undefined;
  return {
    predicate,
    valueKey: predicate ? (whole ?? key) : undefined,
    effective: findEffectiveDay(candidate.effective, said),
    topic,
    task: placed(readReport(text, paragraph.speaker)),
    record,
  };
}

function findTopic({ kind, text }: Candidate, { cited, sentences, source, frame, said }: Passage): Topic | undefined {
  const { paragraph, number } = cited[0];
  const { scope, supposed } = findScope(frame, paragraph.headings, source.people);
  const before = sentences[number - 2];
  const context = `${before?.paragraph === paragraph ? before.text : ""} ${frame.headed ? source.title : ""}`;
  const isTalk = paragraph.speaker !== undefined && !paragraph.written && kind !== "decision";
  return supposed || isTalk ? undefined : readTopic(text, kind === "decision", { scope, context, said });
}
