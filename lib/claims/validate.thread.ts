import { groupBy, unique } from "@/lib/base/collections";
import { tag } from "@/lib/base/english";
import { isLayoutWord } from "@/lib/base/note-words";
import { singular } from "@/lib/base/words";
import type { Paragraph } from "@/lib/documents/paragraph";
import { type Candidate, type EntityType, numberSentences, type SourceContext } from "./candidate";
import { faultFinder } from "./check-candidate";
import { entityId } from "./entity-id";
import { explainDecision } from "./explain-decision";
import { findFrame } from "./find-scope";
import { findOwnRecord } from "./read-meaning";
import { readRecordLink } from "./record-links";
import { type Accepted, resolveCandidate } from "./resolve-candidate";

export type EntityRow = { id: string; name: string; type: EntityType; aliases: string[]; keywords: string[] };
export type Validated = { readonly claims: Accepted[]; readonly entities: EntityRow[] };
export type Rejected = { readonly text: string; readonly fault: string };

type Input = { source: SourceContext; chunks: Paragraph[][]; staged: Candidate[][] };

export default function validate({ source, chunks, staged }: Input): { accepted: Validated; rejected: Rejected[] } {
  const frame = findFrame(source);
  const record = findOwnRecord(source, frame);
  const claims: Accepted[] = [];
  const rejected: Rejected[] = [];
  for (const [position, paragraphs] of chunks.entries()) {
    const sentences = numberSentences(paragraphs);
    const findFault = faultFinder(sentences, source);
    const proposed = staged[position] ?? [];
    // That a record is superseded matters too much to leave to whether a compiler thought it a claim.
    const cited = new Set(proposed.flatMap((candidate) => candidate.sentences));
    const links = sentences
      .filter((sentence) => !cited.has(sentence.number) && readRecordLink(sentence, sentences, record))
      .map(({ text, number }): Candidate => ({ kind: "fact", text, sentences: [number] }));
    for (const candidate of [...proposed, ...links]) {
      const fault = findFault(candidate);
      if (fault) rejected.push({ text: candidate.text, fault });
      else claims.push(resolveCandidate(candidate, sentences, source, frame));
    }
  }
  return {
    accepted: { claims: frame.titled || record ? explainDecision(claims) : claims, entities: listEntities(claims) },
    rejected,
  };
}

/** A passing mention makes no entity. */
function listEntities(claims: readonly Accepted[]): EntityRow[] {
  const named = claims.flatMap(({ subjects, people }) => [
    ...subjects.filter(({ weight }) => weight > 0),
    ...people.map((name) => ({ name, type: "person" as const })),
  ]);
  return [...groupBy(named, ({ name, type }) => entityId(name, type))].map(([id, spellings]) => {
    const { name, type } = spellings.find((spelling) => spelling.type !== "concept") ?? spellings[0];
    const keywords = type === "person" || type === "record" ? [] : findKeywords(name);
    return { id, name, type, aliases: unique(spellings.map((spelling) => spelling.name)), keywords };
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
