"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useProgress } from "../sources/use-progress";

/** Draws the page afresh whenever the space has caught up with a change. */
export function KeepFresh({ spaceId, after, isIdle }: { spaceId: string; after: number; isIdle: boolean }): ReactNode {
  const router = useRouter();
  useProgress(spaceId, after, ({ id, idle }) => {
    if (idle && (id > after || !isIdle)) router.refresh();
  });
  return null;
}
