import { sha256 } from "@/lib/base/ids";
import { Prisma } from "@/lib/platform/db";

/** A topic has no id, and its slug is a source's words, which the audit log must not keep. */
export const topicKey = (slug: string): string => sha256(slug);

/** The same in SQL, of a column. */
export const topicKeyOf = (column: string): Prisma.Sql =>
  Prisma.raw(`encode(sha256(convert_to(${column}, 'UTF8')), 'hex')`);
