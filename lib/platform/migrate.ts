import { randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import pg from "pg";
import { AppError, messageOf } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/ids";
import { connectionSettings } from "./connection";
import { packagePath } from "./settings";

/** Applies pending migrations, recording them as `prisma migrate deploy` would, without its engine. */
export async function migrate(): Promise<void> {
  const { schema, ...connection } = connectionSettings();
  const client = new pg.Client(connection);
  await client.connect().catch((cause: unknown) => {
    const where = `${client.host}:${client.port}/${client.database}`;
    throw new AppError("cannot_start", `The database at ${where} cannot be reached: ${messageOf(cause)}`);
  });
  try {
    await client.query("BEGIN; SELECT pg_advisory_xact_lock(72707369)");
    // Asking first spares a role that owns its schema from needing the right to create one.
    const found = await client.query("SELECT 1 FROM pg_namespace WHERE nspname = $1", [schema]);
    if (found.rowCount === 0) await client.query(`CREATE SCHEMA "${schema}"`);
    await applyMigrations(client);
    await client.query("COMMIT");
  } catch (cause) {
    throw new AppError("cannot_start", `The database could not be brought up to date: ${messageOf(cause)}`);
  } finally {
    await client.end();
  }
}

async function applyMigrations(client: pg.Client): Promise<void> {
  await client.query(`CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`);
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  const known = (await readdir(packagePath("prisma/migrations"))).filter((name) => /^\d/.test(name)).sort();
  const unknown = rows.find(({ name }) => !known.includes(name));
  if (unknown) throw new Error(`a newer Ibid, or another program, has applied the migration ${unknown.name}.`);
  for (const name of known.filter((name) => !rows.some((row) => row.name === name))) {
    const sql = await readFile(packagePath("prisma/migrations", name, "migration.sql"), "utf8");
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), sha256(sql), name],
    );
  }
}
