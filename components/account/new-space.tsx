"use client";

import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { CommandDialog } from "../ui/command-dialog";
import { Field } from "../ui/field";

export function NewSpace({ tone }: { tone?: "link" }): ReactNode {
  return (
    <CommandDialog
      opener="New space"
      openerTone={tone}
      title="A new space"
      label="Create space"
      url="/api/v1/spaces"
      next={({ id = "" }) => addressOf.sources(id)}
      clears
    >
      <p className="text-muted">
        A space is one wiki, with its own sources and members. Nothing crosses from one to another.
      </p>
      <Field label="Name of the space" name="name" required maxLength={100} />
    </CommandDialog>
  );
}
