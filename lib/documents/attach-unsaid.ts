import { inRuns } from "@/lib/base/collections";
import type { Paragraph, Unsaid } from "./paragraph";

/** Any more in one place are only in the source. */
const MAX_UNSAID = 30;

export type UnsaidLine = { readonly unsaidLine: Unsaid; readonly headings: string[] };

/** What is not asserted has no claim, so it reaches a page with the next paragraph under its heading, or else the last. */
export function attachUnsaid(lines: readonly (Paragraph | UnsaidLine)[]): Paragraph[] {
  return inRuns(lines, ({ headings }) => headings.join("\n")).flatMap((section) => {
    const paragraphs: Paragraph[] = [];
    let waiting: Unsaid[] = [];
    for (const line of section) {
      if (!("unsaidLine" in line)) {
        paragraphs.push(waiting.length > 0 ? { ...line, unsaid: waiting } : line);
        waiting = [];
      } else if (waiting.length < MAX_UNSAID) waiting.push(line.unsaidLine);
    }
    const last = waiting.length > 0 && paragraphs.pop();
    if (!last) return paragraphs;
    const after = waiting.map((line) => ({ ...line, follows: true }));
    return [...paragraphs, { ...last, unsaid: [...(last.unsaid ?? []), ...after] }];
  });
}
