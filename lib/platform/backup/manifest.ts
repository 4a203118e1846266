import { z } from "zod";

export const MANIFEST = "manifest.json";

/** A backup is a zip of this and of each table in Postgres's text format for COPY, which every version reads. */
export const Manifest = z.object({
  format: z.literal("ibid-backup-1"),
  createdAt: z.string(),
  /** A backup holds no schema. These make the one that its rows fit. */
  migrations: z.array(z.string()).min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int() })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});
export type Manifest = z.infer<typeof Manifest>;

export const entryOf = (table: string): string => `tables/${table}.tsv`;
