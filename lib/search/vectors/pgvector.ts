import { sha256 } from "@/lib/base/ids";
import { db, Prisma } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { oncePerProcess } from "@/lib/platform/once";

/** The most that an HNSW index takes. */
const MAX_DIMENSIONS = 2000;
/** Below this a space's own vectors are compared one by one, which is exact, and quicker than sifting an index of all spaces. */
const FEW = 2000;

/** The quoted schema of pgvector 0.8 or later, which is installed if the server has it and the role may. Otherwise null. */
const findSchema = oncePerProcess("pgvector", async (): Promise<string | null> => {
  const offered = await db().$queryRaw<
    unknown[]
  >`SELECT 1 FROM pg_available_extensions WHERE name = 'vector' AND installed_version IS NULL`;
  if (offered.length > 0)
    await db()
      .$executeRaw`DO $$ BEGIN EXECUTE 'CREATE EXTENSION IF NOT EXISTS vector SCHEMA ' || coalesce(to_regnamespace('extensions')::text, 'public'); END $$`.catch(
      (err: unknown) => log().info({ err }, "pgvector cannot be installed"),
    );
  const [found] = await db().$queryRaw<{ name: string }[]>`
    SELECT extnamespace::regnamespace::text AS name FROM pg_extension WHERE extname = 'vector' AND string_to_array(extversion, '.')::int[] >= '{0,8}'`;
  return found?.name ?? null;
});

/** Each model has an index of its own over the plain arrays, so the tables are the same with and without pgvector. */
function describeIndex(schema: string, model: string, dimensions: number): { key: string; type: string; rows: string } {
  const key = sha256(model).slice(0, 16);
  const rows = `left(encode(sha256(model::bytea), 'hex'), 16) = '${key}' AND cardinality(vector) = ${dimensions}`;
  return { key: `${key}_${dimensions}`, type: `${schema}.vector(${dimensions})`, rows };
}

const indexed = new Set<string>();

export async function ensureVectorIndex(model: string, dimensions: number): Promise<void> {
  const schema = await findSchema();
  if (!schema || dimensions > MAX_DIMENSIONS || indexed.has(model)) return;
  const { key, type, rows } = describeIndex(schema, model, dimensions);
  // IF NOT EXISTS does not see an index that another connection is still making, so they take turns.
  // This is one statement, and not `takeTurn` in a transaction, because a large index may outlast a transaction's limit.
  await db().$executeRawUnsafe(`DO $$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('Embedding_${key}', 0));
    CREATE INDEX IF NOT EXISTS "Embedding_${key}" ON "Embedding" USING hnsw ((vector::${type}) ${schema}.vector_ip_ops) WHERE ${rows};
  END $$`);
  indexed.add(model);
}

/** For a restore, which brings the vectors and not their indexes. */
export async function indexStoredVectors(): Promise<void> {
  const kinds = await db().$queryRaw<{ model: string; dimensions: number }[]>`
    SELECT DISTINCT model, cardinality(vector) AS dimensions FROM "Embedding"`;
  for (const { model, dimensions } of kinds) await ensureVectorIndex(model, dimensions);
}

export type Neighbour = { readonly id: number; readonly similarity: number };

/** Null where there is no pgvector, or it is not worth asking. */
export async function searchWithIndex(
  spaceId: string,
  model: string,
  vector: number[],
  count: number,
): Promise<Neighbour[] | null> {
  const schema = await findSchema();
  if (!schema || vector.length > MAX_DIMENSIONS) return null;
  if (!(await db().embedding.findFirst({ where: { spaceId, model }, skip: FEW, select: { id: true } }))) return null;
  const { type, rows } = describeIndex(schema, model, vector.length);
  const distance = Prisma.sql`vector::${Prisma.raw(type)} OPERATOR(${Prisma.raw(schema)}.<#>) ${vector}::real[]::${Prisma.raw(type)}`;
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('enable_sort', 'off', true)`;
    return tx.$queryRaw<Neighbour[]>`
      SELECT id, -(${distance}) AS similarity FROM "Embedding" WHERE "spaceId" = ${spaceId} AND ${Prisma.raw(rows)} ORDER BY ${distance} LIMIT ${count}`;
  });
}
