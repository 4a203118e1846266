import type { Paragraph, Sentence } from "@/lib/documents/paragraph";
import type { Topic } from "./wording";

export const CLAIM_KINDS = ["concept", "fact", "attribute", "relation", "event", "list", "decision", "action"] as const;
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
  /** What the sentence itself is about. Without one, the headings above it decide. */
  readonly subject?: Subject;
  /** Names that come up in it. */
  readonly mentions?: string[];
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
  readonly people: string[];
};

export type NumberedSentence = Sentence & { readonly number: number; readonly paragraph: Paragraph };

/** A chunk's sentences, numbered from 1, as compilers cite them. */
export function numberSentences(paragraphs: readonly Paragraph[]): NumberedSentence[] {
  return paragraphs
    .flatMap((paragraph) => paragraph.sentences.map((sentence) => ({ ...sentence, paragraph })))
    .map((sentence, index) => ({ ...sentence, number: index + 1 }));
}

/** A compiler's extract stage: the candidates of each chunk. */
export type Extractor = (
  source: SourceContext & { readonly spaceId: string; readonly sourceId: string },
  chunks: Paragraph[][],
) => Promise<Candidate[][]>;
