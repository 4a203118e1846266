import { z } from "zod";
import { newId, newSecret, sha256 } from "@/lib/base/ids";
import { line } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";
import { authorize, type Caller } from "./authorize";

export const NewToken = z.object({
  name: line(100).default("Made through the API"),
  readOnly: z.boolean().default(false).describe("It can read, search and ask, and change nothing."),
  spaceId: line(64).nullable().default(null).describe("The one space that it can see."),
});
export type NewToken = z.infer<typeof NewToken>;
export type TokenView = NewToken & { readonly id: string; readonly createdAt: Date; readonly lastUsedAt: Date | null };

/** So that a busy script does not write a row for every request. */
const USE_NOTED_EVERY_MS = 60_000;

/** Only the hash is kept, so this is the one time that the token can be read. */
export async function createToken(userId: string, wanted: NewToken): Promise<{ id: string; token: string }> {
  if (wanted.spaceId !== null) await authorize(userId, wanted.spaceId, "read");
  const [id, token] = [newId(), `ibid_${newSecret()}`];
  await db().apiToken.create({ data: { ...wanted, id, userId, hash: sha256(token) } });
  return { id, token };
}

export async function findCallerByToken(token: string): Promise<Caller | null> {
  const found = await db().apiToken.findUnique({ where: { hash: sha256(token), user: { suspendedAt: null } } });
  if (!found) return null;
  const { id, userId, readOnly, spaceId, lastUsedAt } = found;
  if (!lastUsedAt || Date.now() - lastUsedAt.getTime() > USE_NOTED_EVERY_MS) {
    await db().apiToken.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
  }
  return { userId, readOnly, onlySpaceId: spaceId ?? undefined };
}

export function listTokens(userId: string): Promise<TokenView[]> {
  return db().apiToken.findMany({ where: { userId }, omit: { userId: true, hash: true }, orderBy: { id: "desc" } });
}

/** False if the user has no such token. */
export async function revokeToken(userId: string, id: string): Promise<boolean> {
  return (await db().apiToken.deleteMany({ where: { userId, id } })).count > 0;
}
