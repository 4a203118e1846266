import { inRuns } from "@/lib/base/collections";
import { clip, cutList, packItems, ROOM, weigh } from "@/lib/base/fit-page";
import { type Block, type Content, type Section, type Statement, statementsOf } from "../content";
import { divideBlock, withAsides } from "./divide-block";
import { EXCERPT_ROOM } from "./page";
import { weighInsets, weighUnsaid } from "./weigh-insets";

/** What the reader's markup adds for each of these, in bytes, as measured on a member's page. */
const MARKUP = {
  heading: 1400,
  block: 300,
  statement: 650,
  item: 550,
  cell: 200,
  link: 1000,
  note: 300,
  aside: 1300,
  citation: 2800,
  related: 1300,
};

/** One page of an article, counted from 1, with the citations that it needs and no others. */
export type Cut = { readonly content: Content; readonly number: number; readonly count: number };

/** A page can end between any two of these. `at` and `blockAt` tell the section and the block that it is from. */
type Piece = { readonly weight: number } & (
  | { readonly at: number; readonly section: Section; readonly blockAt: number; readonly block: Block }
  | { readonly relatedId: string }
);

/** Cuts before anything is laid out, so that a page of a long article costs little more than a short one. */
export function cutContent(whole: Content, asked: unknown, room = ROOM): Cut {
  const pieces = [
    ...whole.sections.flatMap((_, at) => divideSection(whole, at, room)),
    ...(whole.related ?? []).map((relatedId) => ({ relatedId, weight: MARKUP.related })),
  ];
  const { items, number, count } = cutList<Piece>(pieces, ({ weight }) => weight, asked, room);
  const sections = inRuns(
    items.filter((piece) => "section" in piece),
    ({ at }) => `${at}`,
  ).map((own) => ({
    ...own[0].section,
    blocks: inRuns(own, ({ blockAt }) => `${blockAt}`).map((run) => ({
      kind: run[0].block.kind,
      statements: run.flatMap(({ block }) => block.statements),
    })),
  }));
  const cited = statementsOf({ sections }).flatMap(({ claimIds }) => claimIds);
  const content = {
    sections,
    citations: Object.fromEntries(cited.map((claimId) => [claimId, whole.citations[claimId] ?? []])),
    related: items.flatMap((piece) => ("relatedId" in piece ? piece.relatedId : [])),
    about: number === 1 ? whole.about : undefined,
  };
  return { content, number, count };
}

/** A heading is weighed with the first piece beneath it, so it never ends a page. */
function divideSection({ sections, citations }: Content, at: number, room: number): Piece[] {
  const [section, before] = [sections[at] as Section, sections[at - 1]];
  // The contents repeat a heading twice, and its anchor is made of it.
  const headings = (["heading", "subheading", "minor"] as const)
    .filter((level) => section[level] && section[level] !== before?.[level])
    .reduce((sum, level) => sum + MARKUP.heading + 6 * weigh(section[level]), 0);
  return section.blocks.flatMap(divideBlock).flatMap(({ kind, statements }, blockAt) => {
    const lines = withAsides(statements).map((line) => ({ line, weight: weighLine(line, citations) }));
    return packItems(lines, ({ weight }) => weight, room / 6).map((packed, nth) => {
      const own = packed.flatMap(({ line }) => line);
      const opening = blockAt === 0 && nth === 0 ? headings : 0;
      const weight = packed.reduce((sum, line) => sum + line.weight, opening + weighOpening(own, citations));
      return { at, section, blockAt, block: { kind, statements: own }, weight };
    });
  });
}

/** A block's own markup, its table's header, and the one citation of all that it quotes. */
function weighOpening([first]: readonly Statement[], citations: Content["citations"]): number {
  const header = (first?.cells ?? []).reduce((sum, [column]) => sum + MARKUP.cell + weigh(column), 0);
  return MARKUP.block + header + (first?.from ? weighQuoted(first, citations) : 0);
}

function weighQuoted({ claimIds: [claimId = ""] }: Statement, citations: Content["citations"]): number {
  return MARKUP.citation + 2 * weigh(citations[claimId]?.[0]?.sourceName);
}

function weighLine(line: readonly Statement[], citations: Content["citations"]): number {
  return line.reduce((sum, statement) => {
    const { text, cells, label, reason, note, links = [], layout, aside, homeId, successorId } = statement;
    const markup = [
      MARKUP.statement,
      (!layout || (layout.depth && layout.opens)) && MARKUP.item,
      layout?.picture && weighInsets([{ text: clip(layout.alt ?? "", 2000), picture: layout.picture }]),
      weighInsets(layout?.insets),
      // Each may part its block, whose citation then shows again.
      ...(layout?.unsaid ?? []).map((unsaid) => weighUnsaid(unsaid) + MARKUP.citation),
      note && MARKUP.note,
      aside && MARKUP.aside,
      homeId && MARKUP.link,
      successorId && MARKUP.link,
      ...links.map(({ href }) => MARKUP.link + weigh(href)),
      ...(cells ?? []).map(([, value]) => MARKUP.cell + weigh(value)),
    ];
    const words = weigh(cells ? "" : text, label, reason, note);
    return markup.reduce<number>(
      (total, bytes) => total + (bytes || 0),
      sum + words + weighCitations(statement, line.length > 1, citations),
    );
  }, 0);
}

/** A quoted sentence shows its passage's citation only where something follows it. Any other shows each of its own, twice. */
function weighCitations(statement: Statement, hasAsides: boolean, citations: Content["citations"]): number {
  const { from, note, layout, claimIds } = statement;
  if (from) return note || hasAsides || !layout ? weighQuoted(statement, citations) : 0;
  return claimIds
    .flatMap((claimId) => citations[claimId] ?? [])
    .reduce(
      (sum, { excerpt, sourceName }) => sum + MARKUP.citation + 2 * weigh(clip(excerpt, EXCERPT_ROOM), sourceName),
      0,
    );
}
