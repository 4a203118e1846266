import type { Grant } from "@/lib/access/authorize";
import { db } from "@/lib/platform/db";
import { type JudgementView, listJudgements } from "@/lib/truth/review/list-judgements";
import { getArticle } from "./get-article";

/** Why an article's claims stand as they do. */
export async function listPageJudgements(grant: Grant<"read">, slug: string): Promise<JudgementView[]> {
  const { spaceId } = grant;
  const { id: articleId, citations } = await getArticle(grant, slug);
  const placed = await db().placement.findMany({ where: { spaceId, articleId }, select: { claimId: true } });
  return listJudgements(
    spaceId,
    [...placed, ...citations].map(({ claimId }) => claimId),
  );
}
