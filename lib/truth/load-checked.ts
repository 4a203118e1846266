import { type Claim, type Evidence, loadClaims } from "@/lib/claims/load-claims";
import { wholeExcerpt } from "@/lib/claims/wording";
import type { Tx } from "@/lib/platform/db";

/** Claims with evidence. One that the model, on a second look, found misread has its quote in place of its wording. */
export async function loadChecked(tx: Tx, spaceId: string, ids: readonly string[]): Promise<Claim[]> {
  const claims = await loadClaims(tx, spaceId, ids);
  const byModel = claims.filter(({ evidence }) => evidence[0].wording.byModel).map(({ id }) => id);
  if (byModel.length === 0) return claims;
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT "claimId" AS id FROM "Comparison" WHERE "spaceId" = ${spaceId} AND "claimId" = ANY(${byModel}::text[]) AND misread`;
  const misread = new Set(rows.map(({ id }) => id));
  return claims.map((claim) =>
    misread.has(claim.id)
      ? {
          ...claim,
          kind: "fact",
          predicate: null,
          objectId: null,
          evidence: claim.evidence.map((piece) => asQuoted(piece, claim)) as Claim["evidence"],
        }
      : claim,
  );
}

function asQuoted(evidence: Evidence, claim: Claim): Evidence {
  const text = claim.evidence
    .flatMap(({ sourceId, wording }) => (sourceId === evidence.sourceId ? wholeExcerpt(wording) : []))
    .join(" … ");
  const { excerpt, under, minuted, speaker, place, repeated, order, record, link } = evidence.wording;
  const kept = { excerpt, under, minuted, speaker, place, repeated, order, record, link };
  return { ...evidence, wording: { ...kept, text, byModel: true, quoted: true } };
}
