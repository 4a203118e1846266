import type { Place } from "@/lib/base/places";
import type { Finding } from "@/lib/sources/findings";
import type { Paragraph } from "../paragraph";
import type { Crop } from "../pictures/open-picture";
import type { Enclosure, RenderInput } from "../rendered";

export type Voice = Pick<Paragraph, "speaker" | "written" | "quoted" | "said" | "repeated" | "items">;

/** A stretch of Markdown, with what only its file format knows about it. */
export type Part = {
  readonly markdown: string;
  /** Holds until the next part that has one. */
  readonly place?: Place;
  /** "silent" is shown but says nothing: a header line, a speaker's name, a signature. */
  readonly voice?: Voice | "silent";
  /** What joins it to the part before, when it goes on with that part's paragraph. */
  readonly glue?: string;
};

/** What a reader makes of a file, before it is parsed and outlined. */
export type Draft = {
  /** Each paragraph is a line that a program wrote, so nobody speaks in it. */
  readonly isLog?: boolean;
  readonly parts: Part[];
  /** What the file declares for its readers, such as a mail's subject. Trusted above its text. */
  readonly declared?: Finding[];
  /** What a program stamped on the file. Trusted below its text. */
  readonly stamped?: Finding[];
  /** People whom the file names apart from its text, such as those a mail went to. */
  readonly people?: string[];
  readonly unread?: string[];
  readonly warnings?: string[];
  readonly enclosures?: Enclosure[];
};

/** Keeps a picture's bytes, in any format, and gives the address by which the text shows it. */
export type KeepPicture = (bytes: Uint8Array, crop?: Crop) => string;

export type ReaderInput = RenderInput & { readonly keepPicture: KeepPicture };

export type Reader = (input: ReaderInput) => Draft | Promise<Draft>;

/** Thrown by a reader, with a reason written for the person who added the file. */
export class Refused extends Error {
  constructor(
    reason: string,
    readonly refusal: "skipped" | "failed" = "failed",
  ) {
    super(reason);
  }
}

/** Findings for the properties that have a value. */
export function fromMetadata(properties: readonly (readonly [Finding["field"], unknown])[]): Finding[] {
  return properties.flatMap(([field, value]) =>
    typeof value === "string" && value.trim() ? [{ field, value, origin: "metadata" as const }] : [],
  );
}
