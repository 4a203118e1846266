import { AppError, isAppError } from "@/lib/base/errors";
import { abridge } from "@/lib/base/format";
import { db } from "@/lib/platform/db";
import { CLOSED, Email, registerAccount, SUSPENDED } from "./accounts";

/** Who a provider says that the visitor is. */
export type Vouched = {
  readonly provider: string;
  readonly subject: string;
  /** Only an address that the provider has verified. */
  readonly email?: string;
  readonly name?: string;
};

/** Codes, because they travel in an address, where anyone could put words of their own. */
export const REFUSALS = {
  unverified:
    "That provider has not verified your e-mail address. Verify it there, or sign in with a password and connect the provider from your account.",
  unproven:
    "An account with that address exists. Sign in with its password, or reset that, and then connect the provider from your account.",
  taken: "That sign-in belongs to another account.",
  closed: CLOSED,
  suspended: SUSPENDED,
};
export type Refusal = keyof typeof REFUSALS;

/**
 * An address leads to an existing account only if both sides have proved it. Otherwise whoever typed it first, here
 * or at the provider, would get into the other's account.
 */
export async function admitIdentity(vouched: Vouched, invitation?: string): Promise<{ userId: string } | Refusal> {
  const { provider, subject } = vouched;
  const known = await db().user.findFirst({ where: { identities: { some: { provider, subject } } } });
  if (known) return known.suspendedAt ? "suspended" : { userId: known.id };
  const email = Email.safeParse(vouched.email).data;
  if (!email) return "unverified";
  const namesake = await db().user.findUnique({ where: { email } });
  if (namesake && !namesake.verifiedAt) return "unproven";
  if (namesake?.suspendedAt) return "suspended";
  const name = abridge(vouched.name?.replace(/[\p{Cc}\p{Cs}]/gu, " ") ?? "", 100) || email.replace(/@.*/, "");
  return db()
    .$transaction(async (tx) => {
      const { id: userId } =
        namesake ?? (await registerAccount(tx, { email, name, verifiedAt: new Date() }, invitation));
      await tx.identity.create({ data: { provider, subject, userId } });
      return { userId };
    })
    .catch((error: unknown) => {
      if (!isAppError(error)) throw error;
      return error.code === "conflict" ? "unproven" : "closed";
    });
}

/** For someone who is signed in, and so needs no address to show whose account it is. */
export async function connectIdentity(userId: string, { provider, subject, email }: Vouched): Promise<Refusal | null> {
  await db().identity.createMany({ data: { provider, subject, userId }, skipDuplicates: true });
  if (!(await db().identity.count({ where: { provider, subject, userId } }))) return "taken";
  if (email)
    await db().user.updateMany({ where: { id: userId, email: email.toLowerCase() }, data: { verifiedAt: new Date() } });
  return null;
}

export type WaysIn = { readonly hasPassword: boolean; readonly providers: string[] };

export async function getWaysIn(userId: string): Promise<WaysIn> {
  const user = await db().user.findUniqueOrThrow({ where: { id: userId }, include: { identities: true } });
  return { hasPassword: user.passwordHash !== null, providers: user.identities.map(({ provider }) => provider) };
}

export async function disconnectProvider(userId: string, provider: string): Promise<void> {
  const { hasPassword, providers } = await getWaysIn(userId);
  if (!providers.includes(provider)) throw new AppError("not_found", "That provider is not connected.");
  if (!hasPassword && providers.every((each) => each === provider))
    throw new AppError("conflict", "It is your only way to sign in. Set a password first.");
  await db().identity.deleteMany({ where: { userId, provider } });
}
