import type { Paragraph, Sentence } from "@/lib/documents/paragraph";
import type { Topic } from "./wording";

/** What somebody holds, as opposed to what is so. */
export const VIEW_KINDS = ["proposal", "objection", "risk", "question"] as const;
export const CLAIM_KINDS = [
  "concept",
  "fact",
  "attribute",
  "relation",
  "event",
  "list",
  "decision",
  "action",
  ...VIEW_KINDS,
] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

export type EntityType = "concept" | "project" | "decision" | "person" | "record";

/** A subject earns a page when the weights of its evidence add up to this. */
export const PAGE_WEIGHT = 3;

/** `weight` is how far one claim goes toward a page: zero for a passing mention. */
export type Subject = { readonly name: string; readonly type: EntityType; readonly weight: number };

/** What either compiler proposes. Nothing in it is believed until it is validated. */
export type Candidate = {
  readonly kind: ClaimKind;
  readonly text: string;
  /** The numbers of the chunk's sentences that say so. */
  readonly sentences: number[];
  /** The words of them that say so, where a sentence gives several claims. */
  readonly part?: string;
  /** What the sentence itself is about. Without one, the headings above it decide. */
  readonly subject?: Subject;
  /** Names that come up in it. */
  readonly mentions?: string[];
  /** Other words by which its matter might be called elsewhere. */
  readonly keywords?: string[];
  readonly predicate?: string;
  readonly holdsOne?: boolean;
  readonly value?: string;
  readonly valueIsPerson?: boolean;
  readonly owner?: string;
  /** As the source words it. */
  readonly due?: string;
  readonly done?: boolean;
  readonly dropped?: boolean;
  readonly rationale?: string;
  /** Words that name the earlier decision which this one overturns. */
  readonly replaces?: string;
  readonly amends?: string;
  /** The words that say from when it holds. */
  readonly effective?: string;
  /** Null where the compiler found that it has none. Where it is absent, validation reads it from the text. */
  readonly topic?: Topic | null;
  readonly items?: string[];
  readonly ordered?: boolean;
};

/** What a compiler may know of the source beyond the chunk. */
export type SourceContext = {
  readonly name: string;
  readonly title: string;
  readonly date: string | null;
  readonly author?: string | null;
  readonly people: string[];
};

export type Person = { readonly name: string; readonly also: string[] };

/** What a model found of the source itself, in one part of it. */
export type SourceReading = { readonly language?: string; readonly date?: string; readonly people: Person[] };

/** All that a compiler made of one part. */
export type Proposal = { readonly candidates: Candidate[]; readonly reading?: SourceReading | null };

export type NumberedSentence = Sentence & { readonly number: number; readonly paragraph: Paragraph };

/** A chunk's sentences, numbered from 1, as compilers cite them. */
export function numberSentences(paragraphs: readonly Paragraph[]): NumberedSentence[] {
  return paragraphs
    .flatMap((paragraph) => paragraph.sentences.map((sentence) => ({ ...sentence, paragraph })))
    .map((sentence, index) => ({ ...sentence, number: index + 1 }));
}

/** The chunk's sentences that a candidate cites, in order and once each. */
export function listCited(candidate: Candidate, sentences: readonly NumberedSentence[]): NumberedSentence[] {
  return [...new Set(candidate.sentences)].sort((a, b) => a - b).flatMap((number) => sentences[number - 1] ?? []);
}
