import type { Grant } from "@/lib/access/authorize";
import type { ClaimView } from "@/lib/truth/claim-view";
import { ClaimQuery, listClaims } from "@/lib/truth/list-claims";
import { findHomes, type Homes } from "@/lib/wiki/read/find-homes";

type Given = Record<string, string | string[] | undefined>;
type Loaded = { query: Record<string, string>; claims: ClaimView[]; homes: Homes; nextCursor: string | null };

/** A page of claims, the latest first. A filter that makes no sense is left out, as the form then shows. */
export async function loadClaimPage(
  grant: Grant<"read">,
  given: Given,
  fixed: Partial<ClaimQuery> = {},
): Promise<Loaded> {
  const valid = Object.entries(given).filter(
    ([name, value]) => value && typeof value === "string" && ClaimQuery.safeParse({ [name]: value }).success,
  );
  const query = Object.fromEntries(valid) as Record<string, string>;
  const { items: claims, nextCursor } = await listClaims(grant, {
    ...ClaimQuery.parse(query),
    order: "recent",
    ...fixed,
  });
  return {
    query,
    claims,
    nextCursor,
    homes: await findHomes(
      grant,
      claims.map(({ id }) => id),
    ),
  };
}
