"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { addressOf } from "@/lib/base/addresses";
import { Button } from "../ui/button";
import { INPUT_CLASS, Problem } from "../ui/field";
import { useCommand } from "../ui/use-command";

export function CorrectForm({ spaceId, claimId, text }: { spaceId: string; claimId: string; text: string }): ReactNode {
  const { busy, problem, run } = useCommand();
  const [isSent, setSent] = useState(false);
  const submit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const words = String(new FormData(event.currentTarget).get("text")).replace(/\s+/g, " ");
    setSent(await run("POST", `${addressOf.api(spaceId)}/claims/${claimId}/corrections`, { text: words }));
  };
  if (isSent)
    return (
      <p role="status" className="mt-10 text-sm">
        Recorded. The pages are being brought up to date.
      </p>
    );
  return (
    <form
      id="correct"
      onSubmit={submit}
      className="mt-10 grid justify-items-start gap-3 rounded-xl bg-wash p-5 text-sm"
    >
      <h2 className="font-semibold">Correct this</h2>
      <label className="grid w-full gap-1.5 text-muted">
        Say what is true instead. It becomes a source in your name, and every page follows.
        <textarea
          name="text"
          required
          rows={2}
          maxLength={1000}
          dir="auto"
          defaultValue={text}
          className={`${INPUT_CLASS} text-ink`}
        />
      </label>
      <Button type="submit" tone="primary" disabled={busy}>
        Record the correction
      </Button>
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
