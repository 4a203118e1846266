import pg from "pg";
import { readMigration } from "../migrate";

export type Table = { readonly name: string; readonly columns: string[] };

export const IN_SCHEMA = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())";

/** So that no server's or role's own settings change how a value is written, or cut a long copy short. */
export const COPY_SETTINGS = `SET DateStyle = ISO; SET IntervalStyle = postgres; SET extra_float_digits = 3;
  SET bytea_output = hex; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0`;

export function copyTarget({ name, columns }: Table): string {
  return `${pg.escapeIdentifier(name)} (${columns.map(pg.escapeIdentifier).join(", ")})`;
}

/** Tells what these migrations made from what another program keeps in the same schema. */
export async function ownershipTest(migrations: readonly string[]): Promise<(object: { name: string }) => boolean> {
  const words = new Set((await Promise.all(migrations.map(readMigration))).join(" ").match(/\w+/g));
  return ({ name }) => words.has(name);
}

/** Asked of Postgres, so that a new table is backed up without being listed. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name, array_agg(attname::text ORDER BY attnum) AS columns
    FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    WHERE relnamespace = ${IN_SCHEMA} AND relkind = 'r' AND relname <> '_prisma_migrations' GROUP BY 1 ORDER BY 1`);
  return rows;
}
