import type { Tx } from "@/lib/platform/db";
import type { Mode } from "@/lib/platform/generated/enums";
import { cancelWork } from "@/lib/platform/work/space-work";
import { listFamily } from "./family";
import { logSteps } from "./log-steps";
import { rereadSources } from "./reread-sources";
import { reviveCopies } from "./revive-copies";
import { isHigherMode } from "./upload";

/** Sets the mode of a source and of what it holds. Asking for a source that triage skipped overrules triage. */
export async function changeMode(tx: Tx, spaceId: string, id: string, mode: Mode): Promise<void> {
  const family = await tx.source.findMany({
    where: {
      ...{
        spaceId,
        id: { in: await listFamily(tx, spaceId, [id]) },
        withdrawnAt: null,
        AND: { OR: [{ mode: { not: mode } }, { hold: { in: ["approval", "declined"] } }] },
      },
      // A skipped source that has a title was read once, so it was a person who skipped it.
      OR: [{ refusal: null }, { mode: "skip", OR: [{ id }, { title: { not: null } }] }],
    },
    select: { id: true, mode: true },
  });
  const ids = family.map((source) => source.id);
  const lowered = family.filter((source) => isHigherMode(source.mode, mode)).map((source) => source.id);
  await reviveCopies(tx, spaceId, lowered);
  await cancelWork(tx, spaceId, lowered);
  await logSteps(
    tx,
    spaceId,
    ids.map((each) => [each, "mode", `Changed to “${mode}”`]),
  );
  const skipped =
    mode === "skip"
      ? { refusal: "skipped", reason: "It was set to the mode “skip”." }
      : { refusal: null, reason: null };
  await rereadSources(tx, spaceId, ids, { mode, ...skipped, copyOfId: null, hold: null });
}
