import { uniqueBy } from "@/lib/base/collections";
import { slugify, takeSlug } from "@/lib/base/slugs";
import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import type { Home } from "./classify/classifier";

/** Makes the articles that do not exist yet, each with an address for good. They show once they are written. */
export async function openArticles(tx: Tx, spaceId: string, wanted: readonly Home["article"][]): Promise<void> {
  const near = await tx.$queryRaw<{ id: string; slug: string }[]>`
    SELECT id, slug FROM "Article" WHERE "spaceId" = ${spaceId}
      AND (id = ANY(${wanted.map(({ id }) => id)}::text[]) OR slug = ANY(${wanted.map(({ title }) => slugify(title))}::text[]))`;
  const existing = new Set(near.map(({ id }) => id));
  const taken = new Set(near.map(({ slug }) => slug));
  const rows = uniqueBy(wanted, ({ id }) => id)
    .filter(({ id }) => !existing.has(id))
    .map((article) => ({ spaceId, ...article, slug: takeSlug(taken, article.title, article.id), words: [] }));
  await insertRows(tx, "Article", rows);
}
