"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "../ui/button";
import { CopyField } from "../ui/copy-field";
import { Choice, Field } from "../ui/field";

type Props = {
  /** Names, by id. */
  spaces: Record<string, string>;
  action: (before: string | null, form: FormData) => Promise<string>;
};

export function TokenForm({ spaces, action }: Props): ReactNode {
  const [token, submit, pending] = useActionState<string | null, FormData>(action, null);
  return (
    <>
      <form action={submit} className="mt-4 grid gap-3">
        <Field label="Name of a new token" name="name" required maxLength={100} placeholder="Nightly import" />
        <div className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]">
          <Choice label="It may" name="access" options={{ write: "Read and change", read: "Only read and ask" }} />
          <Choice label="In" name="spaceId" options={{ "": "All your spaces", ...spaces }} />
          <Button type="submit" disabled={pending}>
            Create token
          </Button>
        </div>
      </form>
      {token && (
        <div role="status" className="mt-4 grid gap-2 rounded-lg bg-wash p-4 text-sm">
          Copy the token now. It will not be shown again.
          <CopyField key={token} name="New token" value={token} />
        </div>
      )}
    </>
  );
}
