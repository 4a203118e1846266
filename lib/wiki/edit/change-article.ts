import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { inSpace, type Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import type { Content } from "../content";
import { findByAddress, type Located } from "../read/follow-moves";
import { publishVersions } from "../write/publish-versions";

export type Editing = Located & { readonly tx: Tx; readonly author: string; readonly content: Content };
/** `change` is for the page's history. The pages that show `claimIds` are written again. */
export type Done<T> = { readonly change: string; readonly claimIds?: string[]; readonly result: T };

/** Runs a person's change to an article, and publishes it at once, whatever the compiler is doing. */
export function changeArticle<T>(
  { spaceId, actorId }: Grant<"wiki:write">,
  slug: string,
  work: (article: Editing) => Promise<Done<T>>,
): Promise<T> {
  return inSpace(spaceId, async (tx) => {
    const article = await findByAddress(tx, spaceId, slug);
    if (!article) throw new AppError("not_found", "There is no such article.");
    const { id } = article;
    const latest = await tx.articleVersion.findFirstOrThrow({
      where: { spaceId, articleId: id },
      orderBy: { version: "desc" },
    });
    const { name: author } = await tx.user.findUniqueOrThrow({ where: { id: actorId } });
    const content = latest.content as Content;
    const { change, claimIds = [], result } = await work({ ...article, tx, author, content });
    await publishVersions(tx, spaceId, [{ id, compiled: content.compiled ?? content }], { author, change });
    await emit(tx, spaceId, "articles/edited", { articleIds: [id], claimIds });
    return result;
  });
}
