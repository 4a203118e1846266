import type { Place } from "@/lib/base/places";
import type { Finding } from "@/lib/sources/findings";
import type { Format } from "@/lib/sources/formats";
import type { Refusal } from "@/lib/sources/triage";
import type { NodeRow } from "./build-nodes";
import type { KeptPicture } from "./pictures/keep-pictures";

/** The words in a picture. Unless they make statements, they are only shown. */
export type PictureWords = { readonly markdown: string; readonly makesStatements: boolean };

export type RenderInput = {
  readonly name: string;
  readonly format: Format;
  readonly bytes: Uint8Array;
  /** The limit on each file inside an archive or a mail. */
  readonly maxFileBytes: number;
  /** The encoding that a web server declared. */
  readonly charset?: string;
  /** By their ids, the people and channels that the Slack export around it lists. */
  readonly names?: Record<string, string>;
  /** What a model has read in a picture file, which then needs no OCR. */
  readonly pictureWords?: PictureWords;
};

/** A file inside an archive, a mailbox or a mail. It becomes a source of its own. */
export type Enclosure = {
  /** Its path inside, without the name of what holds it. */
  readonly name: string;
  /** Null when it is over the limit. */
  readonly bytes: Uint8Array | null;
  /** Set when it cannot be taken out, or is plainly not content. */
  readonly refusal?: Refusal;
  /** What its holder says of it, such as a mail's date. Its own findings come first. */
  readonly findings?: Finding[];
};

export type Rendered = {
  /** Markdown. Empty for a file that only holds others. */
  readonly text: string;
  /** In order of trust. There is always a title. */
  readonly findings: Finding[];
  /** One sentence for each part that was not read. Any of these makes the source partly read. */
  readonly unread: string[];
  readonly warnings: string[];
  /** The offsets in `text` at which a page, slide, sheet or time begins, in order. */
  readonly places: (Place & { readonly start: number })[];
  readonly people: string[];
  /** How many rows it has, if it is a file of data. */
  readonly dataRows: number | null;
  readonly nodes: NodeRow[];
  readonly enclosures: Enclosure[];
};

export type RenderedFile = Rendered & {
  /** Those that its text shows. */
  readonly pictures: KeptPicture[];
  /** The addresses by which its text refers to picture files. */
  readonly pictureLinks: string[];
};
