import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { parseInput } from "@/lib/base/parse-input";
import { inSpace, type Tx } from "@/lib/platform/db";
import { sendSignal } from "@/lib/platform/signals";
import { dropSpaceWork } from "@/lib/platform/work/owners";
import { audit } from "./audit";
import type { Grant } from "./authorize";

export const SpaceDeletion = z.object({ confirm: z.string().trim().describe("The space's name.") });

/** Deletes a space with every source, page, link and conversation in it. */
export function deleteSpace({ spaceId, actorId }: Grant<"space:write">, input: unknown): Promise<void> {
  const { confirm } = parseInput(SpaceDeletion, input);
  // A name may hold characters that a keyboard spells otherwise.
  const typed = (name: string): string => name.normalize("NFKC").replaceAll("’", "'");
  return inSpace(spaceId, async (tx) => {
    const space = await tx.space.findFirst({ where: { id: spaceId, ownerId: actorId } });
    if (!space) throw new AppError("not_found", "There is no such space.");
    if (typed(confirm) !== typed(space.name)) throw new AppError("invalid_request", "That is not this space's name.");
    await dropSpace(tx, spaceId);
    await audit(tx, { actorId }, "space.deleted");
  });
}

/** Call it as the space's only writer. */
export async function dropSpace(tx: Tx, spaceId: string): Promise<void> {
  await dropSpaceWork(tx, spaceId);
  await tx.apiToken.deleteMany({ where: { spaceId } });
  await tx.space.deleteMany({ where: { id: spaceId } });
  await sendSignal(tx, spaceId);
}
