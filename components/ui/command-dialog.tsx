"use client";

import { type ComponentProps, type ReactNode, useRef } from "react";
import { Button } from "./button";
import { CommandForm, type CommandFormProps } from "./command-form";

type Props = CommandFormProps & {
  opener: ReactNode;
  openerTone?: ComponentProps<typeof Button>["tone"];
  title: string;
};

/** A button that asks before it makes its call. */
export function CommandDialog({ opener, openerTone, title, ...form }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <Button tone={openerTone} onClick={() => dialog.current?.showModal()}>
        {opener}
      </Button>
      <dialog
        ref={dialog}
        closedby="any"
        aria-label={title}
        className="sheet m-auto w-[min(28rem,calc(100vw-1.5rem))] p-6 leading-relaxed"
      >
        <h2 className="mb-3 font-serif text-xl leading-snug font-semibold">{title}</h2>
        <CommandForm
          tone="primary"
          {...form}
          beside={<Button onClick={() => dialog.current?.close()}>Cancel</Button>}
        />
      </dialog>
    </>
  );
}
