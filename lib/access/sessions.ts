import { newId } from "@/lib/base/ids";
import { db } from "@/lib/platform/db";
import { ACCOUNT, type Account } from "./accounts";

export const SESSION_SECONDS = 30 * 24 * 3600;

export type SessionView = { readonly id: string; readonly agent: string; readonly createdAt: Date };

/** The cookie carries only this row's id, so deleting the row ends the session at once. */
export async function startSession(userId: string, agent: string): Promise<string> {
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await db().session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
  const { id } = await db().session.create({ data: { id: newId(), userId, agent: agent.slice(0, 300), expiresAt } });
  return id;
}

export function findAccountBySession(id: string): Promise<Account | null> {
  return db().user.findFirst({
    where: { suspendedAt: null, sessions: { some: { id, expiresAt: { gt: new Date() } } } },
    select: ACCOUNT,
  });
}

export function listSessions(userId: string): Promise<SessionView[]> {
  return db().session.findMany({
    where: { userId, expiresAt: { gt: new Date() } },
    select: { id: true, agent: true, createdAt: true },
    orderBy: { id: "desc" },
  });
}

export async function revokeSession(userId: string, id: string): Promise<void> {
  await db().session.deleteMany({ where: { userId, id } });
}

export async function revokeOtherSessions(userId: string, keptId = ""): Promise<void> {
  await db().session.deleteMany({ where: { userId, id: { not: keptId } } });
}
