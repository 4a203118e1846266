import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";
import { IS_RECORD } from "../is-record";
import { chooseView, type GraphEdge, type GraphNode, type GraphView } from "./choose-view";

/**
 * The subjects and people that have pages, joined where a standing relation joins them or one's page names
 * the other. It is cut down to what can be read: the best connected, or the neighbours of the page at `around`.
 */
export async function getGraph({ spaceId }: Grant<"read">, around?: string): Promise<GraphView> {
  const nodes = await db().$queryRaw<GraphNode[]>`
    SELECT id, slug, title, type FROM "Article" a WHERE "spaceId" = ${spaceId} AND published
      AND NOT ${IS_RECORD} ORDER BY slug`;
  const edges = await db().$queryRaw<GraphEdge[]>`
    SELECT p."articleId" AS "fromId", coalesce(h."articleId", c."objectId") AS "toId", min(c.predicate) AS label FROM "Claim" c
    JOIN "Standing" t ON t."spaceId" = c."spaceId" AND t."claimId" = c.id AND t.status = 'standing'
    JOIN "SubjectHome" p ON p."spaceId" = c."spaceId" AND p."subjectId" = c."subjectId"
    LEFT JOIN "SubjectHome" h ON h."spaceId" = c."spaceId" AND h."subjectId" = c."objectId"
    WHERE c."spaceId" = ${spaceId} AND c."objectId" IS NOT NULL GROUP BY 1, 2
    UNION ALL
    SELECT "fromId", "toId", NULL FROM "Link" WHERE "spaceId" = ${spaceId} AND sentence <> ''
    ORDER BY label NULLS LAST, 1, 2`;
  const centre = nodes.find(({ slug }) => slug === around);
  if (around && !centre) throw new AppError("not_found", "There is no such article.");
  return chooseView(nodes, edges, centre);
}
