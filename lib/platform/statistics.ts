import { Prisma, type Tx } from "./db";
import { oncePerProcess } from "./once";

/** No plan is slow on fewer rows than this. */
const FIRST_LOOK = 150;
const LOOK_AGAIN_AT = 1.5;
/** How far under the truth an estimate may be. */
const TOLERANCE = 4;
const MAX_TALLIES = 10_000;

const tallies = oncePerProcess("growth", () => new Map<string, { added: number; nextLook: number }>());

/**
 * Call it after adding rows to a space. Postgres takes a space that its statistics do not know for an empty one, and then
 * joins by scanning all of it for each row. Autovacuum comes too late for the import in hand, and never for a space
 * that is small beside the others. So a table is analysed as soon as the planner's estimate is far too low.
 */
export async function noteGrowth(tx: Tx, model: Prisma.ModelName, spaceId: string, rows: number): Promise<void> {
  if (tallies().size >= MAX_TALLIES) tallies().clear();
  const key = `${model} ${spaceId}`;
  const tally = tallies().get(key) ?? { added: 0, nextLook: FIRST_LOOK };
  tallies().set(key, tally);
  tally.added += rows;
  if (tally.added < tally.nextLook) return;
  tally.nextLook = tally.added * LOOK_AGAIN_AT;
  const table = Prisma.raw(`"${model}"`);
  const [{ "QUERY PLAN": plans }] = await tx.$queryRaw<[{ "QUERY PLAN": [{ Plan: { "Plan Rows": number } }] }]>`
    EXPLAIN (FORMAT JSON) SELECT FROM ${table} WHERE "spaceId" = ${spaceId}`;
  // It never waits for the table, so two transactions that analyse cannot deadlock.
  if (plans[0].Plan["Plan Rows"] * TOLERANCE < tally.added)
    await tx.$executeRaw`ANALYZE (SKIP_LOCKED) ${table} ("spaceId")`;
}
