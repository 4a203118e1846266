import type { Candidate, NumberedSentence } from "../candidate";
import { mayGiveValue } from "../grammar/may-give-value";
import { readTopic } from "../grammar/read-topic";
import { findAntecedent } from "../grammar/split-clauses";
import { readAction } from "./read-action";
import { readValues, resolvePronoun } from "./read-clauses";
import { findAmended, findOverturned, readDecision, readReason } from "./read-decision";
import { readStatement } from "./read-statement";
import { isTalk, type Reading, type Setting } from "./reading";
import { isStatement, pointsBack, trimOpener } from "./sentence-tests";

/** How many sentences that lean on a claim's first may join it. */
const MAX_FOLLOWERS = 2;
const DENIAL =
  /^(?:that|this|which|it)(?: is|['’]s| was| turned out to be) (?:wrong|incorrect|false|a (?:mistake|typo)|not (?:true|right|correct)|(?:only|just) an? |rejected|turned down)/i;

export function readSentence(sentence: string, opensParagraph: boolean, setting: Setting): Reading[] {
  const text = trimOpener(sentence);
  // Struck-out words no longer hold, but a struck-out task is a finished one.
  const { closed } = setting.paragraph;
  const task = closed || text.toLowerCase() === sentence.toLowerCase() ? sentence : text;
  const outcome =
    (closed ? null : readDecision(text, opensParagraph, setting)) ?? readAction(task, opensParagraph, setting);
  if (outcome || closed) return outcome ? [outcome] : [];
  const values = readValues(text, setting);
  const statement = values.length > 0 ? null : readStatement(text, setting);
  if (!statement) return values;
  const isHeard = !setting.supposed && !isTalk(setting.paragraph);
  return [{ ...statement, topic: (isHeard && readTopic(text, false, setting)) || null }];
}

/** Adds a paragraph's claims. A reason joins the decision before it; a sentence that leans back joins its claim. */
export function readSentences(sentences: readonly NumberedSentence[], setting: Setting, candidates: Candidate[]): void {
  let [antecedent, previous]: [string | null, string] = [null, ""];
  for (const [position, { text, number }] of sentences.entries()) {
    const last = candidates.at(-1);
    const open = last?.sentences.at(-1) === number - 1 ? last : undefined;
    const join = (to: Candidate, more: Partial<Candidate>): void => {
      candidates[candidates.length - 1] = { ...to, ...more, sentences: [...to.sentences, number] };
    };
    const reason = open?.kind === "decision" && !open.rationale ? readReason(text) : null;
    const isSequel = open?.kind === "decision" && position > 0 && pointsBack(text);
    const [replaces, amends] = isSequel ? [findOverturned(text), findAmended(text)] : [];
    const canFollow =
      open && position > 0 && open.sentences.length <= MAX_FOLLOWERS && /^(fact|concept)$/.test(open.kind);
    const isDenied = DENIAL.test(sentences[position + 1]?.text ?? "");
    // "Bo to update the docs. Status: Complete" gives the state of the task, not of the heading's subject.
    const isTaskStatus = position > 0 && open?.kind === "action" && /^status: /i.test(text);
    if (open && reason) join(open, { rationale: reason });
    else if (open && isTaskStatus && /^status: (?:done|completed?|closed)\W*$/i.test(text)) join(open, { done: true });
    else if (open && (replaces || amends)) join(open, { text: `${open.text} ${text}`, replaces, amends });
    else {
      const context = `${previous} ${setting.context}`;
      const readings = readSentence(text, position === 0, {
        ...setting,
        antecedent,
        context,
        supposed: setting.supposed || isDenied || isTaskStatus,
      });
      candidates.push(...readings.map((reading) => ({ ...reading, sentences: [number] })));
      if (readings.length === 0 && canFollow && pointsBack(trimOpener(text)) && isStatement(text))
        join(open, { text: `${open.text} ${text}` });
    }
    previous = resolvePronoun(text, antecedent);
    const next = sentences[position + 1]?.text ?? "";
    antecedent =
      /^(?:It|They|The|She|He)\b|\bit\b/.test(next) && mayGiveValue(next) && !isTalk(setting.paragraph)
        ? findAntecedent(previous)
        : null;
  }
}
