import { holderName } from "@/lib/platform/connection";
import { db, Prisma, takeTurn } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { signal } from "@/lib/platform/signals";
import { abandoned, leaseEnd } from "@/lib/platform/work/leases";
import { WORK_TOPIC } from "@/lib/platform/work/open-work";
import type { Definition } from "../definition";
import type { EventData, WorkEvent } from "../events";

export type Run = EventData & { readonly id: bigint; readonly functionId: string };

export async function enqueueRuns(definitions: readonly Definition[], events: readonly WorkEvent[]): Promise<void> {
  const rows = events.flatMap(({ name, data }) =>
    definitions
      .filter(({ options }) => options.triggers[0].event === name)
      .map(({ options }) => ({ functionId: options.id, ...data })),
  );
  await insertRows(db(), "DispatchRun", rows);
}

/** Claims as many runs as each function's limits allow across all processes, taking users in turn. */
export async function claimRuns(definitions: readonly Definition[]): Promise<Run[]> {
  const limits = definitions.map(({ options: { id, concurrency } }) => {
    return { functionId: id, perUser: concurrency[0].limit, inAll: concurrency[1].limit };
  });
  const claimable = Prisma.sql`
    SELECT id FROM (
      SELECT *, row_number() OVER (PARTITION BY "functionId" ORDER BY holder IS NULL, turn, id) AS place FROM (
        SELECT *, row_number() OVER (PARTITION BY "functionId", "userId" ORDER BY holder IS NULL, id) AS turn
        FROM "DispatchRun"
        JOIN jsonb_to_recordset(${JSON.stringify(limits)}::jsonb) AS l ("functionId" text, "perUser" int, "inAll" int) USING ("functionId")
      ) queue WHERE holder IS NOT NULL OR turn <= "perUser"
    ) allowed WHERE holder IS NULL AND place <= "inAll"`;
  if ((await db().$executeRaw(claimable)) === 0) return [];
  return db().$transaction(async (tx) => {
    await takeTurn(tx, "dispatch");
    return tx.$queryRaw<Run[]>`
      UPDATE "DispatchRun" SET holder = ${holderName()}, "leasedUntil" = ${leaseEnd()} WHERE id IN (${claimable})
      RETURNING id, "functionId", "workId", "userId"`;
  });
}

/** Extends the leases of this process's runs, and frees those of processes that died or fell silent. */
export async function tendLeases(running: readonly bigint[]): Promise<void> {
  await db().$executeRaw`
    UPDATE "DispatchRun" SET "leasedUntil" = ${leaseEnd()} WHERE holder = ${holderName()} AND id = ANY(${running}::bigint[])`;
  await db().$executeRaw`
    UPDATE "DispatchRun" SET holder = NULL, "leasedUntil" = NULL WHERE holder IS NOT NULL
      AND (${abandoned()} OR (holder = ${holderName()} AND id <> ALL(${running}::bigint[])))`;
}

export async function finishRun({ id }: Run): Promise<void> {
  await db()
    .$executeRaw`DELETE FROM "DispatchRun" WHERE id = ${id} AND holder = ${holderName()} RETURNING ${signal(WORK_TOPIC)}`;
}

/** For a change of engine. The ledger issues the work again. */
export async function dropWaitingRuns(): Promise<void> {
  await db().$executeRaw`DELETE FROM "DispatchRun" WHERE holder IS NULL OR ${abandoned()}`;
}
