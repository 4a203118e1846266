import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { newId, newSecret } from "@/lib/base/ids";
import { db, type Prisma } from "@/lib/platform/db";
import { getArticle } from "./read/get-article";
import { layOutPage } from "./read/lay-out-page";
import type { PageBlock, Reference } from "./read/page";
import { findSharedContent } from "./read/shared-content";

export type ShareView = { readonly id: string; readonly token: string; readonly createdAt: Date };

/** All that a guest gets: the text and its quotes. No other page's title, no source's name, no id. */
export type GuestPage = {
  readonly title: string;
  readonly blocks: PageBlock[];
  readonly references: Pick<Reference, "number" | "excerpt" | "date" | "speaker">[];
};

const SHARE = { id: true, token: true, createdAt: true } as const;

export async function createShare(grant: Grant<"share:write">, slug: string): Promise<ShareView> {
  const { id: articleId } = await getArticle(grant, slug);
  const data = { spaceId: grant.spaceId, id: newId(), articleId, token: newSecret(), createdById: grant.actorId };
  return db().share.create({ data, select: SHARE });
}

export function listShares({ spaceId }: Grant<"share:write">, slug: string): Promise<ShareView[]> {
  return db().share.findMany({ where: { spaceId, article: { slug } }, select: SHARE, orderBy: { id: "asc" } });
}

export async function revokeShare({ spaceId }: Grant<"share:write">, id: string): Promise<void> {
  const { count } = await db().share.deleteMany({ where: { spaceId, id } });
  if (count === 0) throw new AppError("not_found", "There is no such share link.");
}

/** The token is the guest's grant. */
export function getSharedPage(token: string): Promise<GuestPage> {
  return getGuestPage({ shares: { some: { token } } });
}

export function previewSharedPage({ spaceId }: Grant<"share:write">, slug: string): Promise<GuestPage> {
  return getGuestPage({ spaceId, slug });
}

async function getGuestPage(where: Prisma.ArticleWhereInput): Promise<GuestPage> {
  const article = await db().article.findFirst({ where, select: { spaceId: true, id: true, title: true } });
  const content = article && (await findSharedContent(article.spaceId, article.id));
  if (!article || !content) throw new AppError("not_found", "There is no such article.");
  const { blocks, references } = layOutPage(content, []);
  const quotes = references.map(({ number, excerpt, date, speaker }) => ({ number, excerpt, date, speaker }));
  const shown = blocks.map((block) =>
    "lines" in block ? { ...block, lines: block.lines.map((line) => ({ ...line, claimId: undefined })) } : block,
  );
  return { title: article.title, blocks: shown, references: quotes };
}
