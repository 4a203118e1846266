import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { nameProviders } from "@/app/_auth/providers";
import { findVisitor } from "@/app/_auth/visitor";
import { EntryForm, Otherwise } from "@/components/account/entry-form";
import { ProviderButtons } from "@/components/account/provider-buttons";
import { CLOSED, isSignUpOpen } from "@/lib/access/accounts";
import { ownPath, withQuery } from "@/lib/base/addresses";
import { providerAction, signUpAction } from "../actions";

export const metadata: Metadata = { title: "Create an account" };

export default async function SignUp({ searchParams }: PageProps<"/sign-up">): Promise<ReactNode> {
  const next = ownPath((await searchParams).next);
  if (await findVisitor()) redirect(next ?? "/");
  return (
    <>
      <h1>Create an account</h1>
      {(await isSignUpOpen()) ? (
        <>
          <ProviderButtons providers={nameProviders()} action={providerAction} hidden={{ next }} />
          <EntryForm
            asks={["name", "email", "newPassword"]}
            label="Create an account"
            action={signUpAction}
            hidden={{ next }}
          />
        </>
      ) : (
        <p>{CLOSED}</p>
      )}
      <Otherwise question="Already have an account?" href={withQuery("/sign-in", { next })}>
        Sign in
      </Otherwise>
    </>
  );
}
