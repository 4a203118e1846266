import type { TextRun } from "../../markdown/rich";
import type { XmlElement } from "../archive/xml";
import type { KeepPicture } from "../draft";
import type { NoteKind, NoteMark } from "../word/notes";
import type { Omissions } from "../word/omissions";
import type { Flow } from "../write-flow";
import type { Fields } from "./fields";
import type { CountParagraph } from "./numbering";
import type { Story } from "./open-story";
import type { Formatting, Styles } from "./styles";

/** What reading an element needs to know of the document and of the elements around it. */
export type Context = {
  readonly styles: Styles;
  readonly countParagraph: CountParagraph;
  readonly omissions: Omissions;
  readonly keepPicture: KeepPicture;
  readonly readNote: (kind: NoteKind, reference: XmlElement) => NoteMark[];
  readonly readTextBox: (content: XmlElement, context: Context) => Flow[];
  /** What content controls show instead of the text that they store. */
  readonly replaced: Map<XmlElement, TextRun>;
  readonly story: Story;
  readonly fields: Fields;
  /** From the styles of the table and the paragraph. */
  readonly formatting: readonly Formatting[];
  /** The colour behind the text, where it is known. */
  readonly ground: string | undefined;
  readonly href?: string;
};

/** What a paragraph holds. Its text boxes, charts and diagrams float, and are read after it. */
export type Content = { readonly runs: NoteMark[]; readonly floating: Flow[][] };
