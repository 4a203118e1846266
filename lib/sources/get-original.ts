import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";

/** The file as it was handed in. Rendering a version deletes the others, so the oldest is the one that was read. */
export async function getOriginal(
  { spaceId }: Grant<"read">,
  sourceId: string,
): Promise<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
  const original = await db().original.findFirst({
    where: { spaceId, sourceId },
    orderBy: { createdAt: "asc" },
    select: { name: true, bytes: true },
  });
  if (!original) throw new AppError("not_found", "Ibid does not have this source's original.");
  return original;
}
