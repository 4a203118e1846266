import { clip, weigh } from "@/lib/base/fit-page";
import type { Layout } from "@/lib/claims/wording";
import type { PagePicture } from "@/lib/documents/pictures/to-page-picture";
import type { Aside, BlockKind, Citation } from "../content";

/** In bytes, on one page of the reader: for the names that become links, and for one reference's words. */
export const MENTION_ROOM = 60_000;
export const EXCERPT_ROOM = 4000;

export type PageLink = {
  readonly slug: string;
  readonly title: string;
  readonly type: string;
  readonly summary?: string;
};

/** In bytes: about the two lines of a summary that a list of pages shows. */
export const SUMMARY_ROOM = 700;

/** In bytes: what a page's entry adds to a list. */
export function weighEntry({ slug, title, summary = "" }: Omit<PageLink, "type">): number {
  return 700 + weigh(encodeURIComponent(slug), title, clip(summary, SUMMARY_ROOM));
}

/** A stretch of text. It is only ever text: each renderer escapes it. */
export type Run = {
  readonly text: string;
  readonly code?: boolean;
  readonly strong?: boolean;
  /** Its source has it struck out. */
  readonly struck?: boolean;
  /** It is this picture, and its text describes that. */
  readonly picture?: PagePicture;
  readonly link?: PageLink;
  /** An address on the web or of a mailbox, which the source linked to. */
  readonly href?: string;
};

export type Line = {
  readonly label: Run[];
  readonly runs: Run[];
  readonly reason: Run[];
  /** In a table, these are shown in place of `runs`. */
  readonly cells?: { readonly column: string; readonly runs: Run[] }[];
  readonly note?: string;
  readonly superseded?: boolean;
  readonly home?: PageLink;
  readonly successor?: PageLink;
  readonly claimId?: string;
  /** Numbers of references. */
  readonly cites: number[];
  /** It is a source's own words, set out like this. */
  readonly layout?: Omit<Layout, "insets" | "unsaid" | "picture" | "alt"> & { readonly isPicture?: boolean };
  /** The next line goes on with its passage, so its citation need not be shown yet. */
  readonly runsOn?: boolean;
  /** What has been said of it since. */
  readonly asides?: Line[];
  readonly aside?: Aside;
};

export type PageBlock =
  | {
      readonly kind: "heading";
      readonly level: 2 | 3 | 4;
      readonly text: string;
      readonly anchor: string;
      readonly source?: PageLink;
    }
  | { readonly kind: "about"; readonly text: string }
  | { readonly kind: "notice"; readonly text: string; readonly warns?: boolean }
  | { readonly kind: BlockKind; readonly lines: Line[] };

export type Reference = Citation & {
  readonly number: number;
  readonly claimId: string;
  /** The page has just quoted it, so it has no words of its own. It may then span several claims. */
  readonly isQuoted?: boolean;
  readonly isOneClaim?: boolean;
};

/** An article ready to show, as a web page or as Markdown. */
export type ArticlePage = {
  readonly blocks: PageBlock[];
  readonly references: Reference[];
  readonly related: PageLink[];
};

/** Plain text with its backticked code picked out. */
export function toRuns(text: string): Run[] {
  return text
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? { text: part.slice(1, -1), code: true } : { text: part }))
    .filter((run) => run.text);
}

/** The heading of an article's `related` pages. */
export const relatedHeading = (type: string): string => (type === "person" ? "Works on" : "See also");

export function withoutBackticks(text: string): string {
  return text.replaceAll("`", "");
}
