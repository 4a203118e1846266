import type { Place } from "@/lib/base/places";

/** How one piece of evidence puts its claim. */
export type Wording = {
  readonly text: string;
  /** The evidence as plain text. */
  readonly excerpt: string;
  /** The rest of its sentences, before and after, where the evidence is only a part of them. */
  readonly around?: [string, string];
  /** A model read it. Its words are the model's, unless they are `quoted`. */
  readonly byModel?: boolean;
  /** The source's own sentences, standing in for a claim that was refused. */
  readonly quoted?: boolean;
  /** The source's title and the headings above it, without which a quote may mean nothing. */
  readonly under?: string;
  /** Other words by which its matter might be called elsewhere. */
  readonly keywords?: string[];
  /** An action's, as this source has it. */
  readonly progress?: Progress;
  /** The heading that it stood under, where that is not its subject. */
  readonly section?: string;
  /** It records one day's proceedings, and so belongs in a page's history. */
  readonly minuted?: boolean;
  readonly speaker?: string;
  readonly place?: Place;
  /** From an earlier message that a reply repeats. It gives way to that message itself. */
  readonly repeated?: { readonly date: string | null };
  /** The days that words such as "yesterday" meant; null in an undated source. */
  readonly dates?: { readonly words: string; readonly day: string | null }[];
  readonly value?: string;
  /** The value in the normal form that `compareValues` reads. */
  readonly valueKey?: string;
  /** Whether its compiler took the predicate to hold one value at a time. */
  readonly holdsOne?: boolean;
  /** The day from which it holds, where the source states one. */
  readonly effective?: string;
  readonly topic?: Topic;
  readonly task?: Task;
  /** A decision is `unplaced` when neither it nor its headings name a subject. */
  readonly decision?: "placed" | "unplaced";
  /** The decision record that it is part of. */
  readonly record?: RecordName & { readonly decides: boolean };
  readonly link?: RecordLink;
  readonly owner?: string;
  /** A calendar day where the source's words could be resolved to one, else those words. */
  readonly due?: string;
  readonly rationale?: string;
  readonly replaces?: string;
  /** Words that name an earlier decision which this one changes in part. */
  readonly amends?: string;
  readonly items?: string[];
  readonly ordered?: boolean;
  /** A list's items as cells, where they are the rows of a table. */
  readonly rows?: [column: string, value: string][][];
  /** The table row that it is, whole. */
  readonly cells?: [column: string, value: string][];
};

/** What a statement is about, as word stems: this lets it be matched with one that is worded otherwise. */
export type Topic = {
  readonly words: string[];
  /** Those of the words that are names or codes. */
  readonly names: string[];
  /** The subject that its heading names. */
  readonly scope: string[];
  /** Words from the title and the sentence before, which the writer could take as read. */
  readonly context: string[];
  /** A default predicate's name, or the stem of any other verb. */
  readonly facet?: string;
  /** A value key. Absent where it only says that `was` has ended. */
  readonly value?: string;
  /** The key of the value that it says has gone. */
  readonly was?: string;
  /** It says in so many words that something changed. */
  readonly change?: boolean;
  /** Such a value leaves no room for a second. */
  readonly one?: boolean;
  /** It says what a thing is used for, and so which of many a change would replace. */
  readonly forPurpose?: boolean;
  /** What the sentence before it was about. */
  readonly follows?: string[];
  /** Its grammar was not understood: `value` has every value in it, and `words` every other word. */
  readonly loose?: boolean;
};

export type Progress = "open" | "done" | "dropped";

/** What an action asks for, or what a statement reports to have been done or dropped. */
export type Task = {
  /** Absent in "finished the plan", which fits any task about the plan. */
  readonly verb?: string;
  readonly words: string[];
  readonly owner?: string;
  readonly progress: Progress;
  readonly reported?: boolean;
  /** The id of its subject, where its words alone would fit many tasks. */
  readonly within?: string;
};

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
