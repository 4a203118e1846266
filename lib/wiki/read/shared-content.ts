import { db } from "@/lib/platform/db";
import { type Content, keepStatements } from "../content";
import { findSuccessor } from "./follow-moves";

/**
 * What a link to this article shows. Once the article has become part of another, that is its own claims as
 * the other now has them: nobody chose to share the rest.
 */
export async function findSharedContent(spaceId: string, articleId: string): Promise<Content | null> {
  const shown = await findSuccessor(db(), spaceId, articleId);
  const latest =
    shown &&
    (await db().articleVersion.findFirst({ where: { spaceId, articleId: shown.id }, orderBy: { version: "desc" } }));
  if (!latest) return null;
  const content = latest.content as Content;
  if (latest.articleId === articleId) return content;
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT jsonb_object_keys(content->'citations') AS id FROM "ArticleVersion"
    WHERE "spaceId" = ${spaceId} AND "articleId" = ${articleId}
    UNION SELECT "claimId" FROM "Evidence" WHERE "spaceId" = ${spaceId} AND "subjectIds"[1] = ${articleId}
      AND "subjectIds" @> ARRAY[${articleId}]::text[]`;
  const own = new Set(rows.map(({ id }) => id));
  const part = keepStatements(content, ({ claimIds }) => claimIds.length > 0 && claimIds.every((id) => own.has(id)));
  return part.sections.length > 0 ? { ...part, related: [] } : null;
}
