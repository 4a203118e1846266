import { groupBy } from "@/lib/base/collections";
import { describeHidden } from "../describe-hidden";
import type { Page } from "./read-pages";

/** What the pages hide, what could not be read of them, and what was read with doubt. */
export function describePages(
  pages: readonly Page[],
  unpictured: ReadonlySet<number>,
): { unread: string[]; warnings: string[] } {
  const faults = [
    ...groupBy(
      pages.filter(({ fault }) => fault),
      ({ fault }) => fault,
    ),
  ].map(([fault, some]) => `${subject(some)} not read: ${some.length > 1 ? "each" : "it"} is ${fault}.`);
  const hidden = (key: "hiddenText" | "hiddenFields", thing: string): string[] => {
    const some = pages.filter((page) => page[key] > 0);
    return describeHidden(
      some.reduce((sum, page) => sum + page[key], 0),
      thing,
      `on ${namePages(some)}`,
    );
  };
  const warn = (holds: (page: Page) => unknown, say: (some: readonly Page[]) => string): string[] =>
    pages.some(holds) ? [say(pages.filter(holds))] : [];
  return {
    unread: [...faults, ...hidden("hiddenText", "passage"), ...hidden("hiddenFields", "form field")],
    warnings: [
      ...warn(
        ({ scanned }) => scanned,
        (some) => `${subject(some)} read by OCR, which can mistake letters and digits.`,
      ),
      ...warn(
        ({ charts }) => charts.length > 0,
        (some) => `The values in charts on ${namePages(some)} were not read.`,
      ),
      ...warn(
        ({ unnamedIcons }) => unnamedIcons,
        (some) => `Icons on ${namePages(some)} were left out: they are pictures with no name.`,
      ),
      ...warn(
        ({ number, isHurried }) => isHurried || unpictured.has(number),
        (some) => `Pictures on ${namePages(some)} were left out: they could not be drawn, or there were too many.`,
      ),
    ],
  };
}

/** "Page 2 was" or "Pages 2–5 and 9 were". */
function subject(pages: readonly Page[]): string {
  return `P${namePages(pages).slice(1)} ${pages.length > 1 ? "were" : "was"}`;
}

/** "page 2" or "pages 2–5 and 9". Takes pages in order. */
function namePages(pages: readonly Page[]): string {
  const ranges: [number, number][] = [];
  for (const { number } of pages) {
    const open = ranges.at(-1);
    if (open?.[1] === number - 1) open[1] = number;
    else ranges.push([number, number]);
  }
  const written = ranges.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  return `${pages.length > 1 ? "pages" : "page"} ${new Intl.ListFormat("en-GB").format(written)}`;
}
