import { uniqueBy } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";
import { type ClaimView, viewClaims } from "../claim-view";
import { type Judgement, pairId } from "../judgement";
import { loadChecked } from "../load-checked";
import { ruleOnClaims } from "../rule-on-claims";
import { listStoredJudgements, SHOWN_REASON } from "../stored-judgements";

const MAX_SHOWN = 100;

type Side = Pick<ClaimView, "id" | "text" | "subject" | "evidence">;
export type JudgementView = Pick<Judgement, "kind" | "by" | "reason"> & {
  readonly id: string;
  readonly claim: Side;
  readonly other: Side;
};

/** The judgements by which these claims stand as they do, and every one that a person made. The latest first. */
export async function listJudgements(spaceId: string, claimIds: readonly string[]): Promise<JudgementView[]> {
  const { applied, fates } = await ruleOnClaims(db(), spaceId, claimIds);
  const own = new Set(claimIds);
  const isOwn = (id: string): boolean => own.has(id) || own.has(fates.get(id)?.sameAs ?? "");
  const byPeople = (await listStoredJudgements(db(), spaceId, claimIds)).filter(({ by }) => by === "person");
  const concerned = applied.filter(({ claimId, otherId }) => isOwn(claimId) || isOwn(otherId));
  const views = await viewJudgements(spaceId, uniqueBy([...byPeople, ...concerned], pairId));
  return views.sort((a, b) => latestOf(b.claim).localeCompare(latestOf(a.claim))).slice(0, MAX_SHOWN);
}

const latestOf = ({ evidence }: Side): string => evidence.at(-1)?.date ?? "";

/** Pairs that both stand, because the model could not tell and no person has said. */
export function listQuestions(spaceId: string, limit: number): Promise<Judgement[]> {
  return db().$queryRaw`
    SELECT j."claimId", j.kind, j."otherId", j.by, ${SHOWN_REASON} AS reason FROM "Judgement" j
    WHERE j."spaceId" = ${spaceId} AND j.kind = 'unsure'
      AND (SELECT count(*) FROM "Standing" t WHERE t."spaceId" = j."spaceId" AND t."claimId" IN (j."claimId", j."otherId") AND t.status = 'standing') = 2
      AND NOT EXISTS (SELECT 1 FROM "Judgement" p WHERE p."spaceId" = j."spaceId" AND p."pairId" = j."pairId" AND p.by = 'person')
    ORDER BY j.at DESC, j."pairId" LIMIT ${limit}`;
}

/** Each claim is shown as itself, even where it has been folded into the other. */
export async function viewJudgements(spaceId: string, judgements: readonly Judgement[]): Promise<JudgementView[]> {
  if (judgements.length === 0) return [];
  const claims = await loadChecked(
    db(),
    spaceId,
    judgements.flatMap(({ claimId, otherId }) => [claimId, otherId]),
  );
  const views = await viewClaims(
    spaceId,
    claims.map((claim) => ({
      ...claim,
      status: "standing",
      validFrom: null,
      validTo: null,
      wording: claim.evidence[0].wording,
    })),
  );
  const sides = new Map(views.map(({ id, text, subject, evidence }) => [id, { id, text, subject, evidence }]));
  return judgements.flatMap((judgement) => {
    const { kind, by, reason } = judgement;
    const [one, two] = [sides.get(judgement.claimId), sides.get(judgement.otherId)];
    if (!one || !two) return [];
    // The dates say which way a change went, whichever way its judge put it.
    const isReversed = kind === "replaces" && by !== "rule" && latestOf(one) !== "" && latestOf(one) < latestOf(two);
    const [claim, other] = isReversed ? [two, one] : [one, two];
    return [{ id: pairId(judgement), kind, by, reason, claim, other }];
  });
}
