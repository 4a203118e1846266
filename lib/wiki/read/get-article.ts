import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { db, Prisma } from "@/lib/platform/db";
import { mapPolitely } from "@/lib/platform/map-politely";
import { otherNames } from "@/lib/truth/identity/read-entities";
import type { Citation, Content } from "../content";
import { otherNamesOf, subjectIdsOf } from "../index/other-names";
import { IS_RECORD } from "../is-record";
import { measureArticles, readWhole } from "../read-whole";
import { composeArticles, DRAWN_CLAIMS, type DueArticle } from "../write/compose-article";
import { summarise } from "../write/summarise";
import { cutStored, type StoredCut } from "./cut-stored";
import { findPagePictures } from "./find-page-pictures";
import { findByAddress } from "./follow-moves";
import { layOutPage } from "./lay-out-page";
import { type ArticlePage, MENTION_ROOM, type PageLink } from "./page";
import type { LinkTarget } from "./to-linked-runs";

export type Backlink = PageLink & { readonly sentence: string };

export type ArticleView = ArticlePage &
  PageLink & {
    readonly id: string;
    readonly aliases: string[];
    /** The entity that it is chiefly about. */
    readonly entityId: string | null;
    readonly summary: string;
    readonly topic: string | null;
    readonly topicSlug: string | null;
    readonly version: number;
    /** The source whose rows it shows, if it is the page of a file of data. */
    readonly dataId: string | null;
    readonly links: string[];
    readonly backlinks: Backlink[];
    readonly citations: (Citation & { readonly claimId: string })[];
  };

/** One page of an article, as the reader shows it. */
export type ArticlePart = Omit<ArticleView, "links" | "citations"> & Omit<StoredCut, "content">;

/** The version's `Content` stays text, so that many can be parsed one at a time. */
type Row = Omit<ArticleView, keyof ArticlePage | "links" | "citations"> & { json: string; targets: LinkTarget[] };

/** Of an article `a`. */
const ENTITY_ID = Prisma.sql`coalesce((SELECT id FROM "Entity" WHERE "spaceId" = a."spaceId" AND id = a.id AND sources > 0),
  (SELECT min("subjectId") FROM "SubjectHome" WHERE "spaceId" = a."spaceId" AND "articleId" = a.id))`;

/** Published articles with their links, which lead only to pages that exist now. */
async function loadArticles(spaceId: string, slugs: readonly string[], asOf?: string): Promise<Row[]> {
  const linked = (own: string, other: string, fields: string, filter = "true"): Prisma.Sql =>
    Prisma.raw(`(
    SELECT coalesce(json_agg(json_build_object('slug', o.slug, 'title', o.title, 'type', o.type, ${fields})
      ORDER BY o.slug COLLATE "C"), '[]')
    FROM "Link" l JOIN "Article" o ON o."spaceId" = l."spaceId" AND o.id = l."${other}" AND o.published
    WHERE l."spaceId" = a."spaceId" AND l."${own}" = a.id AND ${filter})`);
  const rows = await db().$queryRaw<Row[]>`
    SELECT a.id, a.slug, a.title, a.type, a.summary, a.topic, a."topicSlug", a.version,
      (v.content - 'compiled')::text AS json, v.content->>'dataId' AS "dataId",
      ARRAY(SELECT unnest(aliases) FROM "Entity" WHERE "spaceId" = a."spaceId" AND "headId" = a.id AND sources > 0) AS aliases,
      ${ENTITY_ID} AS "entityId",
      ${linked("fromId", "toId", `'id', o.id, 'summary', o.summary, 'names', ${otherNamesOf("o")}, 'subjectIds', ${subjectIdsOf("o")}`)} AS targets,
      ${linked("toId", "fromId", "'sentence', l.sentence", "l.sentence <> ''")} AS backlinks
    FROM "Article" a
    JOIN "ArticleVersion" v ON v."spaceId" = a."spaceId" AND v."articleId" = a.id AND v.version = a.version
    WHERE a."spaceId" = ${spaceId} AND a.slug = ANY(${slugs}::text[]) AND a.published`;
  const named = rows.map((row) => ({ ...row, aliases: otherNames(row.title, row.aliases) }));
  return asOf ? Promise.all(named.map((row) => rewind(spaceId, row, asOf))) : named;
}

export async function viewArticles(
  { spaceId }: Grant<"read">,
  slugs: readonly string[],
  asOf?: string,
): Promise<ArticleView[]> {
  return mapPolitely(await loadArticles(spaceId, slugs, asOf), (row) => viewWhole(spaceId, row));
}

async function viewWhole(spaceId: string, { json, targets, ...article }: Row): Promise<ArticleView> {
  const content: Content = JSON.parse(json);
  return {
    ...article,
    ...layOutPage(content, targets, Infinity, await findPagePictures(spaceId, content)),
    links: targets.map(({ slug }) => slug),
    citations: Object.entries(content.citations).flatMap(([claimId, all]) =>
      all.map((citation) => ({ claimId, ...citation })),
    ),
  };
}

/** Written on the spot and without a model, from the claims that held on that day. */
async function rewind(spaceId: string, row: Row, asOf: string): Promise<Row> {
  const { id, title, type } = row;
  const previous: Content = JSON.parse(row.json);
  const [own] = await db().$queryRaw<[Pick<DueArticle, "parentId" | "isRecord" | "claimIds">]>`
    SELECT "parentId", ${IS_RECORD} AS "isRecord", ${DRAWN_CLAIMS} AS "claimIds" FROM "Article" a WHERE "spaceId" = ${spaceId} AND id = ${id}`;
  const article = { id, title, type, ...own, previous, citesWithdrawn: false };
  const [{ compiled: content } = { compiled: previous }] = await composeArticles(
    spaceId,
    [article],
    "extractive",
    asOf,
  );
  // Other pages' summaries are of today.
  const targets = row.targets.map((target) => ({ ...target, summary: undefined }));
  return {
    ...row,
    json: JSON.stringify(content),
    dataId: content.dataId ?? null,
    targets,
    summary: summarise(content),
    backlinks: [],
  };
}

/** An old address gives the article that it leads to, whose `slug` then differs. */
async function getRow({ spaceId }: Grant<"read">, slug: string, asOf?: string): Promise<Row> {
  const found = await findByAddress(db(), spaceId, slug);
  const [row] = found ? await loadArticles(spaceId, [found.slug], asOf) : [];
  if (!row) throw new AppError("not_found", "There is no such article.");
  return row;
}

/** It takes as long as the article is, so a request reaches it only through `readWhole`. */
export async function getArticle(grant: Grant<"read">, slug: string, asOf?: string): Promise<ArticleView> {
  return viewWhole(grant.spaceId, await getRow(grant, slug, asOf));
}

/** `page` counts the pages of the text. Where the article shows a table of data, it counts the table's, and `part` the text's. */
type Asked = { readonly asOf?: string; readonly page?: string; readonly part?: string };

export async function getArticlePart(grant: Grant<"read">, slug: string, asked: Asked): Promise<ArticlePart> {
  const size = await measureArticles(grant, [await getArticleHead(grant, slug)]);
  return readWhole("cutArticle", cutArticle, size, grant, slug, asked);
}

export async function cutArticle(
  grant: Grant<"read">,
  slug: string,
  { asOf, page, part }: Asked,
): Promise<ArticlePart> {
  const { json, targets, ...article } = await getRow(grant, slug, asOf);
  const dataId = asOf ? null : article.dataId;
  const { content, ...cut } = cutStored({ json, asked: dataId ? part : page, isBesideData: dataId !== null });
  const findPicture = await findPagePictures(grant.spaceId, content);
  return { ...article, dataId, ...cut, ...layOutPage(content, targets, MENTION_ROOM, findPicture) };
}

export type ArticleHead = Pick<ArticleView, "id" | "slug" | "title" | "type" | "topic" | "version" | "entityId">;

/** For whatever does not show the text, which may be very long. */
export async function getArticleHead({ spaceId }: Grant<"read">, slug: string): Promise<ArticleHead> {
  const found = await findByAddress(db(), spaceId, slug);
  const [head] = await db().$queryRaw<ArticleHead[]>`
    SELECT id, slug, title, type, topic, version, ${ENTITY_ID} AS "entityId"
    FROM "Article" a WHERE "spaceId" = ${spaceId} AND id = ${found?.id ?? null}`;
  if (!head) throw new AppError("not_found", "There is no such article.");
  return head;
}
