"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "../ui/button";
import { Field, Hidden, Problem } from "../ui/field";
import { Link } from "../ui/link";

export type EntryState = {
  readonly error?: string;
  readonly done?: boolean;
  readonly email?: string;
  readonly name?: string;
};
export type EntryAction = (before: EntryState, form: FormData) => Promise<EntryState>;

const PASSWORD = { label: "Password", name: "password", type: "password" };
const FIELDS = {
  name: { label: "Name", name: "name", autoComplete: "name", maxLength: 100 },
  email: { label: "E-mail", name: "email", type: "email", autoComplete: "email" },
  password: { ...PASSWORD, autoComplete: "current-password" },
  newPassword: { ...PASSWORD, autoComplete: "new-password", minLength: 8, placeholder: "At least 8 characters" },
};

type Props = {
  asks: (keyof typeof FIELDS)[];
  label: string;
  action: EntryAction;
  hidden?: Record<string, string | undefined>;
  /** Shown when it has worked and there is nowhere to go on to. */
  done?: string;
};

export function EntryForm({ asks, label, action, hidden = {}, done }: Props): ReactNode {
  const [state, submit, pending] = useActionState(action, {});
  return (
    <form action={submit} className="grid gap-4">
      <Hidden fields={hidden} />
      {asks.map((field) => (
        <Field
          key={field}
          required
          {...FIELDS[field]}
          defaultValue={field === "name" || field === "email" ? state[field] : undefined}
        />
      ))}
      {state.error && <Problem>{state.error}</Problem>}
      {state.done && <p role="status">{done}</p>}
      <Button type="submit" tone="primary" disabled={pending}>
        {label}
      </Button>
    </form>
  );
}

export function Otherwise({
  question,
  href,
  children,
}: {
  question?: string;
  href: string;
  children: ReactNode;
}): ReactNode {
  return (
    <p className="text-muted">
      {question}{" "}
      <Link href={href} className="link-in-text">
        {children}
      </Link>
    </p>
  );
}
