import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { newSecret } from "@/lib/base/ids";
import { parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";
import type { User } from "@/lib/platform/generated/client";
import { Email, NewPassword, Password } from "./accounts";
import { forgetAttempts, limitFailures } from "./rate-limits";
import { revokeOtherSessions } from "./sessions";

export const PasswordChange = z.object({ current: Password.default(""), password: NewPassword });

/** Guesses count as sign-ins do, so a borrowed session cannot be used to find the password. */
export function confirmPassword({ email, passwordHash }: User, password: string): Promise<void> {
  return limitFailures({ "sign-in:email": email }, async () => {
    if (!passwordHash || !(await verify(passwordHash, password)))
      throw new AppError("forbidden", "The current password is wrong.");
  });
}

/** Signs out every other browser. An account that has no password yet sets one from a session, never by a token. */
export async function changePassword(userId: string, sessionId: string | undefined, input: unknown): Promise<void> {
  const { current, password } = parseInput(PasswordChange, input);
  const user = await db().user.findUniqueOrThrow({ where: { id: userId } });
  if (user.passwordHash || !sessionId) await confirmPassword(user, current);
  const data = { passwordHash: await hash(password), resets: { deleteMany: {} } };
  await db().user.update({ where: { id: userId }, data });
  await revokeOtherSessions(userId, sessionId);
}

/** For someone who may have lost the account to another: every other way in is closed. */
export async function resetAccess({ id, email }: User, password: string, verifiedAt?: Date): Promise<void> {
  const none = { deleteMany: {} };
  const closed = { sessions: none, tokens: none, identities: none, resets: none };
  await db().user.update({ where: { id }, data: { passwordHash: await hash(password), verifiedAt, ...closed } });
  await forgetAttempts("sign-in:email", email);
}

/** For an operator: gives the account a random password, and returns it. */
export async function replacePassword(email: string): Promise<string> {
  const user = await db().user.findUnique({ where: { email: parseInput(Email, email) } });
  if (!user) throw new AppError("not_found", "No account has this e-mail address.");
  const password = newSecret().slice(0, 20);
  await resetAccess(user, password);
  return password;
}
