import pg from "pg";
import { AppError } from "@/lib/base/errors";
import { listMigrations } from "../migrate";
import { IN_SCHEMA, listTables, ownershipTest } from "./catalogue";

/** Drops all that Ibid's migrations made. It refuses while that would lose data unasked, or pull it from under a process. */
export async function clearSchema(client: pg.Client, overwrite: boolean): Promise<void> {
  const isOwn = await ownershipTest(await listMigrations());
  const tables = await listTables(client);
  const foreign = tables.find((table) => !isOwn(table));
  if (foreign) {
    throw new AppError(
      "conflict",
      `The table ${foreign.name} is another program's, or a newer Ibid's. Restore into an empty database or schema.`,
    );
  }
  const others = await client.query(`
    SELECT FROM pg_stat_activity WHERE datname = current_database()
      AND application_name LIKE 'ibid-%' AND application_name <> current_setting('application_name')`);
  if (others.rowCount)
    throw new AppError("conflict", "Ibid is running on this database. Stop it and its workers first.");
  for (const { name } of overwrite ? [] : tables) {
    if ((await client.query(`SELECT FROM ${pg.escapeIdentifier(name)} LIMIT 1`)).rowCount)
      throw new AppError("conflict", "This database already holds data. With --overwrite, the backup replaces it.");
  }
  const { rows: rest } = await client.query<{ kind: string; name: string }>(`
    SELECT 'TYPE' AS kind, typname AS name FROM pg_type WHERE typnamespace = ${IN_SCHEMA} AND typtype = 'e'
    UNION ALL SELECT 'SEQUENCE', relname FROM pg_class WHERE relnamespace = ${IN_SCHEMA} AND relkind = 'S'
    UNION ALL SELECT 'FUNCTION', proname FROM pg_proc p WHERE pronamespace = ${IN_SCHEMA}
      AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = p.oid AND deptype = 'e')`);
  const doomed = [...tables, { name: "_prisma_migrations" }].map(({ name }) => ({ kind: "TABLE", name }));
  for (const { kind, name } of [...doomed, ...rest.filter(isOwn)])
    await client.query(`DROP ${kind} IF EXISTS ${pg.escapeIdentifier(name)} CASCADE`);
}
