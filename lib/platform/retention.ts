import { db, Prisma } from "./db";
import { READERS } from "./outbox";
import { settings } from "./settings";

const ROWS_PER_PASS = 5000;

/** Each table whose rows end, and the column that says when. */
const EXPIRING = { Session: "expiresAt", PasswordReset: "expiresAt", RateLimit: "resetsAt" } satisfies {
  [M in Prisma.ModelName]?: string;
};

/** Deletes a bounded number of rows that nothing will read again, and returns whether more may be waiting. */
export async function applyRetention(): Promise<boolean> {
  const counts = [await pruneOutbox()];
  for (const [name, column] of Object.entries(EXPIRING)) {
    const table = Prisma.raw(`"${name}"`);
    counts.push(
      await db().$executeRaw`
        DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
          SELECT ctid FROM ${table} WHERE ${Prisma.raw(`"${column}"`)} < now() LIMIT ${ROWS_PER_PASS}))`,
    );
  }
  return counts.includes(ROWS_PER_PASS);
}

/** Old events that every reader has passed. The event at a cursor stays, and so does the latest, which numbers the next. */
function pruneOutbox(): Promise<number> {
  return db().$executeRaw`
    DELETE FROM "OutboxEvent" WHERE ctid = ANY(ARRAY(
      SELECT e.ctid FROM (
        SELECT c."spaceId", min(c.seq) AS seq FROM "OutboxCursor" c
        JOIN "OutboxEvent" last ON last."spaceId" = c."spaceId" AND last.seq = c.seq AND last."createdAt" = c.stamp
        GROUP BY 1 HAVING count(*) = ${READERS.length}) slowest
      JOIN "OutboxEvent" e ON e."spaceId" = slowest."spaceId" AND e.seq < slowest.seq
      WHERE e."createdAt" < now() - make_interval(days => ${settings().IBID_RETENTION_DAYS})
      LIMIT ${ROWS_PER_PASS}))`;
}
