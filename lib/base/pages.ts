import { z } from "zod";

export const PageRequest = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().default(""),
});
export type PageRequest = z.infer<typeof PageRequest>;
export type Page<T> = { readonly items: T[]; readonly nextCursor: string | null };

/** `rows` were read with `limit + 1`; the extra one shows that another page exists. */
export function toPage<T>(rows: readonly T[], { limit }: PageRequest, cursorOf: (row: T) => string): Page<T> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: last && rows.length > limit ? cursorOf(last) : null };
}
