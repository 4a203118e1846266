import { unique } from "@/lib/base/collections";
import type { Place } from "@/lib/base/places";
import type { Layout, PassageLine, PassageLink } from "@/lib/claims/wording";

export const ARTICLE_TYPES = ["concept", "project", "decision", "person", "reference", "guide"] as const;
export type ArticleType = (typeof ARTICLE_TYPES)[number];

/** A sentence on a page. Its text is plain, except that code keeps its backticks; it never holds links. */
export type Statement = {
  readonly text: string;
  readonly claimIds: string[];
  /** Those of its claims that it gives as past or disputed, so that their being so does not outdate it. */
  readonly hedgedIds?: string[];
  /** What goes before it: a predicate, a speaker or an owner. */
  readonly label?: string;
  /** The words in it that are the value. */
  readonly value?: string;
  readonly reason?: string;
  /** In a table: the text again, as each cell after its column's name. */
  readonly cells?: [column: string, value: string][];
  /** What goes after it: a date, or what became of it. */
  readonly note?: string;
  readonly superseded?: boolean;
  /** Its home article, when it is shown on a person's page. */
  readonly homeId?: string;
  /** The other article that has the claim which ended or amended it. */
  readonly successorId?: string;
  /** It is a source's own words, from this place, and goes with that source. */
  readonly from?: { readonly sourceId: string; readonly start: number };
  readonly layout?: Layout;
  /** The links that its source gave it. */
  readonly links?: PassageLink[];
  readonly aside?: Aside;
};

/**
 * Marks a statement as shown beneath the one before it: as what holds `now` in its place, or as `later` words that nobody
 * has judged. Those would close an action, and replace anything else. Faint ones are likelier to be beside the point, and are folded.
 */
export type Aside = {
  readonly kind: "now" | "later";
  readonly earlierId: string;
  readonly closes?: boolean;
  readonly isFaint?: boolean;
};

export type BlockKind =
  | "paragraph"
  | "quote"
  | "code"
  | "picture"
  | "outline"
  | "table"
  | "list"
  | "steps"
  | "facts"
  | "dispute"
  | "timeline"
  | "note"
  | "rewrite";
export type Block = { readonly kind: BlockKind; readonly statements: Statement[] };

/** The unit of rewriting. Neighbours with one heading read as one part of the page. */
export type Section = {
  readonly key: string;
  readonly heading?: string;
  readonly subheading?: string;
  readonly minor?: string;
  /** The entity of the record that it is an item of. */
  readonly sourcePageId?: string;
  readonly blocks: Block[];
  /** Of the claims that a writer was given. While it is unchanged, the writer is not asked again. */
  readonly fingerprint?: string;
  /** The model's draft failed its checks, so the claims stand as they are. */
  readonly plain?: boolean;
  /** A model wrote it. */
  readonly drafted?: boolean;
  /** Every source that the model was shown for it. It goes with any of them. */
  readonly shown?: string[];
  /** On a lead: the line that the model wrote for the index. */
  readonly indexLine?: string;
  /** A person wrote or pinned it. `changed` says that the part's claims are no longer those that they saw. */
  readonly edit?: { readonly id: string; readonly kind: string; readonly author: string; readonly changed?: boolean };
};

export type Citation = {
  readonly sourceId: string;
  readonly sourceName: string;
  readonly start: number;
  readonly end: number;
  readonly quote: string;
  readonly excerpt: string;
  readonly date: string | null;
  readonly speaker?: string;
  readonly place?: Place;
};

/** One version of an article. Links are not part of it, so a new page rewrites no old one. */
export type Content = {
  readonly sections: Section[];
  readonly citations: Record<string, Citation[]>;
  /** Articles to list at the end: what a person takes part in, or what a meeting covered. */
  readonly related?: string[];
  /** What the page is, in Ibid's own words. It goes with any of the sources that it speaks of. */
  readonly about?: { readonly text: string; readonly sourceIds: string[] };
  /** It shows a source whole, or some sources' items. */
  readonly quotes?: "source" | "items";
  /** The file of data whose page it is. */
  readonly dataId?: string;
  /** The page as the compiler made it, where people's edits lie over it. */
  readonly compiled?: Content;
};

export function statementsOf({ sections }: Pick<Content, "sections">): Statement[] {
  return sections.flatMap(({ blocks }) => blocks).flatMap(({ statements }) => statements);
}

/** The kind of block in which a line of a source is shown. */
export function kindOfLine({ cells, code, picture, depth, quoted }: PassageLine): BlockKind {
  if (cells) return "table";
  if (depth) return "outline";
  return code ? "code" : picture ? "picture" : quoted ? "quote" : "paragraph";
}

/** Equal for rows that can share a table. */
export function columnsOf(cells: Statement["cells"]): string | undefined {
  return cells?.map(([column]) => column).join("|");
}

/** The addresses, in its source, of the pictures that a statement shows. */
export function picturesOf({ layout = {} }: Statement): string[] {
  const insets = [layout, ...(layout.unsaid ?? [])].flatMap((line) => line.insets ?? []);
  return [layout, ...insets].flatMap(({ picture }) => picture ?? []);
}

export function claimIdsOf(content: Pick<Content, "sections">): string[] {
  return unique(statementsOf(content).flatMap(({ claimIds }) => claimIds));
}

/** The entities whose pages a page's passages lead to. */
export function linkedIdsOf({ sections }: Pick<Content, "sections">): string[] {
  const linked = statementsOf({ sections }).flatMap(({ links = [] }) => links.flatMap(({ toId }) => toId ?? []));
  return unique([...linked, ...sections.flatMap(({ sourcePageId }) => sourcePageId ?? [])]);
}

/** The name of the part of the page that a section is in: its heading, or nothing for the lead. */
export function partOf({ heading }: Section): string {
  return heading ?? "";
}

export function sourceIdsOf({ sections, citations, about, compiled }: Content): string[] {
  const own = Object.values(citations).flatMap((all) => all.map(({ sourceId }) => sourceId));
  return unique([
    ...own,
    ...(about?.sourceIds ?? []),
    ...sections.flatMap(({ shown = [] }) => shown),
    ...(compiled ? sourceIdsOf(compiled) : []),
  ]);
}

/** An aside goes with the statement above it, or it would keep that one's headings on the page. */
export function filterStatements(
  statements: readonly Statement[],
  keeps: (statement: Statement) => boolean,
): Statement[] {
  return statements.filter((statement, at) => {
    const above = statement.aside && statements.slice(0, at).findLast(({ aside }) => !aside);
    return keeps(statement) && (!above || keeps(above));
  });
}

/** The content with only these statements, and without the blocks, sections and citations that are left unused. */
export function keepStatements(content: Content, keeps: (statement: Statement) => boolean): Content {
  const isWhole = statementsOf(content).every(keeps);
  const sections = content.sections
    .map((section) => ({
      ...section,
      // It sums up the whole page, and may say what is being left out.
      indexLine: isWhole ? section.indexLine : undefined,
      blocks: section.blocks
        .map((block) => ({ ...block, statements: filterStatements(block.statements, keeps) }))
        .filter(({ statements }) => statements.length > 0),
    }))
    .filter(({ blocks }) => blocks.length > 0);
  const cited = new Set(statementsOf({ sections }).flatMap(({ claimIds }) => claimIds));
  const citations = Object.entries(content.citations).filter(([claimId]) => cited.has(claimId));
  return { ...content, sections, citations: Object.fromEntries(citations) };
}
