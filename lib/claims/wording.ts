import type { Place } from "@/lib/base/places";
import type { Inset, Unsaid } from "@/lib/documents/paragraph";

/** How one piece of evidence puts its claim. */
export type Wording = {
  readonly text: string;
  /** The evidence as plain text. */
  readonly excerpt: string;
  /** The rest of its sentences, before and after, where the evidence is only a part of them. */
  readonly around?: [string, string];
  /** It is the source's own words, which pages show as they were written. */
  readonly passage?: Passage;
  /** A model read it. Its words are the model's, unless they are `quoted`. */
  readonly byModel?: boolean;
  /** The source's own sentences, standing in for a claim that was refused. */
  readonly quoted?: boolean;
  /** A person wrote it, to correct another claim. */
  readonly corrects?: boolean;
  /** The words that it corrects, which end its text, since its own do not say what it is about. */
  readonly inPlaceOf?: string;
  /** The source's title and the headings above it, without which a quote may mean nothing. */
  readonly under?: string;
  /** Other words by which its matter might be called elsewhere. */
  readonly keywords?: string[];
  /** An action's, as this source has it. */
  readonly progress?: Progress;
  /** The title of its item. */
  readonly section?: string;
  /** It records one day's proceedings, and so belongs in a page's history. */
  readonly minuted?: boolean;
  readonly speaker?: string;
  readonly place?: Place;
  /** From an earlier message that a reply repeats. It gives way to that message itself. */
  readonly repeated?: { readonly date: string | null };
  /** The days that words such as "yesterday" meant; null in an undated source. */
  readonly dates?: MeantDay[];
  /** What its relative dates come to. Claims that differ in it speak of different days, however alike their words. */
  readonly anchor?: string;
  /** It has a day of its own, and this sorts it among its source's other messages of that day. */
  readonly order?: string;
  readonly value?: string;
  /** The value in the normal form that `compareValues` reads. */
  readonly valueKey?: string;
  /** Whether its compiler took the predicate to hold one value at a time. */
  readonly holdsOne?: boolean;
  /** The day from which it holds, where the source states one. */
  readonly effective?: string;
  /** It says in so many words that its value has changed. */
  readonly changes?: boolean;
  /** The reference in which its value holds, where the words could mean something else in another. */
  readonly within?: string;
  /** The decision record that it is part of. */
  readonly record?: RecordName & { readonly decides: boolean };
  readonly link?: RecordLink;
  readonly owner?: string;
  /** A calendar day where the source's words could be resolved to one, else those words. */
  readonly due?: string;
  readonly rationale?: string;
  readonly items?: string[];
  readonly ordered?: boolean;
  /** A list's items as cells, where they are the rows of a table. */
  readonly rows?: [column: string, value: string][][];
  /** The table row that it is, whole. */
  readonly cells?: [column: string, value: string][];
};

/** With a `unit`, the words name a whole week, month or year, which begins on `day`. */
export type MeantDay = {
  readonly words: string;
  readonly day: string | null;
  readonly unit?: "week" | "month" | "year";
  /** The words are still in the text. Those that a model marked have given way to the day. */
  readonly isKept?: boolean;
};

export type Passage = {
  /** The headings above it, outermost first. */
  readonly headings: string[];
  readonly lines: PassageLine[];
  /** It is the start of a file of data, which has so many rows. */
  readonly dataRows?: number;
};

/** `toId` is the entity whose page it leads to. */
export type PassageLink = { readonly text: string; readonly href?: string; readonly toId?: string };

/** How some words are set out in their source. */
export type Layout = {
  /** They begin a paragraph or a list item, or a new line within an item. Otherwise they go on with the words before. */
  readonly opens?: "block" | "line";
  readonly depth?: number;
  readonly number?: number;
  readonly quoted?: boolean;
  readonly code?: boolean;
  /** Of a block of code, where its source names one. */
  readonly language?: string;
  /** It is a picture, at this address in its source, which `alt` describes. */
  readonly picture?: string;
  readonly alt?: string;
  readonly ticked?: boolean;
  /** It is a task that was crossed off. */
  readonly struck?: boolean;
  readonly insets?: Inset[];
  readonly unsaid?: Unsaid[];
};

/** A passage of one line leaves out its text, which is the excerpt. */
export type PassageLine = Layout & {
  readonly text?: string;
  readonly speaker?: string;
  readonly cells?: [column: string, value: string][];
  readonly links?: PassageLink[];
};

export type Progress = "open" | "done" | "dropped";

/** `keys` are the record's number and title, as a reference to it would give them. */
export type RecordName = { readonly keys: string[]; readonly folder?: string };

/** One decision record replaces or changes another. A record may be called superseded without saying by what. */
export type RecordLink = {
  readonly effect: "supersedes" | "amends";
  readonly older: RecordName;
  readonly newer?: RecordName;
};

/** The evidence with the rest of its sentences, for whoever has to understand it. */
export function wholeExcerpt({ excerpt, around }: Wording): string {
  return around ? around.join(excerpt) : excerpt;
}
