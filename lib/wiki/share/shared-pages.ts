import { db, Prisma, type Tx } from "@/lib/platform/db";

/** What is shown to guests: an article, a topic or, with neither, the whole wiki. */
export type Offer = {
  readonly spaceId: string;
  readonly articleId: string | null;
  readonly topicSlug: string | null;
  readonly quotes: boolean;
  /** Without it, passages are shown only where they are decisions, actions or values, or were shown before. */
  readonly wholeSources: boolean;
  /** The link whose frozen pages are shown. */
  readonly frozenId?: string;
  /** When that link was made. It shows no picture file that came later. */
  readonly frozenAt?: Date;
  /** The link's own address, once it has one. */
  readonly path?: string;
  /** For a link that is yet to be made: it would be frozen, perhaps at an earlier version of its article. */
  readonly frozen?: boolean;
  readonly version?: number;
};

export type SharedPage = {
  readonly id: string;
  readonly slug: string;
  readonly title: string;
  readonly type: string;
  readonly topic: string | null;
  readonly summary: string;
  /** Null for the latest. */
  readonly version: number | null;
};

/** Holds of a claim `c` that a link shows without leave to show sources whole. */
export const IS_CHOSEN: Prisma.Sql = Prisma.sql`(c.kind NOT IN ('fact', 'list') OR EXISTS (
  SELECT 1 FROM "Evidence" e WHERE e."spaceId" = c."spaceId" AND e."claimId" = c.id AND (NOT e.wording ? 'passage'
    OR jsonb_array_length(e.wording #> '{passage,lines}') = 1 AND EXISTS (
      SELECT 1 FROM "Succession" s WHERE s."spaceId" = c."spaceId" AND s."newId" = c.id AND s."wasChosen" AND s.rank < 2))))`;

const HAS_CHOSEN = Prisma.sql`EXISTS (
  SELECT 1 FROM "ArticleVersion" v, jsonb_object_keys(v.content->'citations') cited, "Claim" c
  WHERE v."spaceId" = a."spaceId" AND v."articleId" = a.id AND v.version = a.version AND c."spaceId" = a."spaceId" AND c.id = cited AND ${IS_CHOSEN})`;

/** Holds of a version `v`. A page whose sources have all gone may stay for its notes, but not for guests. */
const HAS_LIVE_SOURCE = Prisma.sql`EXISTS (
  SELECT 1 FROM "Source" s WHERE s."spaceId" = v."spaceId" AND s.id = ANY(v."sourceIds") AND s."withdrawnAt" IS NULL)`;

/** Holds of a frozen version `v` that still has words to show. Its writer may also have seen sources that it does not cite. */
const citesLiveSource = (spaceId: string): Prisma.Sql => Prisma.sql`CASE
  WHEN NOT EXISTS (SELECT 1 FROM "Source" WHERE "spaceId" = ${spaceId} AND "withdrawnAt" IS NOT NULL) THEN v."sourceIds" <> '{}'
  ELSE EXISTS (SELECT 1 FROM "Source" s WHERE s."spaceId" = v."spaceId" AND s."withdrawnAt" IS NULL AND s.id = ANY(ARRAY(
    SELECT jsonb_array_elements_text(jsonb_path_query_array(v.content, '$.citations.*[*].sourceId')
      || jsonb_path_query_array(v.content, '$.about.sourceIds[*]'))))) END`;

/** The one definition of which pages an offer reaches, as a table of `SharedPage`. */
export function sharedPagesOf(offer: Offer): Prisma.Sql {
  const { spaceId, articleId, topicSlug, frozenId, frozen = false, version, wholeSources } = offer;
  if (frozenId) {
    return Prisma.sql`(
      SELECT a.id, a.slug, f.title, a.type, f.topic, '' AS summary, f.version FROM "FrozenPage" f
      JOIN "Article" a ON a."spaceId" = f."spaceId" AND a.id = f."articleId"
      JOIN "ArticleVersion" v ON v."spaceId" = f."spaceId" AND v."articleId" = f."articleId" AND v.version = f.version
      WHERE f."spaceId" = ${spaceId} AND f."shareId" = ${frozenId} AND ${citesLiveSource(spaceId)})`;
  }
  const scope = articleId
    ? Prisma.sql`id = ${articleId}`
    : Prisma.sql`published AND (${topicSlug}::text IS NULL OR "topicSlug" = ${topicSlug}) AND (${wholeSources} OR quotes IS NULL OR ${HAS_CHOSEN})
      AND EXISTS (SELECT 1 FROM "ArticleVersion" v
        WHERE v."spaceId" = a."spaceId" AND v."articleId" = a.id AND v.version = a.version AND ${HAS_LIVE_SOURCE})`;
  return Prisma.sql`(
    SELECT id, slug, title, type, topic, CASE WHEN ${frozen} OR quotes IS NOT NULL AND NOT ${wholeSources} THEN '' ELSE summary END AS summary,
      coalesce(${version ?? null}::int, CASE WHEN ${frozen} THEN version END) AS version
    FROM "Article" a WHERE "spaceId" = ${spaceId} AND ${scope})`;
}

export function listSharedPages(offer: Offer, where: Prisma.Sql = Prisma.sql`true`): Promise<SharedPage[]> {
  return db().$queryRaw<SharedPage[]>`SELECT * FROM ${sharedPagesOf(offer)} p WHERE ${where}`;
}

export async function freezePages(tx: Tx, shareId: string, offer: Offer): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "FrozenPage" ("spaceId", "shareId", "articleId", version, title, topic)
    SELECT ${offer.spaceId}, ${shareId}, id, version, title, topic FROM ${sharedPagesOf(offer)} p`;
}

/** Frozen titles and topics may be these sources' words, so they give way to what the wiki says without them. */
export async function scrubShares(tx: Tx, spaceId: string, sourceIds: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "FrozenPage" f SET title = a.title FROM "Article" a, "ArticleVersion" v
    WHERE f."spaceId" = ${spaceId} AND a."spaceId" = f."spaceId" AND a.id = f."articleId" AND f.title <> a.title
      AND v."spaceId" = f."spaceId" AND v."articleId" = f."articleId" AND v.version = f.version AND v."sourceIds" && ${sourceIds}::text[]`;
  await tx.$executeRaw`
    UPDATE "FrozenPage" SET topic = NULL WHERE "spaceId" = ${spaceId}
      AND topic NOT IN (SELECT topic FROM "Article" WHERE "spaceId" = ${spaceId} AND published AND topic IS NOT NULL)`;
}

/** After an erasure. No topic has an empty slug, so a live link to one that is gone stays empty. */
export async function forgetLostTopics(tx: Tx, spaceId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Share" s SET "topicSlug" = '' WHERE "spaceId" = ${spaceId} AND "topicSlug" IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM "Article" a WHERE a."spaceId" = s."spaceId" AND a."topicSlug" = s."topicSlug" AND published)`;
}
