import { groupBy, unique } from "@/lib/base/collections";
import { tag } from "@/lib/base/english";
import { isLayoutWord } from "@/lib/base/note-words";
import { singular, wordsOf } from "@/lib/base/words";
import type { Paragraph } from "@/lib/documents/paragraph";
import type { Accepted } from "./accepted";
import {
  type Candidate,
  type EntityType,
  listCited,
  type NumberedSentence,
  numberSentences,
  type Person,
  type Proposal,
  type SourceContext,
} from "./candidate";
import { describeSetting, faultFinder, isNamedIn } from "./check-candidate";
import { entityId } from "./entity-id";
import { explainDecision } from "./explain-decision";
import { findFrame } from "./find-scope";
import { acceptClaim, findPerson } from "./model/accept-claim";
import { withoutDays } from "./model/fill-days";
import { findOwnRecord, readRecordLink } from "./record-links";
import { resolveCandidate } from "./resolve-candidate";

export type EntityRow = { id: string; name: string; type: EntityType; aliases: string[]; keywords: string[] };
export type Validated = { readonly claims: Accepted[]; readonly entities: EntityRow[] };
export type Rejected = { readonly text: string; readonly fault: string };

/** `before` is the end of the chunk before, which a model was shown. */
export type StagedPart = Proposal & { readonly paragraphs: Paragraph[]; readonly before?: string };
type Input = { source: SourceContext; parts: StagedPart[]; byModel?: boolean };

export default function validate({ source, parts, byModel }: Input): { accepted: Validated; rejected: Rejected[] } {
  const frame = findFrame(source);
  const record = findOwnRecord(source, frame);
  const claims: Accepted[] = [];
  const rejected: Rejected[] = [];
  const roster: Person[] = [];
  for (const { paragraphs, candidates, reading, before } of parts) {
    const sentences = numberSentences(paragraphs);
    const setting = describeSetting(sentences, source, before);
    const findFault = faultFinder(sentences, source, reading?.people, setting);
    const people = (reading?.people ?? [])
      .filter(({ name }) => isNamedIn(setting, name))
      .map(({ name, also }) => ({ name, also: also.filter((other) => isNamedIn(setting, other)) }));
    const claimed = new Set(candidates.map((candidate) => Math.max(...candidate.sentences)));
    const passage = { sentences, source, frame, people, language: reading?.language, setting, claimed };
    roster.push(
      ...people.map(({ name, also }) => ({ name: findPerson(name, passage) ?? name, also: [name, ...also] })),
    );
    const accept = (candidate: Candidate, quoted = false): Accepted =>
      byModel ? acceptClaim(candidate, passage, quoted) : resolveCandidate(candidate, sentences, source, frame);

    for (const candidate of candidates) {
      const fault = findFault(candidate);
      if (fault) rejected.push({ text: withoutDays(candidate.text), fault });
      if (!fault) claims.push(accept(candidate));
      else if (listCited(candidate, sentences).length > 0)
        claims.push(accept(asWritten(listCited(candidate, sentences), candidate), true));
    }
    // That a record is superseded matters too much to leave to whether a compiler thought it a claim.
    const cited = new Set(candidates.flatMap((candidate) => candidate.sentences));
    const links = sentences.filter((one) => !cited.has(one.number) && readRecordLink(one, sentences, record));
    claims.push(...links.map((one) => accept(asWritten([one], candidates[0]), true)));
  }
  const explained = !byModel && (frame.titled || record) ? explainDecision(claims) : claims;
  return { accepted: { claims: explained, entities: listEntities(claims, roster) }, rejected };

  /** Sentences as a claim of their own. A model's label for it is kept, so that it reaches the same page. */
  function asWritten(cited: readonly NumberedSentence[], near?: Candidate): Candidate {
    return {
      kind: "fact",
      text: cited.map(({ text }) => text).join(" "),
      sentences: cited.map(({ number }) => number),
      ...(byModel && { subject: near?.subject, keywords: near?.keywords }),
    };
  }
}

/** A passing mention makes no entity. Someone on a roster is one, so that a first name elsewhere can find them. */
function listEntities(claims: readonly Accepted[], roster: readonly Person[]): EntityRow[] {
  const named: { name: string; type: EntityType; also?: string[]; keywords?: string[] }[] = [
    ...claims.flatMap(({ subjects, people, wording: { byModel, keywords = [] } }) => [
      ...subjects
        .filter(({ weight }) => weight > 0)
        .map((subject) => ({ ...subject, keywords: byModel ? keywords : undefined })),
      ...people.map((name) => ({ name, type: "person" as const })),
    ]),
    ...roster.map((person) => ({ ...person, type: "person" as const })),
  ];
  return [...groupBy(named, ({ name, type }) => entityId(name, type))].map(([id, spellings]) => {
    const { name, type, keywords: given } = spellings.find((spelling) => spelling.type !== "concept") ?? spellings[0];
    const keywords =
      type === "person" || type === "record" ? [] : given ? unique(given.flatMap(wordsOf)) : findKeywords(name);
    return { id, name, type, aliases: unique(spellings.flatMap((one) => [one.name, ...(one.also ?? [])])), keywords };
  });
}

function findKeywords(name: string): string[] {
  // Titles often open with a verb ("Add", "Support"); "to" in front lets the tagger see that.
  const words = name
    .replaceAll("`", "")
    .replace(/[^\p{L}\p{M}\d]+/gu, " ")
    .trim();
  const tokens = tag(`We want to ${words.charAt(0).toLowerCase()}${words.slice(1)}`).slice(3);
  const nouns = tokens.filter(({ pos, text }) => /^(NOUN|PROPN)$/.test(pos) && /^\p{L}{3,}$/u.test(text));
  return unique(nouns.map(({ text }) => singular(text.toLowerCase())).filter((word) => !isLayoutWord(word)));
}
