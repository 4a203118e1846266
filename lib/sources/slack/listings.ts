import { z } from "zod";
import { uniqueBy } from "@/lib/base/collections";
import type { Tx } from "@/lib/platform/db";
import { LISTINGS, type ListingName } from "./paths";

const Name = z.string().optional().catch(undefined);
const Listed = z.object({
  id: z.string().regex(/^[A-Z][A-Z\d_]*$/),
  name: Name,
  real_name: Name,
  is_private: z.boolean().optional().catch(undefined),
  profile: z.object({ real_name: Name, display_name: Name }).optional().catch(undefined),
});
/** A person or a conversation. */
export type Listed = z.infer<typeof Listed>;
export type Listings = Partial<Record<ListingName, Listed[]>>;

/** Where an export lies: in a folder of an upload, or of the archive `parentId`. */
export type ExportPlace = { readonly spaceId: string; readonly parentId: string | null; readonly root: string };

/** Null for a file of that name that is not Slack's. */
export function parseListing(bytes: Uint8Array): Listed[] | null {
  try {
    const entries = z.array(z.unknown()).parse(JSON.parse(new TextDecoder().decode(bytes)));
    const listed = entries.flatMap((entry) => Listed.safeParse(entry).data ?? []);
    return listed.length > 0 || entries.length === 0 ? listed : null;
  } catch {
    return null;
  }
}

/** Every day of an export asks for the same few files, which may be large. They are known by their content's hash. */
const parsed = new Map<string, Listed[] | null>();
const MAX_PARSED = 2 * LISTINGS.length;

/** The latest of each listing that the space has of an export. */
export async function loadListings(tx: Tx, { spaceId, parentId, root }: ExportPlace): Promise<Listings> {
  const names = new Map(LISTINGS.map((listing) => [`${root}${listing}.json`, listing]));
  const sources = await tx.source.findMany({
    where: { spaceId, parentId, name: { in: [...names.keys()] }, withdrawnAt: null },
    select: { id: true, name: true, contentHash: true },
    orderBy: { id: "desc" },
  });
  const listings: Listings = {};
  for (const { id: sourceId, name, contentHash: hash } of uniqueBy(sources, ({ name }) => name)) {
    const listing = names.get(name);
    if (!hash || !listing) continue;
    if (!parsed.has(hash)) {
      const original = await tx.original.findFirst({ where: { spaceId, sourceId, hash } });
      if (!original) continue;
      if (parsed.size >= MAX_PARSED) parsed.clear();
      parsed.set(hash, parseListing(original.bytes));
    }
    listings[listing] = parsed.get(hash) ?? undefined;
  }
  return listings;
}
