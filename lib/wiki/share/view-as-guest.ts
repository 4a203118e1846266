import { groupBy, inRuns } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { cutList } from "@/lib/base/fit-page";
import { abridge } from "@/lib/base/format";
import { db, Prisma } from "@/lib/platform/db";
import { subjectIdsOf } from "../index/other-names";
import { cutContent } from "../read/cut-content";
import { findSuccessor } from "../read/follow-moves";
import { layOutPage } from "../read/lay-out-page";
import { inTopicOrder, orderIn } from "../read/list-articles";
import { type Line, MENTION_ROOM, type PageBlock, type PageLink, type Reference, weighEntry } from "../read/page";
import type { LinkTarget } from "../read/to-linked-runs";
import { measureArticles, readWhole } from "../read-whole";
import { summarise } from "../write/summarise";
import { findSharedContent } from "./shared-content";
import { listSharedPages, type Offer, type SharedPage, sharedPagesOf } from "./shared-pages";
import { findSharedPictures, showsPicture } from "./shared-pictures";

/** Which page it is of a long article or index, counted from 1. */
type Place = { readonly number: number; readonly count: number };

/** All that a guest gets: the text, its quotes and links to other shared pages. No source's name, no backlink, no id. */
export type GuestPage = Place & {
  readonly kind: "page";
  readonly title: string;
  readonly description: string;
  /** The name of the shared topic or wiki that it is in. */
  readonly within: string | null;
  /** When a frozen page was written. */
  readonly frozenAt: Date | null;
  readonly blocks: PageBlock[];
  readonly references: Pick<Reference, "number" | "excerpt" | "date" | "speaker">[];
};

export type GuestIndex = Place & {
  readonly kind: "index";
  readonly title: string;
  readonly size: number;
  readonly groups: { readonly title: string; readonly entries: PageLink[] }[];
};

export type GuestView = GuestPage | GuestIndex;

/** With more pages than this, an index gives their titles only. */
const SUMMARISED = 100;
const UNNAMED = "Shared pages";
const FIRST_ROWS = "Only the first rows of a file of data are shared.";

/** Both a guest's page and its owner's preview, so that the two cannot differ. */
export async function viewAsGuest(offer: Offer, slug?: string, part?: string): Promise<GuestView> {
  const view =
    slug === undefined && !offer.articleId ? await findIndex(offer, part) : await findPage(offer, slug, part);
  if (!view) throw new AppError("not_found", "There is no such article.");
  return view;
}

async function nameOf({ spaceId, topicSlug }: Offer, { topic }: SharedPage): Promise<string> {
  return topicSlug === null
    ? (await db().space.findUniqueOrThrow({ where: { id: spaceId } })).name
    : (topic ?? UNNAMED);
}

async function findIndex(offer: Offer, part?: string): Promise<GuestIndex | null> {
  const pages = await listSharedPages(offer);
  if (!pages[0]) return null;
  const groups = [...groupBy(pages, ({ topic }) => (offer.topicSlug === null ? (topic ?? UNNAMED) : ""))].map(
    ([title, members]) => ({
      title,
      entries: members.sort(orderIn(members[0].topic)).map(({ slug, title, type, summary }) => ({
        slug,
        title,
        type,
        summary: pages.length > SUMMARISED ? "" : summary,
      })),
    }),
  );
  const listed = inTopicOrder(groups).flatMap(({ title, entries }) =>
    entries.map((entry, at) => ({ title, entry, at })),
  );
  const { items, ...place } = cutList(
    listed,
    ({ title, entry, at }) => weighEntry(entry) + (at === 0 ? weighEntry({ ...entry, title }) : 0),
    part,
  );
  return {
    kind: "index",
    ...place,
    title: await nameOf(offer, pages[0]),
    size: pages.length,
    groups: inRuns(items, ({ title }) => title).map((own) => ({
      title: own[0].title,
      entries: own.map(({ entry }) => entry),
    })),
  };
}

async function findPage(offer: Offer, slug?: string, part?: string): Promise<GuestPage | null> {
  const found = await findMeasured(offer, slug);
  return found && readWhole("layOutForGuest", layOutForGuest, found.size, offer, found.page, part);
}

export async function isPictureShared(offer: Offer, id: string, slug?: string): Promise<boolean> {
  const found = slug === undefined && !offer.articleId ? null : await findMeasured(offer, slug);
  return found !== null && readWhole("showsPicture", showsPicture, found.size, offer, found.page, id);
}

type Measured = { readonly page: SharedPage; readonly size: Awaited<ReturnType<typeof measureArticles>> };

async function findMeasured(offer: Offer, slug?: string): Promise<Measured | null> {
  const [page] = await listSharedPages(
    offer,
    slug === undefined ? undefined : Prisma.sql`slug = ${slug.normalize("NFC")}`,
  );
  if (!page) return null;
  const { id } = (page.version === null && (await findSuccessor(db(), offer.spaceId, page.id))) || page;
  return { page, size: await measureArticles(offer, [{ id, version: page.version }]) };
}

export async function layOutForGuest(offer: Offer, page: SharedPage, part?: string): Promise<GuestPage | null> {
  const shown = await findSharedContent(offer, page);
  if (!shown) return null;
  const targets = await db().$queryRaw<LinkTarget[]>`
    SELECT p.id, p.slug, p.title, p.type, ${Prisma.raw(subjectIdsOf("p"))} AS "subjectIds"
    FROM (SELECT *, ${offer.spaceId}::text AS "spaceId" FROM ${sharedPagesOf(offer)} shared) p
    JOIN "Link" l ON l."spaceId" = ${offer.spaceId} AND l."fromId" = ${page.id} AND l."toId" = p.id`;
  const { content, ...place } = cutContent({ ...shown.content, related: [] }, part);
  const pictures = await findSharedPictures(offer, page, content);
  const { blocks, references } = layOutPage(content, targets, MENTION_ROOM, pictures);
  if (shown.content.dataId && place.number === place.count) blocks.push({ kind: "notice", text: FIRST_ROWS });
  const withoutIds = (line: Line): Line => ({
    ...line,
    claimId: undefined,
    aside: line.aside && { ...line.aside, earlierId: "" },
    asides: line.asides?.map(withoutIds),
    cites: offer.quotes ? line.cites : [],
  });
  return {
    kind: "page",
    ...place,
    title: page.title,
    description: abridge(summarise(shown.content), 200),
    within: offer.articleId ? null : await nameOf(offer, page),
    frozenAt: page.version === null ? null : shown.writtenAt,
    blocks: blocks.map((block) => ("lines" in block ? { ...block, lines: block.lines.map(withoutIds) } : block)),
    references: offer.quotes
      ? references.map(({ number, excerpt, date, speaker }) => ({ number, excerpt, date, speaker }))
      : [],
  };
}
