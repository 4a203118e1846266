import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { line, parseInput } from "@/lib/base/parse-input";
import { db, type Tx } from "@/lib/platform/db";
import { settings } from "@/lib/platform/settings";
import { redeemInvitation } from "./invitations";
import { limitFailures, spendAttempt } from "./rate-limits";
import { createSpace } from "./spaces";

export type Account = { readonly id: string; readonly email: string; readonly name: string; readonly isAdmin: boolean };
export const ACCOUNT = { id: true, email: true, name: true, isAdmin: true } as const;

export const Email = line(254)
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, "must be an e-mail address");
export const Password = z.string().max(1024, "must be at most 1,024 characters").normalize("NFKC");
export const NewPassword = Password.min(8, "must be at least 8 characters");
export const Credentials = z.object({ email: Email, password: Password });
export const Profile = z.object({ name: line(100) });
export const NewAccount = Profile.extend({
  email: Email,
  password: NewPassword,
  invitation: z.string().optional().describe("The last part of an invitation link."),
});

export const SUSPENDED = "This account is suspended. Ask the administrator.";
export const CLOSED = "Sign-up is closed on this Ibid: it needs an invitation link. Ask its administrator.";

/** Passwords are hashed with Argon2id (19 MiB, two passes). */
export async function createAccount(input: unknown, address: string): Promise<Account> {
  const { password, invitation, ...person } = parseInput(NewAccount, input);
  await spendAttempt("sign-up:address", address);
  const passwordHash = await hash(password);
  return db().$transaction((tx) => registerAccount(tx, { ...person, passwordHash }, invitation));
}

type Person = { email: string; name: string; passwordHash?: string; verifiedAt?: Date };

/** Makes the account and its first space, and takes up the invitation. */
export async function registerAccount(tx: Tx, person: Person, invitation?: string): Promise<Account> {
  await lockAccounts(tx);
  const isFirst = !(await tx.user.findFirst({ select: { id: true } }));
  if (!isFirst && !invitation && settings().IBID_SIGNUP === "invite") throw new AppError("forbidden", CLOSED);
  if (await tx.user.findUnique({ where: { email: person.email } })) {
    throw new AppError("conflict", "An account with this e-mail address already exists.");
  }
  const account = await tx.user.create({ data: { ...person, id: newId(), isAdmin: isFirst }, select: ACCOUNT });
  await createSpace(tx, account.id, `${person.name}’s wiki`);
  if (invitation) await redeemInvitation(tx, account.id, invitation);
  return account;
}

/** One change to the accounts at a time, so that exactly one is the first and the last administrator stays. */
export async function lockAccounts(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('sign-up', 0))`;
}

export async function isSignUpOpen(): Promise<boolean> {
  return settings().IBID_SIGNUP === "open" || !(await db().user.findFirst({ select: { id: true } }));
}

export async function verifyPassword(input: unknown, address: string): Promise<Account> {
  const { email, password } = parseInput(Credentials, input);
  const user = await limitFailures({ "sign-in:address": address, "sign-in:email": email }, async () => {
    const found = await db().user.findUnique({ where: { email } });
    // An unknown address costs a hash too, so timing does not tell which addresses have accounts.
    const matches = found?.passwordHash ? await verify(found.passwordHash, password) : !(await hash(password));
    if (!found || !matches) throw new AppError("unauthenticated", "The e-mail address or the password is wrong.");
    return found;
  });
  if (user.suspendedAt) throw new AppError("forbidden", SUSPENDED);
  return { id: user.id, email, name: user.name, isAdmin: user.isAdmin };
}

export function renameAccount(userId: string, input: unknown): Promise<Account> {
  return db().user.update({ where: { id: userId }, data: parseInput(Profile, input), select: ACCOUNT });
}
