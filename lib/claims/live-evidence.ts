import { Prisma } from "@/lib/platform/db";

const evidenceWhere = (condition: Prisma.Sql): Prisma.Sql => Prisma.sql`(
  SELECT e.*, s.name AS "sourceName", s."contentHash", s.authority FROM "Evidence" e
  JOIN "Source" s ON s."spaceId" = e."spaceId" AND s.id = e."sourceId" AND ${condition})`;

/** A table of the evidence that counts: that of each source's adopted plan. A withdrawn source has none. */
export const LIVE_EVIDENCE: Prisma.Sql = evidenceWhere(Prisma.sql`s."planId" = e."planId"`);

export const WITHDRAWN_EVIDENCE: Prisma.Sql = evidenceWhere(
  Prisma.sql`s."withdrawnAt" IS NOT NULL AND s."erasedAt" IS NULL`,
);
