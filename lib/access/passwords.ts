import { hash } from "@node-rs/argon2";
import { AppError } from "@/lib/base/errors";
import { newSecret } from "@/lib/base/ids";
import { parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";
import { Email } from "./accounts";

/** For an operator: gives the account a random password, and returns it. */
export async function replacePassword(email: string): Promise<string> {
  const user = await db().user.findUnique({ where: { email: parseInput(Email, email) } });
  if (!user) throw new AppError("not_found", "No account has this e-mail address.");
  const password = newSecret().slice(0, 20);
  const data = { passwordHash: await hash(password), sessions: { deleteMany: {} }, tokens: { deleteMany: {} } };
  await db().user.update({ where: { id: user.id }, data });
  return password;
}
