"use client";

import { type ReactNode, useActionState } from "react";
import { addressOf } from "@/lib/base/addresses";
import { messageOf } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import type { Trial } from "@/lib/claims/model/try-model";
import { Button } from "../ui/button";
import { Problem } from "../ui/field";
import { request } from "../ui/request";

export function ModelTest({ spaceId }: { spaceId: string }): ReactNode {
  const run = (): Promise<Trial | string> =>
    request<Trial>("POST", `${addressOf.api(spaceId)}/model-test`).catch(messageOf);
  const [trial, start, busy] = useActionState<Trial | string | null>(run, null);
  return (
    <form action={start} className="grid justify-items-start gap-3 text-sm">
      <Button type="submit" disabled={busy}>
        {busy ? "Reading a sample note…" : "Test the connection"}
      </Button>
      {typeof trial === "string" ? (
        <Problem>{trial}</Problem>
      ) : (
        trial && (
          <div role="status" className="grid w-full gap-2 rounded-lg bg-wash p-4">
            <p className="font-medium">
              {trial.claims.length > 0
                ? `It works: ${countOf(trial.claims.length, "claim")} passed the checks, in ${trial.seconds} s.`
                : "The server answers, but no claim passed the checks. This model would make a thin wiki."}
            </p>
            <p className="text-muted">It read: “{trial.sample}”</p>
            <ul className="list-disc ps-5">
              {trial.claims.map((text, index) => (
                <li key={index}>{text}</li>
              ))}
              {trial.rejected.map(({ text, fault }, index) => (
                <li key={`rejected ${index}`} className="text-muted">
                  <s>{text}</s> Rejected, because {fault}.
                </li>
              ))}
            </ul>
          </div>
        )
      )}
    </form>
  );
}
