import type { Place } from "@/lib/base/places";
import type { Span } from "./markdown/inlines";

/** `text` is the span as plain text on one line, in which only code keeps its backticks. */
export type Sentence = Span & { readonly text: string; readonly place?: Place };

/** A paragraph, list item or table row, with everything around it that gives it its meaning. */
export type Paragraph = Span & {
  readonly sentences: Sentence[];
  /** The headings above it, outermost first, without the title. */
  readonly headings: string[];
  /** How many lists it lies in; zero for prose. */
  readonly depth: number;
  readonly ordered?: boolean;
  /** It goes on with the list item that an earlier paragraph began. */
  readonly continued?: boolean;
  /** Ticked or struck through; false for an empty checkbox. */
  readonly closed?: boolean;
  /** Nearly all of it is a link. */
  readonly link?: boolean;
  readonly quoted?: boolean;
  readonly speaker?: string;
  /** Its speaker wrote it, as in a mail, so it is considered prose and not talk. */
  readonly written?: boolean;
  /** It is an earlier message that a reply repeats, with that message's date if the reply gives it. */
  readonly repeated?: { readonly date: string | null };
  /** The names in it, when it lists who was there. */
  readonly attendees?: string[];
  /** The names of its table's columns. */
  readonly columns?: string[];
  /** A table row's cells, each after its column's name. */
  readonly cells?: [column: string, value: string][];
};
