"use server";

import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { INVITATION_COOKIE } from "@/app/_auth/admit-by-provider";
import { signIn } from "@/app/_auth/next-auth";
import { nameProviders } from "@/app/_auth/providers";
import { getVisitor } from "@/app/_auth/visitor";
import type { EntryState } from "@/components/account/entry-form";
import { createAccount } from "@/lib/access/accounts";
import { acceptInvitation, findWelcome } from "@/lib/access/invitations";
import { finishReset, requestReset } from "@/lib/access/reset-by-mail";
import { addressOf, ownPath } from "@/lib/base/addresses";
import { AppError, isAppError } from "@/lib/base/errors";
import { capitalise } from "@/lib/base/format";
import { clientAddress } from "@/lib/base/headers";

type Fields = Record<string, string | undefined>;

/** Goes on to the address that `work` returns, or stays with the reason and what was typed. */
async function attempt(form: FormData, work: (fields: Fields) => Promise<string | null>): Promise<EntryState> {
  const fields = Object.fromEntries([...form].map(([name, value]) => [name, String(value)]));
  const { email, name } = fields;
  let next: string | null;
  try {
    next = await work(fields);
  } catch (error) {
    const reason = isAppError(error)
      ? error.message
      : error instanceof Error && "reason" in error && String(error.reason);
    if (!reason) throw error;
    return { email, name, error: capitalise(reason) };
  }
  return next ? redirect(next) : { email, done: true };
}

async function enter({ email = "", password = "" }: Fields): Promise<void> {
  await signIn("credentials", { email, password, redirect: false });
}

/** Where someone is going: the space that they are invited to, or the page that asked them to sign in. */
async function destinationOf({ invitation, next }: Fields): Promise<string> {
  const space = invitation && (await findWelcome(invitation))?.space;
  return space ? addressOf.space(space.id) : (ownPath(next) ?? "/");
}

export async function signInAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return attempt(form, (fields) => enter(fields).then(() => ownPath(fields.next) ?? "/"));
}

export async function signUpAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return attempt(form, async (fields) => {
    const next = await destinationOf(fields);
    await createAccount(fields, clientAddress(await headers()));
    await enter(fields);
    return next;
  });
}

export async function providerAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return attempt(form, async ({ provider = "", invitation = "", next }) => {
    if (!Object.hasOwn(nameProviders(), provider)) throw new AppError("not_found", "There is no such provider.");
    (await cookies()).set(INVITATION_COOKIE, invitation, {
      httpOnly: true,
      sameSite: "lax",
      maxAge: 900,
      path: "/api/auth",
    });
    const redirectTo = invitation
      ? `${addressOf.invitation(encodeURIComponent(invitation))}?returned`
      : (ownPath(next) ?? "/");
    return signIn(provider, { redirect: false, redirectTo });
  });
}

export async function acceptAction(_before: EntryState, form: FormData): Promise<EntryState> {
  const { id } = await getVisitor();
  return attempt(form, async ({ invitation = "" }) => {
    const spaceId = await acceptInvitation(id, invitation);
    return spaceId ? addressOf.space(spaceId) : "/";
  });
}

export async function forgotAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return attempt(form, async (fields) => requestReset(fields, clientAddress(await headers())).then(() => null));
}

export async function resetAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return attempt(form, async (fields) => enter({ ...fields, email: await finishReset(fields) }).then(() => "/"));
}
