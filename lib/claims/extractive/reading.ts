import { isLayoutWord } from "@/lib/base/note-words";
import { wordsOf } from "@/lib/base/words";
import { looksLikeName, resolvePerson } from "@/lib/documents/find-people";
import type { Paragraph } from "@/lib/documents/paragraph";
import type { Candidate } from "../candidate";
import type { Surroundings } from "../grammar/read-topic";

/** What a sentence's rules know of its surroundings. */
export type Setting = Surroundings & {
  readonly paragraph: Paragraph;
  readonly people: readonly string[];
  /** Its heading marks it as an option, an example or history. */
  readonly supposed: boolean;
  readonly minuted: boolean;
  /** The source is a decision record. */
  readonly inRecord: boolean;
  /** Its heading, or the line that leads into its list, says that decisions or actions follow. */
  readonly verdict: "decision" | "action" | null;
  readonly antecedent: string | null;
  /** "Heron" in the minutes of "Heron weekly sync". */
  readonly meetingAbout: string | null;
  /** Whether the chunk or its headings write these words as a name. */
  readonly isName: (words: string) => boolean;
};

/** A candidate before it is tied to its sentences. */
export type Reading = Omit<Candidate, "sentences">;

/** One to three capitalised words, or a handle. */
export const PERSON = "@?\\p{L}[\\p{L}\\p{M}\\d'’_-]*(?: \\p{Lu}[\\p{L}\\p{M}'’-]*){0,2}";
const CAPITALISED = /(?<![\p{L}\d`'’-])\p{Lu}[\p{L}\p{M}\d]*(?:-\d+|\+\+|#)?(?: \p{Lu}[\p{L}\p{M}\d]*(?:-\d+)?)*/gu;

/** The person that words name, when the source knows them or they can hardly be anything else. */
export function findPerson(words: string, people: readonly string[]): string | null {
  const name = words.trim().replace(/^@/, "");
  return (
    resolvePerson(name, people) ??
    (words.startsWith("@") || (/^\p{Lu}/u.test(name) && looksLikeName(name)) ? name : null)
  );
}

/** Runs of capitalised words, with where they start. */
export function findNames(text: string): { name: string; at: number }[] {
  return [...text.matchAll(CAPITALISED)]
    .map(({ 0: run, index }) => {
      const name = run.replace(/^(?:The|A|An|Our|This|In|On|For|After|Before|With)\s+/, "");
      return { name, at: index + run.length - name.length };
    })
    .filter(({ name }) => !wordsOf(name).every(isLayoutWord));
}

export function isTalk({ speaker, written }: Paragraph): boolean {
  return speaker !== undefined && !written;
}

export function withoutStop(text: string): string {
  return text.replace(/[\s.!;,]+$/, "");
}
