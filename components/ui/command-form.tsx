"use client";

import { type ComponentProps, type FormEvent, type ReactNode, useState } from "react";
import { Button } from "./button";
import { Problem } from "./field";
import { type Next, useCommand } from "./use-command";

export type CommandFormProps = {
  method?: string;
  url: string;
  /** What is sent: the fields over this, or what this makes of them. */
  body?: object | ((fields: Record<string, string>) => object);
  next?: Next;
  label: string;
  tone?: ComponentProps<typeof Button>["tone"];
  /** Said when it has worked. */
  done?: string;
  /** Clears the fields then. */
  clears?: boolean;
  /** The fields and the button share a line. */
  inline?: boolean;
  /** Goes beside the button. */
  beside?: ReactNode;
  children?: ReactNode;
};

/** A form that makes one call to the API, and says why if that fails. */
export function CommandForm({
  method = "POST",
  url,
  body,
  next,
  label,
  tone,
  done,
  clears,
  inline,
  beside,
  children,
}: CommandFormProps): ReactNode {
  const { busy, problem, run } = useCommand();
  const [isDone, setDone] = useState(false);
  const submit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const worked = await run(method, url, typeof body === "function" ? body(fields) : { ...body, ...fields }, next);
    setDone(worked);
    if (worked && clears) form.reset();
    if (worked) form.closest("dialog")?.close();
  };
  return (
    // Were it sent before its script had come, a GET would put passwords in the address.
    <form
      method="post"
      onSubmit={submit}
      onChange={() => setDone(false)}
      className={`gap-3 text-sm ${inline ? "flex flex-wrap items-end" : "grid"}`}
    >
      {children}
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" tone={tone} disabled={busy}>
          {label}
        </Button>
        {beside}
      </div>
      {isDone && done && (
        <p role="status" className="w-full text-muted">
          {done}
        </p>
      )}
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
