import { weigh } from "@/lib/base/fit-page";
import type { Inset, Unsaid } from "@/lib/documents/paragraph";

/** What the reader's markup adds for each of these, in bytes. */
const MARKUP = { struck: 200, picture: 1500, line: 1200, cell: 200 };

export function weighInsets(insets: readonly Pick<Inset, "text" | "picture">[] = []): number {
  return insets.reduce(
    (sum, { text, picture }) => sum + (picture ? MARKUP.picture : MARKUP.struck) + weigh(text, picture),
    0,
  );
}

export function weighUnsaid({ text, cells = [], insets }: Unsaid): number {
  return MARKUP.line + weigh(text, ...cells.flat()) + MARKUP.cell * cells.length + weighInsets(insets);
}
