import type { TextRun } from "@/lib/documents/markdown/rich";
import { writeHeading, writeLine } from "@/lib/documents/markdown/write";
import type { PagePicture } from "@/lib/documents/pictures/to-page-picture";
import { type PageLink, type Reference, type Run, toRuns } from "../read/page";

export type HrefOf = (page: PageLink) => string;

/** Where an article's links, citations and pictures lead. */
export type Addresses = {
  readonly page: HrefOf;
  readonly source: (reference: Reference) => string;
  readonly picture: (picture: Extract<PagePicture, { src: string }>) => string;
};

/** Blocks of Markdown as one text. */
export function joinBlocks(blocks: readonly string[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** A page's runs, for the writer that escapes whatever users wrote. A picture that is not kept is at most a link. */
export function toRich(runs: readonly Run[], to?: Addresses): TextRun[] {
  return runs.map(({ text, code, struck, link, href, picture }): TextRun => {
    if (!picture) return { text, code, struck, href: link && to ? to.page(link) : href };
    if ("src" in picture && to) return { text, picture: to.picture(picture) };
    return { text: `[Picture${text && `: ${text}`}]`, href: "href" in picture ? picture.href : undefined };
  });
}

/** Text with its backticked code set as code. */
export function words(text: string, href?: string): TextRun[] {
  return toRich(toRuns(text)).map((run) => ({ ...run, href }));
}

export function heading(depth: number, title: string, href?: string): string {
  return writeHeading(depth, words(title, href));
}

export function italics(text: string): string {
  return writeLine(words(text).map((run) => ({ ...run, italic: true })));
}

/** Links to pages, each followed by a sentence where there is one. */
export function linkList<T extends PageLink>(
  pages: readonly T[],
  hrefOf: HrefOf,
  sentenceOf: (page: T) => string,
): string {
  const lineOf = (page: T): TextRun[] => [
    ...words(page.title, hrefOf(page)),
    ...words(sentenceOf(page) && `: ${sentenceOf(page)}`),
  ];
  return pages.map((page) => `- ${writeLine(lineOf(page))}`).join("\n");
}
