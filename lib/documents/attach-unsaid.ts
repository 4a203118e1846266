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
        paragraphs.push(waiting.length > 0 ? { ...line, unsaid: [...waiting, ...(line.unsaid ?? [])] } : line);
        waiting = [];
      } else if (waiting.length < MAX_UNSAID) waiting.push(line.unsaidLine);
    }
    const last = waiting.length > 0 && paragraphs.pop();
    if (!last) return paragraphs;
    const after = waiting.map((line) => ({ ...line, follows: true }));
    return [...paragraphs, { ...last, unsaid: [...(last.unsaid ?? []), ...after] }];
  });
}

/** The same paragraphs, in which the neighbours of some struck ones carry those as unsaid. */
export function carryStruck(paragraphs: readonly Paragraph[], struck: ReadonlySet<Paragraph>): readonly Paragraph[] {
  const lines = paragraphs.flatMap((paragraph): (Paragraph | UnsaidLine)[] => {
    if (!struck.has(paragraph)) return [paragraph];
    const { headings, depth, number, sentences, unsaid = [] } = paragraph;
    const insets = [{ at: 0, text: sentences.map(({ text }) => text).join(" "), struck: true }];
    const own = [...unsaid.filter(({ follows }) => !follows), { text: "", depth, number, insets }];
    const after = unsaid.filter(({ follows }) => follows).map((line) => ({ ...line, follows: undefined }));
    return [...own, ...after].map((unsaidLine) => ({ unsaidLine, headings }));
  });
  const carriers = new Map(attachUnsaid(lines).map((paragraph) => [paragraph.start, paragraph]));
  return paragraphs.map((paragraph) => carriers.get(paragraph.start) ?? paragraph);
}
