import { capitalise } from "@/lib/base/format";
import { isLayoutWord } from "@/lib/base/note-words";
import { nameKey, wordsOf } from "@/lib/base/words";
import type { Paragraph } from "@/lib/documents/paragraph";
import { isSameDay } from "@/lib/documents/said";
import { withoutMarker } from "@/lib/documents/sentences/item-marker";
import { type Candidate, type NumberedSentence, numberSentences, PAGE_WEIGHT, type SourceContext } from "../candidate";
import { findFrame } from "../find-frame";
import { readAction, readState } from "./read-action";
import { findVerdict, isMotion, readDecision, readMotion } from "./read-decision";
import { readRow } from "./read-row";
import { readValue } from "./read-value";
import { findScope, findSetting, isTalk, type Reading, type Setting } from "./setting";

/** In characters: how much of a discussion is one claim. */
const MAX_RUN = 1500;
/** A shorter turn, such as "Yes, mine", means nothing without the one before. */
const MIN_TURN = 20;
/** How many sentences may lie between a motion and its result. */
const MOTION_REACH = 6;
/** How many rows of a file of data stand for it. */
const DATA_SAMPLE = 20;
const OWN_FIELD = /^(?:(?:rationale|reason): (.+?)|status: (.+?))\.?$/i;
const DEFINES =
  /^(?:The )?(\p{Lu}[\p{L}\d+#-]*(?: \p{Lu}[\p{L}\d+#-]*){0,3}|[^,.:]{1,50}?) (?:is|are) (?:an?|the|our) /u;

/**
 * Makes claims of all that a chunk says, in its own words. What structure or a plain wording marks is a decision, an
 * action or a value; the rest are facts. The same chunk always gives the same candidates.
 */
export function extractChunk(source: SourceContext, paragraphs: readonly Paragraph[]): Candidate[] {
  const sentences = numberSentences(paragraphs);
  if (source.dataRows)
    return [{ kind: "list", text: "", sentences: sentences.slice(0, DATA_SAMPLE).map(({ number }) => number) }];
  const frame = findFrame(source);
  const intros = findIntroductions(paragraphs);
  const settings = new Map(paragraphs.map((one) => [one, findSetting(one, intros.get(one) ?? "", source, frame)]));
  const candidates: Candidate[] = [];
  for (const sentence of sentences) {
    const { text, number, paragraph } = sentence;
    const reading = readSentence(sentence, settings.get(paragraph) as Setting);
    if (paragraph.struck && !reading) continue;
    const last = candidates.at(-1);
    const run = last?.sentences.flatMap((at) => sentences[at - 1] ?? []) ?? [];
    const joins =
      last &&
      run.at(-1)?.number === number - 1 &&
      !reading &&
      last.kind === "fact" &&
      frame.minuted &&
      goesOn(run, sentence);
    const field = last && run.at(-1)?.number === number - 1 && readOwnField(last, run[0]?.paragraph, sentence);
    if (field) candidates.splice(-1, 1, { ...last, ...field, sentences: [...last.sentences, number] });
    else if (joins) last.sentences.push(number);
    else candidates.push({ kind: "fact", text: "", ...reading, sentences: [number] });
    const verdict = frame.minuted && !paragraph.cells && !paragraph.written ? findVerdict(text) : undefined;
    if (verdict) closeMotion(candidates, sentences, sentence, verdict);
  }
  return candidates;
}

function readSentence(sentence: NumberedSentence, setting: Setting): Reading | null {
  const { text, paragraph, listing, start } = sentence;
  const opens = start === paragraph.sentences[0]?.start;
  if (listing) return { kind: "list", text };
  if (paragraph.cells) return readRow(text, setting);
  // What minutes quote was said elsewhere, by somebody else. A task is one wherever it is, or it would stand as done.
  if (paragraph.quoted && !paragraph.written && !paragraph.repeated && paragraph.closed === undefined) return null;
  if (paragraph.struck) return readCrossedOff(text, opens, setting);
  // Among boxes whose answers cannot be told apart, no wording is to be taken at its word.
  if (text.includes("☐")) return null;
  const isTask = paragraph.closed !== undefined || setting.listed === "action";
  const words = opens && paragraph.depth > 0 ? withoutMarker(text) : text;
  return (
    (isTask ? readAction(words, opens, setting) : null) ??
    readDecision(words, opens, setting) ??
    readValue(words, setting) ??
    readAction(words, opens, setting) ??
    readDefinition(words, opens, setting)
  );
}

/** A struck task is a finished one, or a dropped one if its box was left empty. */
function readCrossedOff(text: string, opens: boolean, setting: Setting): Reading | null {
  const isDropped = setting.paragraph.closed === false;
  const paragraph = { ...setting.paragraph, struck: !isDropped };
  const action = readAction(text, opens, { ...setting, paragraph });
  return action && isDropped ? { ...action, done: false, dropped: true } : action;
}

/** "Reason: …" after a decision, and "Status: done" after a task, are part of it, unless they are the next bullet. */
function readOwnField(
  { kind }: Candidate,
  first: Paragraph | undefined,
  { text, paragraph }: NumberedSentence,
): Partial<Reading> | null {
  const [, reason, state] = OWN_FIELD.exec(text) ?? [];
  if (!first || !(reason || state) || paragraph.cells || first.headings.join() !== paragraph.headings.join())
    return null;
  if (paragraph !== first && !paragraph.continued && first.depth > 0 && paragraph.depth <= first.depth) return null;
  if (reason) return kind === "decision" ? { rationale: reason } : null;
  return kind === "action" && state ? readState(state) : null;
}

/** "Heron is a booking system", of the matter in hand, or of a name that opens a note. */
function readDefinition(text: string, opens: boolean, setting: Setting): Reading | null {
  const [, name] = (!setting.paragraph.speaker && DEFINES.exec(text)) || [];
  if (!name || wordsOf(name).every(isLayoutWord)) return null;
  const scope = findScope(setting);
  if (scope && nameKey(scope.name) === nameKey(name)) return { kind: "concept", text, subject: scope };
  const isName = text.startsWith(name) && name.split(" ").every((word) => word === capitalise(word));
  const isOpening =
    opens &&
    !scope &&
    (setting.frame.minuted || !setting.frame.titled) &&
    setting.paragraph.depth === 0 &&
    setting.paragraph.headings.length === 0;
  return isName && isOpening
    ? { kind: "concept", text, subject: { name, type: "concept", weight: PAGE_WEIGHT } }
    : null;
}

/** The remarks of a discussion, a quotation and a table of figures are each read as a whole. */
function goesOn(run: readonly NumberedSentence[], { paragraph, text }: NumberedSentence): boolean {
  const before = (run.at(-1) as NumberedSentence).paragraph;
  const placeOf = ({ headings, items, columns, quoted }: Paragraph): string =>
    JSON.stringify([headings, items, columns, quoted]);
  const size = run.reduce((sum, one) => sum + one.text.length, text.length);
  if (size > MAX_RUN || paragraph.written || paragraph.repeated || (before.code && before !== paragraph)) return false;
  if (before !== paragraph && placeOf(before) !== placeOf(paragraph)) return false;
  if (!isSameDay(before.said, paragraph.said)) return false;
  const isDiscussion = (one: Paragraph): boolean =>
    one.cells !== undefined || one.quoted === true || one.depth > 1 || (isTalk(one) && one.headings.length > 0);
  if (isDiscussion(paragraph)) return isDiscussion(before);
  return isTalk(paragraph) && isTalk(before) && (before === paragraph || paragraph.end - paragraph.start < MIN_TURN);
}

/** Makes one decision of a motion, its result and what lies between, where they are under one heading and nothing between is marked. */
function closeMotion(
  candidates: Candidate[],
  sentences: readonly NumberedSentence[],
  result: NumberedSentence,
  verdict: string,
): void {
  const near = sentences
    .slice(Math.max(0, result.number - 1 - MOTION_REACH), result.number)
    .filter(({ paragraph }) => paragraph.headings.join() === result.paragraph.headings.join());
  const wordsOfMotion = (one: NumberedSentence): string =>
    one === result ? one.text.slice(0, -verdict.length) : one.text;
  const motion = near.findLast((one) => isMotion(wordsOfMotion(one)) && wordsOf(wordsOfMotion(one)).length > 3);
  const from = motion ? candidates.findIndex((one) => one.sentences.includes(motion.number)) : -1;
  const first = candidates[from];
  const reading = motion && readMotion(wordsOfMotion(motion), verdict);
  if (!first || !reading || candidates.slice(from + 1, -1).some(({ kind }) => kind !== "fact") || first.value) return;
  const numbers = candidates.splice(from).flatMap((one) => one.sentences);
  const before = numbers.filter((number) => number < motion.number);
  if (before.length > 0) candidates.push({ ...first, sentences: before });
  candidates.push({ ...reading, sentences: numbers.slice(before.length) });
}

/** For each list item, the words that lead into its list: its parent item, or a line that ends in a colon. */
function findIntroductions(paragraphs: readonly Paragraph[]): Map<Paragraph, string> {
  const intros = new Map<Paragraph, string>();
  const open: Paragraph[] = [];
  for (const paragraph of paragraphs) {
    const depth = paragraph.cells ? 1 : paragraph.depth;
    const parent = open.slice(0, depth).findLast(Boolean);
    const words = parent?.headings.at(-1) === paragraph.headings.at(-1) ? parent?.sentences.at(-1)?.text : undefined;
    if (words && /[^.!?]$/.test(words)) intros.set(paragraph, words);
    open.length = depth;
    open[depth] = paragraph;
  }
  return intros;
}
