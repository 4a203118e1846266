"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "../ui/button";
import { Hidden, Problem } from "../ui/field";
import type { EntryAction } from "./entry-form";

type Props = {
  /** Names, by id. */
  providers: Record<string, string>;
  action: EntryAction;
  hidden?: Record<string, string | undefined>;
  /** For someone who is signed in. */
  connects?: boolean;
};

export function ProviderButtons({ providers, action, hidden = {}, connects }: Props): ReactNode {
  const [{ error }, submit, pending] = useActionState(action, {});
  if (Object.keys(providers).length === 0) return null;
  return (
    <form action={submit} className={connects ? "mt-4 flex flex-wrap gap-2" : "grid gap-2"}>
      <Hidden fields={hidden} />
      {Object.entries(providers).map(([id, name]) => (
        <Button key={id} type="submit" name="provider" value={id} disabled={pending}>
          {connects ? "Connect" : "Continue with"} {name}
        </Button>
      ))}
      {error && <Problem>{error}</Problem>}
      {!connects && (
        <p className="mt-2 flex items-center gap-3 text-muted before:h-px before:grow before:bg-rule after:h-px after:grow after:bg-rule">
          or
        </p>
      )}
    </form>
  );
}
