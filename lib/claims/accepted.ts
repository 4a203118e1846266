import type { Span } from "@/lib/documents/markdown/inlines";
import { isSameDay, type Said } from "@/lib/documents/said";
import type { ClaimKind, NumberedSentence, Subject } from "./candidate";
import type { Reach } from "./reach";
import type { Wording } from "./wording";

export type CitedSpan = Span & {
  readonly excerpt: string;
  readonly speaker?: string;
  readonly said?: Said;
  /** Given where it lies outside its chunks' sentences. */
  readonly quote?: string;
};

/** A validated claim, ready to commit. */
export type Accepted = Reach & {
  readonly id: string;
  readonly kind: ClaimKind;
  readonly subjectId: string;
  /** Its own sentence says what it is about, and not only the headings above it. */
  readonly namesSubject?: boolean;
  readonly predicate: { readonly name: string; readonly holdsOne: boolean } | null;
  readonly slot: string | null;
  readonly spans: CitedSpan[];
  /** The words of a span that are its evidence, where the rest is another claim's. */
  readonly part?: string;
  readonly wording: Omit<Wording, "excerpt">;
  /** Where it may live, narrowest first. */
  readonly subjects: Subject[];
  readonly people: string[];
};

/** The spans of evidence that some sentences make: one for each unbroken run of one speaker's on one day. */
export function joinNeighbours(cited: readonly NumberedSentence[]): CitedSpan[] {
  const spans: CitedSpan[] = [];
  for (const [position, { number, start, end, text, paragraph }] of cited.entries()) {
    const last = spans.at(-1);
    const gap = paragraph === cited[position - 1]?.paragraph ? " " : " / ";
    const isOneVoice = last && last.speaker === paragraph.speaker && isSameDay(last.said, paragraph.said);
    if (isOneVoice && cited[position - 1]?.number === number - 1)
      Object.assign(last, { end, excerpt: last.excerpt + gap + text });
    else spans.push({ start, end, excerpt: text, speaker: paragraph.speaker, said: paragraph.said });
  }
  return spans;
}
