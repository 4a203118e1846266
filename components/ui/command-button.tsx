"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { Problem } from "./field";
import { useCommand } from "./use-command";

type Props = ComponentProps<typeof Button> & { method?: string; url: string; body?: object; next?: string };

/** A button that makes one call to the API, and says why if that fails. */
export function CommandButton({ method = "POST", url, body, next, disabled, ...button }: Props): ReactNode {
  const { busy, problem, run } = useCommand();
  return (
    <>
      <Button {...button} disabled={busy || disabled} onClick={() => run(method, url, body, next)} />
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}
