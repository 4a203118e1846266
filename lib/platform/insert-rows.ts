import { inGroupsOf } from "@/lib/base/collections";
import { Prisma, type Tx } from "./db";
import { noteGrowth } from "./statistics";

type Row<M extends Prisma.ModelName> = Prisma.TypeMap["model"][M]["payload"]["scalars"];

/**
 * Inserts many rows as one JSON parameter, which costs a fraction of `createMany`'s query building.
 * Every row has the same keys and space. Rows whose key exists are left alone unless `onConflict` says otherwise.
 */
export async function insertRows<M extends Prisma.ModelName>(
  tx: Tx,
  model: M,
  rows: readonly { [Column in keyof Row<M>]?: Row<M>[Column] | object }[],
  onConflict: Prisma.Sql = Prisma.sql`DO NOTHING`,
): Promise<void> {
  const table = Prisma.raw(`"${model}"`);
  const columns = Prisma.raw(`"${Object.keys(rows[0] ?? {}).join('", "')}"`);
  for (const group of inGroupsOf(2000, rows)) {
    await tx.$executeRaw`
      INSERT INTO ${table} (${columns})
      SELECT ${columns} FROM jsonb_populate_recordset(NULL::${table}, ${JSON.stringify(group)}::jsonb)
      ON CONFLICT ${onConflict}`;
  }
  const [first] = rows;
  if (first && "spaceId" in first) await noteGrowth(tx, model, first.spaceId as string, rows.length);
}
