import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EntryForm, Otherwise } from "@/components/account/entry-form";
import { isResetOpen } from "@/lib/access/reset-by-mail";
import { resetAction } from "../../actions";

export const metadata: Metadata = { title: "Choose a new password" };

export default async function Reset({ params }: PageProps<"/reset/[token]">): Promise<ReactNode> {
  const { token } = await params;
  if (!(await isResetOpen(token))) {
    return (
      <>
        <h1>This link has expired or was used</h1>
        <Otherwise href="/forgot">Ask for a new one</Otherwise>
      </>
    );
  }
  return (
    <>
      <h1>Choose a new password</h1>
      <p className="text-muted">
        This signs you out elsewhere, revokes your API tokens and disconnects other ways to sign in.
      </p>
      <EntryForm asks={["newPassword"]} label="Save and sign in" action={resetAction} hidden={{ token }} />
    </>
  );
}
