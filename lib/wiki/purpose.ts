import { z } from "zod";
import type { Grant } from "@/lib/access/authorize";
import { parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";

export const Purpose = z.object({
  purpose: z
    .string()
    .trim()
    .max(600)
    .regex(/^[^\0]*$/, "must not contain NUL"),
});

export async function findPurpose(spaceId: string): Promise<string | undefined> {
  return (await db().space.findUnique({ where: { id: spaceId }, select: { purpose: true } }))?.purpose || undefined;
}

/** It steers what the model writes from now on. Nothing is written again for it, since that would cost the whole wiki. */
export async function setPurpose({ spaceId }: Grant<"space:write">, input: unknown): Promise<void> {
  await db().space.update({ where: { id: spaceId }, data: parseInput(Purpose, input) });
}
