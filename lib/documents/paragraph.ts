import type { Place } from "@/lib/base/places";
import type { Span } from "./markdown/inlines";
import type { Said } from "./said";

/** `href` is as the source wrote it. A wiki link has none: `page` is the name that it gives. */
export type Link = { readonly text: string; readonly href?: string; readonly page?: string };

/** Someone with their other names and handles. */
export type Person = { readonly name: string; readonly also: string[] };

/** The people that a line of an attendance list names, and whether they were there. */
export type Listing = { readonly people: Person[]; readonly present: boolean };

/** What a source shows among some words and is no part of them: other words that do not count, or a picture. */
export type Inset = {
  /** Where in the words it lies; in a table's row, where in the words of `cell`. */
  readonly at: number;
  readonly cell?: number;
  /** A picture's describes it. */
  readonly text: string;
  readonly struck?: boolean;
  readonly picture?: string;
};

/** A line or a row that a source shows and does not assert, being struck out or an unticked answer. */
export type Unsaid = Pick<Paragraph, "number" | "cells"> & {
  readonly text: string;
  readonly depth?: number;
  readonly insets?: Inset[];
  /** It comes after the paragraph that carries it, and not before. */
  readonly follows?: boolean;
};

/** `text` is the span as plain text on one line, in which only code keeps its backticks. */
export type Sentence = Span & {
  readonly text: string;
  readonly place?: Place;
  readonly links?: Link[];
  readonly listing?: Listing;
  readonly insets?: Inset[];
};

/** A bullet, a table row or a paragraph's run-in title that names a matter. `ticket` is the issue or the like that it links to. */
export type Item = {
  readonly title: string;
  readonly ticket?: string;
  readonly isRunIn?: boolean;
  /** It is a calendar's event, which has this in each of its versions. */
  readonly eventId?: string;
};

/** A block of code or a picture, which has no sentences. `quote` is its span of the source. */
export type Figure = Span &
  Pick<Paragraph, "speaker" | "said"> & {
    /** The code, or what describes the picture. */
    readonly text: string;
    readonly language?: string;
    /** The picture's address. */
    readonly picture?: string;
    readonly quote: string;
    readonly headings: string[];
    readonly depth: number;
  };

/** A paragraph, list item or table row, with everything around it that gives it its meaning. */
export type Paragraph = Span & {
  readonly sentences: Sentence[];
  /** The headings above it, outermost first, without the title. */
  readonly headings: string[];
  /** The bullets or the row that it is or lies under, where they name a matter. Outermost first. */
  readonly items?: Item[];
  /** How many lists it lies in; zero for prose. */
  readonly depth: number;
  readonly ordered?: boolean;
  /** Its number in an ordered list. */
  readonly number?: number;
  /** It goes on with the list item that an earlier paragraph began. */
  readonly continued?: boolean;
  /** Ticked or struck through; false for an empty checkbox. */
  readonly closed?: boolean;
  /** It is a task that was crossed off. Other struck words are in no sentence. */
  readonly struck?: boolean;
  /** Nearly all of it is a link. */
  readonly link?: boolean;
  readonly quoted?: boolean;
  readonly speaker?: string;
  /** Its speaker wrote it, as in a mail, so it is considered prose and not talk. */
  readonly written?: boolean;
  /** When it was said, in a source of many days such as a chat. */
  readonly said?: Said;
  /** It is an earlier message that a reply repeats, with that message's date if the reply gives it. */
  readonly repeated?: { readonly date: string | null };
  /** The names of its table's columns. */
  readonly columns?: string[];
  /** A table row's filled cells, each after its column's name. */
  readonly cells?: [column: string, value: string][];
  /** The row with its empty cells too, where it has any. */
  readonly row?: string[];
  /** The blocks of code and the pictures that follow it; for a text's first paragraph, those before it too. */
  readonly code?: Figure[];
  readonly unsaid?: Unsaid[];
};

/** A row's cells, each after its column's name, the empty ones too. */
export function listCells({ cells, row, columns = [] }: Paragraph): [string, string][] | undefined {
  return row ? row.map((value, at) => [columns[at] ?? "", value]) : cells;
}
