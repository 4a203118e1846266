import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { line, parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";
import { settings } from "@/lib/platform/settings";
import { refundAttempt, spendAttempt } from "./rate-limits";
import { createSpace } from "./spaces";

export type Account = { readonly id: string; readonly email: string; readonly name: string };
export const ACCOUNT = { id: true, email: true, name: true } as const;

export const Email = line(254)
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, "must be an e-mail address");
const Password = z.string().max(1024, "must be at most 1,024 characters").normalize("NFKC");
export const Credentials = z.object({ email: Email, password: Password });
export const NewAccount = z.object({
  email: Email,
  password: Password.min(8, "must be at least 8 characters"),
  name: line(100),
});

/** Makes the account and its first space. Passwords are hashed with Argon2id (19 MiB, two passes). */
export async function createAccount(input: unknown, address: string): Promise<Account> {
  const { email, password, name } = parseInput(NewAccount, input);
  await spendAttempt("sign-up:address", address);
  const passwordHash = await hash(password);
  return db().$transaction(async (tx) => {
    // One sign-up at a time, so that exactly one account is the first.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('sign-up', 0))`;
    const isFirst = !(await tx.user.findFirst({ select: { id: true } }));
    if (!isFirst && settings().IBID_SIGNUP === "invite") {
      throw new AppError("forbidden", "Sign-up is closed on this Ibid. Ask its administrator.");
    }
    if (await tx.user.findUnique({ where: { email } })) {
      throw new AppError("conflict", "An account with this e-mail address already exists.");
    }
    const data = { id: newId(), email, name, passwordHash, isAdmin: isFirst };
    const account = await tx.user.create({ data, select: ACCOUNT });
    await createSpace(tx, account.id, `${name}’s wiki`);
    return account;
  });
}

/** Only failed attempts count toward the limits. */
export async function verifyPassword(input: unknown, address: string): Promise<Account> {
  const { email, password } = parseInput(Credentials, input);
  await spendAttempt("sign-in:address", address);
  await spendAttempt("sign-in:email", email);
  const user = await db().user.findUnique({ where: { email } });
  // An unknown address costs a hash too, so timing does not tell which addresses have accounts.
  const matches = user?.passwordHash ? await verify(user.passwordHash, password) : !(await hash(password));
  if (!user || !matches) throw new AppError("unauthenticated", "The e-mail address or the password is wrong.");
  await refundAttempt("sign-in:address", address);
  await refundAttempt("sign-in:email", email);
  return { id: user.id, email, name: user.name };
}
