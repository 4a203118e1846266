import { emit } from "@/lib/platform/outbox";
import { commit, type Lease } from "@/lib/platform/work/leases";

/** Tells those who watch a space what its batch is waiting on the model for. It holds until the sources move on a stage. */
export function reportDoing(lease: Lease, spaceId: string, doing: string): Promise<void> {
  return commit(lease, spaceId, async (tx) => {
    await tx.space.update({ where: { id: spaceId }, data: { doing } });
    await emit(tx, spaceId, "batch/interrupted", {});
  });
}
