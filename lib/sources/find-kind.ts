import { MEETING_WORDS } from "@/lib/base/note-words";
import { singular, wordsOf } from "@/lib/base/words";
import { findDateInName } from "./dates";

/** A record is of one occasion, on many matters. A reference is about one thing. */
export type SourceKind = "record" | "reference";

type Traits = { readonly name: string; readonly title: string | null; readonly people: readonly string[] };

/** By structure alone: a record has people who attend, speak or write, or is named after a day or a kind of meeting. */
export function findKind({ name, title, people }: Traits): SourceKind {
  const isGathering = wordsOf(`${name} ${title ?? ""}`.replaceAll("_", " ")).some((word) =>
    MEETING_WORDS.has(singular(word)),
  );
  return people.length > 0 || isGathering || findDateInName(name) ? "record" : "reference";
}
