import { z } from "zod";
import { audit } from "@/lib/access/audit";
import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { line, parseInput } from "@/lib/base/parse-input";
import { loadClaims } from "@/lib/claims/load-claims";
import { inSpace } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";
import { JUDGEMENT_KINDS } from "../judgement";
import { storeJudgements } from "../stored-judgements";

export const NewJudgement = z.object({
  claimId: line(64),
  kind: z.enum(JUDGEMENT_KINDS).exclude(["unsure"]).describe("`coexist` undoes whatever a rule or the model found."),
  otherId: line(64),
});

/** A person's word on two claims. It outranks the model's and any rule's, and outlasts recompiles. */
export function judgeClaims(grant: Grant<"truth:write">, input: unknown): Promise<void> {
  const { spaceId, actorId } = grant;
  return inSpace(spaceId, async (tx) => {
    const { claimId, kind, otherId } = parseInput(NewJudgement, input);
    if (claimId === otherId) throw new AppError("invalid_request", "Choose two different claims.");
    const claimIds = [claimId, otherId];
    const claims = await loadClaims(tx, spaceId, claimIds);
    if (claims.length < 2) throw new AppError("not_found", "There is no such claim.");
    const isAction = (wanted: string): boolean => claims.some(({ id, kind }) => id === wanted && kind === "action");
    if (["completes", "drops", "reopens"].includes(kind) && !isAction(otherId))
      throw new AppError("invalid_request", "otherId: only an action can be completed, dropped or reopened.");
    if (kind === "same" && isAction(claimId) !== isAction(otherId))
      throw new AppError("invalid_request", "An action can be the same only as another action.");
    const { name } = await tx.user.findUniqueOrThrow({ where: { id: actorId } });
    await storeJudgements(tx, spaceId, [{ claimId, kind, otherId, by: "person", reason: `${name} said so.` }]);
    await audit(tx, grant, "claim.judged", otherId, kind);
    await emit(tx, spaceId, "claims/reopened", { claimIds, entityIds: [] });
  });
}

/** Takes a person's judgement back, so that the model's or a rule's holds again. */
export function retractJudgement(grant: Grant<"truth:write">, pairId: string): Promise<void> {
  const { spaceId } = grant;
  return inSpace(spaceId, async (tx) => {
    const where = { spaceId, pairId, by: "person" };
    const judgement = await tx.judgement.findFirst({ where });
    if (!judgement) throw new AppError("not_found", "No person has made that judgement.");
    await tx.judgement.deleteMany({ where });
    await audit(tx, grant, "claim.unjudged", judgement.otherId);
    await emit(tx, spaceId, "claims/reopened", { claimIds: [judgement.claimId, judgement.otherId], entityIds: [] });
  });
}
