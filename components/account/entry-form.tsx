"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "../ui/button";
import { Field, Problem } from "../ui/field";
import { Link } from "../ui/link";

export type EntryState = { readonly error?: string; readonly email?: string; readonly name?: string };

const WORDS = {
  "sign-in": { title: "Sign in", question: "New here?", other: "Create an account", href: "/sign-up" },
  "sign-up": { title: "Create an account", question: "Already have an account?", other: "Sign in", href: "/sign-in" },
};

type Props = { purpose: keyof typeof WORDS; action: (before: EntryState, form: FormData) => Promise<EntryState> };

export function EntryForm({ purpose, action }: Props): ReactNode {
  const [{ error, email, name }, submit, pending] = useActionState(action, {});
  const { title, question, other, href } = WORDS[purpose];
  const isNew = purpose === "sign-up";
  return (
    <form action={submit} className="grid gap-4">
      <h1 className="text-lg font-semibold">{title}</h1>
      {isNew && <Field label="Name" name="name" autoComplete="name" required maxLength={100} defaultValue={name} />}
      <Field label="E-mail" name="email" type="email" autoComplete="email" required defaultValue={email} />
      <Field
        label="Password"
        name="password"
        type="password"
        required
        {...(isNew
          ? { autoComplete: "new-password", minLength: 8, placeholder: "At least 8 characters" }
          : { autoComplete: "current-password" })}
      />
      {error && <Problem>{error}</Problem>}
      <Button type="submit" tone="primary" disabled={pending}>
        {title}
      </Button>
      <p className="text-sm text-muted">
        {question}{" "}
        <Link href={href} className="link-in-text">
          {other}
        </Link>
      </p>
    </form>
  );
}
