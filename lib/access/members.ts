import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";
import { sendSignal } from "@/lib/platform/signals";
import { Email } from "./accounts";
import type { Grant, Role } from "./authorize";

export const NewMember = z.object({ email: Email, role: z.enum(["editor", "viewer"]) });

/** Adds an existing account, or changes its role. */
export async function addMember(grant: Grant<"member:write">, input: unknown): Promise<{ userId: string; role: Role }> {
  const { spaceId, actorId } = grant;
  const { email, role } = parseInput(NewMember, input);
  const user = await db().user.findUnique({ where: { email } });
  if (!user) throw new AppError("not_found", "No account has this e-mail address.");
  if (user.id === actorId) throw new AppError("conflict", "The owner's role cannot be changed.");
  const key = { spaceId, userId: user.id };
  await db().member.upsert({ where: { spaceId_userId: key }, create: { ...key, role }, update: { role } });
  return { userId: user.id, role };
}

export async function removeMember({ spaceId, actorId }: Grant<"member:write">, userId: string): Promise<void> {
  if (userId === actorId) throw new AppError("conflict", "The owner cannot be removed.");
  const { count } = await db().member.deleteMany({ where: { spaceId, userId } });
  if (count === 0) throw new AppError("not_found", "There is no such member.");
  // Open progress streams check their reader's access each time they wake.
  await sendSignal(db(), spaceId);
}
