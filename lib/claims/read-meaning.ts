import type { Candidate, NumberedSentence, SourceContext } from "./candidate";
import { type Frame, findScope } from "./find-scope";
import { isRoutine, readReport, readTask } from "./grammar/read-task";
import { readTopic } from "./grammar/read-topic";
import { resolveDay, valueKey } from "./normalise-value";
import { resolvePredicate } from "./predicates";
import { nameRecord, readRecordLink } from "./record-links";
import { dateKey } from "./values/calendar";
import { partsOf } from "./values/compare-values";
import type { RecordName, Task, Topic, Wording } from "./wording";

/** What settling needs to know of a claim, whichever compiler proposed it. */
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

const BACKGROUND = /^(?:context|background|problem|status|(?:\w+ )?(?:options|alternatives))/i;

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
  const link = cited.map((one) => readRecordLink(one, sentences, findOwnRecord(source, frame))).find(Boolean);
  const decides = kind === "decision" || paragraph.headings.some((heading) => /^(?:the )?decision/i.test(heading));
  const isPart =
    frame.subject?.type === "decision"
      ? !paragraph.headings.some((heading) => BACKGROUND.test(heading))
      : frame.titled && decides;
  const record = isPart && !link ? { ...nameRecord(source), decides } : undefined;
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

export function findOwnRecord(source: SourceContext, frame: Frame): RecordName | null {
  return frame.titled || frame.subject?.type === "decision" ? nameRecord(source) : null;
}

/** A month or a quarter counts from its first day. */
function findEffectiveDay(words: string | undefined, said: string | null): string | undefined {
  if (!words) return undefined;
  const key = dateKey(words, said)
    ?.replace("~", "")
    .replace(/q(\d)/, (_, quarter) => `${quarter * 3 - 2}`.padStart(2, "0"));
  const day = key ? `${key}-01`.slice(0, 10) : resolveDay(words, said, false);
  return day && /^[12]\d{3}-\d\d-\d\d$/.test(day) ? day : undefined;
}
