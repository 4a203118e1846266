import type { Accepted } from "../accepted";
import { type Candidate, listCited, type NumberedSentence, numberSentences, type SourceContext } from "../candidate";
import type { Frame } from "../find-frame";
import { findOwnRecord, readRecordLink } from "../record-links";
import type { Checked, StagedPart } from "../validate.thread";
import { acceptClaim, findPerson } from "./accept-claim";
import { describeSetting, faultFinder, isNamedIn } from "./check-candidate";
import { withoutDays } from "./fill-days";

export type Rejected = { readonly text: string; readonly fault: string };

/** Holds each of a model's candidates against its evidence. One that fails leaves the source's own sentences in its place. */
export function checkReading(
  { paragraphs, candidates, reading, before }: StagedPart,
  source: SourceContext,
  frame: Frame,
): Checked {
  const sentences = numberSentences(paragraphs);
  const setting = describeSetting(sentences, source, before);
  const findFault = faultFinder(sentences, source, reading?.people, setting);
  const people = (reading?.people ?? [])
    .filter(({ name }) => isNamedIn(setting, name))
    .map(({ name, also }) => ({ name, also: also.filter((other) => isNamedIn(setting, other)) }));
  const claimed = new Set(candidates.map((candidate) => Math.max(...candidate.sentences)));
  const passage = { sentences, source, frame, people, language: reading?.language, setting, claimed };
  const claims: Accepted[] = [];
  const rejected: Rejected[] = [];
  for (const candidate of candidates) {
    const [fault, cited] = [findFault(candidate), listCited(candidate, sentences)];
    // Struck words never stand. All that they can say is that a task is over.
    const isOver = candidate.kind === "action" && (candidate.done || candidate.dropped) && !fault;
    if (!isOver && cited.some(({ paragraph }) => paragraph.struck)) {
      rejected.push({ text: withoutDays(candidate.text), fault: "its evidence is struck out" });
      continue;
    }
    const box = findEmptyBox(candidate, cited);
    if (box) {
      rejected.push({ text: withoutDays(candidate.text), fault: "its box is not ticked" });
      claims.push(acceptClaim({ ...asWritten([box], candidate), kind: "action" }, passage, true));
      continue;
    }
    if (fault) rejected.push({ text: withoutDays(candidate.text), fault });
    if (!fault) claims.push(acceptClaim(candidate, passage));
    else if (cited.length > 0) claims.push(acceptClaim(asWritten(cited, candidate), passage, true));
  }
  // That a record is superseded matters too much to leave to whether a model thought it a claim.
  const cited = new Set(candidates.flatMap((candidate) => candidate.sentences));
  const record = findOwnRecord(source, frame);
  const links = sentences.filter((one) => !cited.has(one.number) && readRecordLink(one, sentences, record));
  claims.push(...links.map((one) => acceptClaim(asWritten([one], candidates[0]), passage, true)));
  const roster = people.map(({ name, also }) => ({ name: findPerson(name, passage) ?? name, also: [name, ...also] }));
  return { claims, rejected, roster };
}

/** The words beside an empty box are a task, whatever they say. */
function findEmptyBox({ kind }: Candidate, cited: readonly NumberedSentence[]): NumberedSentence | undefined {
  const [only, ...others] = cited;
  const isBoxed = only?.paragraph.closed === false && only.start === only.paragraph.start && !only.paragraph.continued;
  return isBoxed && others.length === 0 && ["fact", "attribute", "decision"].includes(kind) ? only : undefined;
}

/** Sentences as a claim of their own. The model's label for it is kept, so that it reaches the same page. */
function asWritten(cited: readonly NumberedSentence[], near?: Candidate): Candidate {
  return {
    kind: "fact",
    text: cited.map(({ text }) => text).join(" "),
    sentences: cited.map(({ number }) => number),
    subject: near?.subject,
    keywords: near?.keywords,
  };
}
