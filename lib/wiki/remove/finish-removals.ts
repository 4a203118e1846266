import { eraseClaims } from "@/lib/claims/erase-claims";
import type { Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { eraseTraces } from "@/lib/sources/erase-source";
import { eraseNames } from "@/lib/truth/erase-names";
import { type Content, sourceIdsOf } from "../content";
import { forgetLostTopics, scrubShares } from "../share/shared-pages";
import { renameTainted } from "./rename-tainted";
import { scrubContent } from "./scrub-content";

const VERSIONS_AT_ONCE = 50;

/** Finishes the withdrawal, and where it was asked for the erasure, of the sources that this batch has taken off the pages. */
export async function finishRemovals(tx: Tx, spaceId: string): Promise<void> {
  const removed = await tx.source.findMany({
    where: { spaceId, stage: "index", withdrawnAt: { not: null } },
    select: { id: true, erasedAt: true },
  });
  const ids = removed.map(({ id }) => id);
  if (ids.length > 0 && (await renameTainted(tx, spaceId, ids))) {
    // The new names have to reach the pages, links and indexes first.
    await tx.source.updateMany({ where: { spaceId, id: { in: ids } }, data: { stage: "extract" } });
    return emit(tx, spaceId, "sources/withdrawn", { sourceIds: ids });
  }
  if (ids.length > 0) await scrubShares(tx, spaceId, ids);
  const sourceIds = removed.filter(({ erasedAt }) => erasedAt).map(({ id }) => id);
  if (sourceIds.length === 0) return;
  await eraseClaims(tx, spaceId, sourceIds);
  await eraseNames(tx, spaceId, sourceIds);
  // A page that is gone keeps its address and history only while something is left that could bring it back.
  await tx.$executeRaw`
    DELETE FROM "Article" a WHERE "spaceId" = ${spaceId} AND NOT published AND due IS NULL
      AND NOT EXISTS (SELECT 1 FROM "Edit" e WHERE e."spaceId" = a."spaceId" AND e."articleId" = a.id AND e.text IS NOT NULL)
      AND NOT EXISTS (SELECT 1 FROM "Entity" n WHERE n."spaceId" = a."spaceId" AND n.id = a.id)
      AND NOT EXISTS (SELECT 1 FROM "SubjectHome" h WHERE h."spaceId" = a."spaceId" AND h."articleId" = a.id)`;
  await tx.article.updateMany({
    where: { spaceId, published: false },
    data: { topic: null, topicSlug: null, topicHint: null },
  });
  await tx.overview.deleteMany({ where: { spaceId, sourceIds: { hasSome: sourceIds } } });
  await forgetLostTopics(tx, spaceId);
  await scrubHistory(tx, spaceId, sourceIds);
  await scrubPins(tx, spaceId, sourceIds);
  await eraseTraces(tx, spaceId, sourceIds);
}

async function scrubPins(tx: Tx, spaceId: string, sourceIds: string[]): Promise<void> {
  for (const { id, content } of await tx.edit.findMany({ where: { spaceId, kind: { in: ["pin", "rewrite"] } } })) {
    await tx.edit.updateMany({
      where: { spaceId, id },
      data: { content: scrubContent(content as Content, new Set(sourceIds)) },
    });
  }
}

async function scrubHistory(tx: Tx, spaceId: string, sourceIds: string[]): Promise<void> {
  const gone = new Set(sourceIds);
  for (;;) {
    const versions = await tx.articleVersion.findMany({
      where: { spaceId, sourceIds: { hasSome: sourceIds } },
      take: VERSIONS_AT_ONCE,
    });
    if (versions.length === 0) return;
    for (const { articleId, version, content: before } of versions) {
      const content = scrubContent(before as Content, gone);
      await tx.articleVersion.updateMany({
        where: { spaceId, articleId, version },
        data: { content, sourceIds: sourceIdsOf(content) },
      });
    }
  }
}
