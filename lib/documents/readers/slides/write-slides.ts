import { countOf } from "@/lib/base/format";
import { isBlank, joinRich, type Rich, toRuns, wordsIn } from "../../markdown/rich";
import { describeHidden } from "../describe-hidden";
import { type Part, Refused } from "../draft";
import { LIMITS } from "../limits";
import { type Flow, writeFlow } from "../write-flow";

export type Slide = {
  readonly title: readonly Flow[];
  /** It is laid out as the title of the whole talk. */
  readonly isCover: boolean;
  /** What each shape holds. */
  readonly shapes: readonly (readonly Flow[])[];
  readonly notes: readonly Flow[];
  readonly comments: readonly Flow[];
};

export function checkSlideCount(count: number): void {
  if (count > LIMITS.pages) {
    throw new Refused(`The file has more than ${countOf(LIMITS.pages, "slide")}, which is the limit. Split it up.`);
  }
}

/** Hidden slides keep their place in the count, as they do on the screen. */
export function writeSlides(slides: readonly (Slide | "hidden" | "missing")[]): { parts: Part[]; unread: string[] } {
  const parts: Part[] = [];
  const unread = describeHidden(slides.filter((slide) => slide === "hidden").length, "slide");
  for (const [at, slide] of slides.entries()) {
    const number = at + 1;
    if (slide === "missing") unread.push(`Slide ${number} was not read: it is missing from the file.`);
    if (typeof slide === "string") continue;
    const title = joinRich(slide.title.map(textOf), " ");
    const all = [...slide.shapes, labelled("Speaker notes", slide.notes), labelled("Comments", slide.comments)];
    const body = all.map(writeFlow).filter(Boolean);
    if (isBlank(title) && body.length === 0) continue;
    const shown = slide.shapes.flat();
    if (isBlank(title) && slide.notes.length === 0 && shown.length > 0 && shown.every(isPicture)) {
      unread.push(`Slide ${number} was not read: it holds only pictures.`);
    }
    // With no heading of its own, a slide would pass for part of the one before.
    const text = isBlank(title) && parts.length > 0 ? `Slide ${number}` : title;
    const heading = writeFlow([{ kind: "heading", depth: parts.length === 0 && slide.isCover ? 1 : 2, text }]);
    parts.push({ markdown: [heading, ...body].filter(Boolean).join("\n\n"), place: { slide: number } });
  }
  return { parts, unread };
}

const textOf = (block: Flow): Rich => ("text" in block ? block.text : "");

function isPicture(block: Flow): boolean {
  return toRuns(textOf(block)).some(({ picture }) => picture) && !wordsIn(textOf(block)).trim();
}

function labelled(label: string, blocks: readonly Flow[]): Flow[] {
  return blocks.length > 0 ? [{ kind: "paragraph", text: [{ text: label, bold: true }] }, ...blocks] : [];
}
