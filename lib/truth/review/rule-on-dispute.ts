import { z } from "zod";
import { audit } from "@/lib/access/audit";
import type { Grant } from "@/lib/access/authorize";
import { unique } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { parseInput } from "@/lib/base/parse-input";
import { loadClaims } from "@/lib/claims/load-claims";
import { inSpace, type Prisma, type Tx } from "@/lib/platform/db";
import { emit } from "@/lib/platform/outbox";

/** A claim's id, "both" or "neither". */
export const Choice = z.object({ keep: z.string().max(64) });

async function getDisputed(tx: Tx, spaceId: string, disputeId: string): Promise<string[]> {
  const ruling = await tx.ruling.findFirst({ where: { spaceId, disputeId } });
  if (!ruling) throw new AppError("not_found", "There is no such dispute. Its claims may have changed.");
  return ruling.claimIds;
}

/** A verdict from before a recompile has its old dispute's id, and the claims that stand in its place. */
function givenOn(spaceId: string, disputeId: string, claimIds: string[]): Prisma.VerdictWhereInput {
  return { spaceId, OR: [{ disputeId }, { claimIds: { equals: claimIds } }] };
}

/** A person's ruling. It holds through recompiles, for as long as the same claims rest on the same sources. */
export function ruleOnDispute(
  { spaceId, actorId }: Grant<"truth:write">,
  disputeId: string,
  input: unknown,
): Promise<void> {
  return inSpace(spaceId, async (tx) => {
    const claimIds = await getDisputed(tx, spaceId, disputeId);
    const { keep } = parseInput(Choice, input);
    const winnerId = claimIds.includes(keep) ? keep : null;
    if (!winnerId && keep !== "both" && keep !== "neither")
      throw new AppError("invalid_request", "keep: must be both, neither or the id of one of the claims.");
    const { name } = await tx.user.findUniqueOrThrow({ where: { id: actorId } });
    const sourceIds = unique(
      (await loadClaims(tx, spaceId, claimIds)).flatMap(({ evidence }) => evidence.map(({ sourceId }) => sourceId)),
    );
    const verdict = {
      kind: winnerId ? "wins" : keep === "both" ? "coexist" : "neither",
      winnerId,
      claimIds,
      reason: `${name} kept ${winnerId ? "one" : keep}.`,
      sourceIds,
      at: new Date(),
    };
    await tx.verdict.deleteMany({ where: { ...givenOn(spaceId, disputeId, claimIds), by: "person" } });
    await tx.verdict.create({ data: { spaceId, disputeId, by: "person", ...verdict } });
    await audit(
      tx,
      { spaceId, actorId },
      "dispute.ruled",
      winnerId ?? claimIds[0],
      `kept ${winnerId ? "this one" : keep}`,
    );
    // It leaves the inbox now, and the pages in the next batch.
    await tx.ruling.updateMany({ where: { spaceId, disputeId }, data: { by: "person", reason: verdict.reason } });
    await emit(tx, spaceId, "claims/reopened", { claimIds, entityIds: [] });
  });
}

/** Takes back a person's or the model's ruling, and puts the dispute in the inbox. */
export function reopenDispute({ spaceId, actorId }: Grant<"truth:write">, disputeId: string): Promise<void> {
  return inSpace(spaceId, async (tx) => {
    const claimIds = await getDisputed(tx, spaceId, disputeId);
    const reason = "A ruling on it was taken back.";
    await audit(tx, { spaceId, actorId }, "dispute.reopened", claimIds[0]);
    await tx.verdict.deleteMany({ where: givenOn(spaceId, disputeId, claimIds) });
    await tx.verdict.create({
      data: { spaceId, disputeId, claimIds, by: "model", kind: "person", reason, sourceIds: [] },
    });
    await tx.ruling.updateMany({ where: { spaceId, disputeId }, data: { by: null, reason } });
    await emit(tx, spaceId, "claims/reopened", { claimIds, entityIds: [] });
  });
}
