import { countOf } from "@/lib/base/format";
import { describeHidden } from "../describe-hidden";

const HIDDEN = ["passage", "row", "shape"] as const;
const UNREADABLE = ["chart", "diagram", "embedded document", "equation", "form control", "picture"] as const;

type Omitted = (typeof HIDDEN)[number] | (typeof UNREADABLE)[number];

/** Counts what a document hides, and what cannot be read in it. */
export class Omissions {
  private readonly counts = new Map<Omitted, number>();
  private readonly described = new Set<string>();
  private isInPassage = false;

  add(thing: Omitted): void {
    this.counts.set(thing, (this.counts.get(thing) ?? 0) + 1);
  }

  addDescribed(sentences: readonly string[]): void {
    for (const sentence of sentences) this.described.add(sentence);
  }

  /** Hidden text is one passage until some text is shown. */
  meetText(text: string, isHidden = false): void {
    if (!text.trim()) return;
    if (isHidden && !this.isInPassage) this.add("passage");
    this.isInPassage = isHidden;
  }

  describe(): string[] {
    const count = (thing: Omitted): number => this.counts.get(thing) ?? 0;
    return [
      ...HIDDEN.flatMap((thing) => describeHidden(count(thing), thing)),
      ...UNREADABLE.filter(count).map((thing) => `${countOf(count(thing), thing)} could not be read.`),
      ...this.described,
    ];
  }
}
