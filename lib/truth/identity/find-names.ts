import { unique } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";

export async function findNames(spaceId: string, entityIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await db().entity.findMany({
    where: { spaceId, id: { in: unique(entityIds) } },
    select: { id: true, name: true },
  });
  return new Map(rows.map(({ id, name }) => [id, name]));
}
