import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { connectionSettings } from "../connection";
import { beatMs } from "../heartbeat";
import { log } from "../log";
import { settings } from "../settings";

const CUT_OFF = `
  SELECT application_name AS holder, pg_terminate_backend(pid) FROM pg_stat_activity a
  WHERE datname = current_database() AND usename = current_user AND application_name LIKE 'ibid-%'
    AND xact_start IS NOT NULL AND wait_event_type = 'Client' AND state_change < now() - make_interval(secs => $1)
    AND EXISTS (
      SELECT 1 FROM pg_locks WHERE pid = a.pid AND granted AND (locktype = 'advisory' OR relation = '"WorkItem"'::regclass AND mode <> 'AccessShareLock'))`;

/**
 * Until `stop` aborts, ends any transaction that holds a space or a work item and whose process has been silent for a
 * whole lease. It has a connection of its own, since every one in the pool may be waiting for that very lock.
 */
export async function cutOffFrozen(stop: AbortSignal): Promise<void> {
  const pool = new pg.Pool({ ...connectionSettings(), max: 1 }).on("error", () => {});
  while (await sleep(beatMs(), true, { signal: stop }).catch(() => false)) {
    await pool.query(CUT_OFF, [settings().IBID_LEASE_SECONDS]).then(
      ({ rows }) => rows.map(({ holder }) => log().warn({ holder }, "cut off a frozen process's transaction")),
      (err: unknown) => log().debug({ err }, "could not look for frozen processes"),
    );
  }
  await pool.end();
}
