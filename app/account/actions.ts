"use server";

import { revalidatePath } from "next/cache";
import { redirect } from "next/navigation";
import { signOut } from "@/app/_auth/next-auth";
import { getVisitor, orNotFound } from "@/app/_auth/visitor";
import { revokeSession } from "@/lib/access/sessions";
import { createToken, revokeToken } from "@/lib/access/tokens";
import { line } from "@/lib/base/parse-input";

export async function signOutAction(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}

export async function revokeSessionAction(id: string): Promise<void> {
  await revokeSession((await getVisitor()).id, String(id));
  revalidatePath("/account");
}

export async function createTokenAction(_before: string | null, form: FormData): Promise<string> {
  const wanted = {
    name: line(100).catch("Unnamed").parse(form.get("name")),
    readOnly: form.get("access") !== "write",
    spaceId: String(form.get("spaceId") ?? "") || null,
  };
  const { token } = await orNotFound(createToken((await getVisitor()).id, wanted));
  revalidatePath("/account");
  return token;
}

export async function revokeTokenAction(id: string): Promise<void> {
  await revokeToken((await getVisitor()).id, String(id));
  revalidatePath("/account");
}
