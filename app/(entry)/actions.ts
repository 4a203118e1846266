"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { signIn } from "@/app/_auth/next-auth";
import type { EntryState } from "@/components/account/entry-form";
import { createAccount } from "@/lib/access/accounts";
import { isAppError } from "@/lib/base/errors";
import { capitalise } from "@/lib/base/format";
import { clientAddress } from "@/lib/base/headers";

export async function signInAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return enter(form, async () => {});
}

export async function signUpAction(_before: EntryState, form: FormData): Promise<EntryState> {
  return enter(form, async () => createAccount(Object.fromEntries(form), clientAddress(await headers())));
}

async function enter(form: FormData, prepare: () => Promise<unknown>): Promise<EntryState> {
  const [email, password, name] = ["email", "password", "name"].map((field) => String(form.get(field) ?? ""));
  try {
    await prepare();
    await signIn("credentials", { email, password, redirect: false });
  } catch (error) {
    const reason = isAppError(error)
      ? error.message
      : error instanceof Error && "reason" in error && String(error.reason);
    if (!reason) throw error;
    return { email, name, error: capitalise(reason) };
  }
  redirect("/");
}
