import { joinRich, type TextRun } from "../../markdown/rich";
import type { Flow } from "../write-flow";
import { formatNumber } from "./format-number";

export type NoteKind = "footnote" | "endnote" | "comment";
/** A note's mark is kept apart from raised text beside it. */
export type NoteMark = TextRun & { readonly isNote?: boolean };

const HEADINGS: Record<NoteKind, string> = { footnote: "Notes", endnote: "Endnotes", comment: "Comments" };

/** A document's footnotes, endnotes and comments, which follow its text in the order of their marks. */
export class Notes {
  private readonly items: Record<NoteKind, Flow[]> = { footnote: [], endnote: [], comment: [] };
  private readonly counts: Record<NoteKind, number> = { footnote: 0, endnote: 0, comment: 0 };

  /** Gives the mark to put in the text. Letters cannot be raised, so they are set in brackets. */
  add(kind: NoteKind, blocks: readonly Flow[], author = ""): NoteMark {
    const number = ++this.counts[kind];
    const mark = { footnote: `${number}`, endnote: `[${formatNumber(number, "lowerRoman")}]`, comment: `[C${number}]` };
    this.items[kind].push(toItem(blocks, mark[kind], author));
    return kind === "footnote" ? { text: mark[kind], script: "super", isNote: true } : { text: mark[kind] };
  }

  /** A note whose mark, such as "*", the writer typed in both places. */
  addUnnumbered(kind: NoteKind, blocks: readonly Flow[]): void {
    this.items[kind].push(toItem(blocks));
  }

  list(): Flow[] {
    return (Object.keys(HEADINGS) as NoteKind[]).flatMap((kind): Flow[] =>
      this.items[kind].length === 0
        ? []
        : [{ kind: "paragraph", text: [{ text: HEADINGS[kind], bold: true }] }, ...this.items[kind]],
    );
  }
}

function toItem(blocks: readonly Flow[], marker?: string, author = ""): Flow {
  const [first, ...rest] = blocks;
  const [text, more] = first?.kind === "paragraph" ? [first.text, rest] : ["", blocks];
  return { kind: "item", level: 0, marker, text: author ? joinRich([author, text], ": ") : text, blocks: more };
}
