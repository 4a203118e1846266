import pg from "pg";
import { openPrivateCluster } from "@/cli/postgres/private-cluster";

/** Runs `use` with a connection to a running Ibid's database. */
export async function inDatabase<T>(dataFolder: string, use: (client: pg.Client) => Promise<T>) {
  const cluster = await openPrivateCluster(dataFolder);
  const client = new pg.Client(cluster.url);
  await client.connect();
  try {
    return await use(client);
  } finally {
    await client.end();
    await cluster.release();
  }
}

/** Every column of a running Ibid's database in which a word occurs, in any case, as text or as bytes. */
export function findInDatabase(dataFolder: string, word: string) {
  return inDatabase(dataFolder, async (client) => {
    const { rows } = await client.query(
      "SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = 'public'",
    );
    const found = [];
    for (const { table_name: table, column_name: column, data_type: type } of rows) {
      const text = type === "bytea" ? `encode("${column}", 'escape')` : `"${column}"::text`;
      const { rowCount } = await client.query(`SELECT 1 FROM "${table}" WHERE ${text} ILIKE $1 LIMIT 1`, [`%${word}%`]);
      if (rowCount) found.push(`${table}.${column}`);
    }
    return found;
  });
}
